//! The fields that every kind has, and the way from them to a checked scenario.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Reader, fold, names::field_name, path, suggest, written};
use crate::{
    Error, Scenario,
    data::params,
    kinds::{KINDS, Kind},
    short::same,
};

/// The newest version of the scenario format.
pub const FORMAT: u32 = 1;

const FIELDS: [&str; 3] = ["format", "kind", "compare"];

/// Whether a key is one of those fields. Editors read `$schema`.
pub(super) fn holds(key: &str) -> bool {
    key == "$schema" || place_of(key).is_some()
}

pub(crate) fn open(value: &Value) -> Result<Scenario, Error> {
    let table = value.as_object().ok_or_else(|| Error::new("not-a-scenario", "", params! {}))?;
    let [format, kind, compare] = fields(table)?;
    format.map(check_format).transpose()?;
    let kind = find_kind(kind)?;
    let mut scenario = check(kind, Reader::new(value, kind.game()).in_envelope())?;
    let Some(compare) = compare else { return Ok(scenario) };

    let changes = path::leaves(compare).ok_or_else(|| {
        let params = params! { "value": written(compare), "expected": "a table" };
        Error::new("wrong-type", "compare", params)
    })?;
    let (mut second, mut both) = (Map::new(), Vec::new());
    for (key, value) in table.iter().filter(|(key, _)| !holds(key)) {
        second.insert(key.clone(), value.clone());
    }
    let (mut second, within) = (Value::Object(second), |error: Error| error.within(&"compare"));
    for (path, changed) in changes {
        both.push((path.clone(), [path::get(&second, &path), changed.clone()]));
        path::set(&mut second, &path, changed).map_err(within)?;
    }
    let other = check(kind, Reader::new(&second, kind.game())).map_err(within)?;
    scenario.compared = Some((Box::new(other), both));
    Ok(scenario)
}

fn check(kind: &'static Kind, reader: Reader<'_>) -> Result<Scenario, Error> {
    let engine = (kind.open)(reader).map_err(|error| error.in_game(kind.game()))?;
    Ok(Scenario { kind, engine, compared: None })
}

fn check_format(format: &Value) -> Result<(), Error> {
    let format = u32::deserialize(Reader::new(format, "")).map_err(|e| e.within(&"format"))?;
    if (1..=FORMAT).contains(&format) {
        return Ok(());
    }
    let code = if format == 0 { "out-of-range" } else { "newer-format" };
    Err(Error::new(code, "format", params! { "value": format, "min": 1, "max": FORMAT }))
}

fn find_kind(given: Option<&Value>) -> Result<&'static Kind, Error> {
    let exact = given.and_then(Value::as_str).unwrap_or_default();
    if let Some(kind) = KINDS.iter().find(|kind| same(kind.name, exact)) {
        return Ok(kind);
    }
    let given = given.map(written);
    let name = given.as_deref().map(fold).unwrap_or_default();
    KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
        let allowed: Vec<_> = crate::kinds().collect();
        let code = if given.is_some() { "unknown-name" } else { "missing-kind" };
        let suggestion = suggest(&name, &allowed);
        let params = params! { "value": given, "suggestion": suggestion, "allowed": allowed };
        Error::new(code, "kind", params)
    })
}

/// Each of the fields, however it is spelt.
fn fields(table: &Map<String, Value>) -> Result<[Option<&Value>; 3], Error> {
    let mut found = [None; 3];
    for (key, value) in table {
        if let Some(place) = place_of(key)
            && found[place].replace(value).is_some()
        {
            return Err(Error::new("duplicate-key", FIELDS[place], params! { "key": key }));
        }
    }
    Ok(found.map(|value| value.filter(|value| !value.is_null())))
}

fn place_of(key: &str) -> Option<usize> {
    let name = field_name(key);
    FIELDS.iter().position(|field| same(field, &name))
}
