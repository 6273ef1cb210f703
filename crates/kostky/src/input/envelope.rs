//! The fields that every kind has.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reader, path};
use crate::{data::written, error::Error, names::field_name, wording::Words};

/// The newest version of the scenario format.
pub const FORMAT: u32 = 1;

const FIELDS: [&str; 3] = ["format", "kind", "compare"];

/// Each changed path, with its value in the first version and in the second.
pub(crate) type Changes = Vec<(String, [Value; 2])>;

/// A scenario of a format that can be read.
pub(crate) struct Envelope<'a> {
    table: &'a Map<String, Value>,
    pub(crate) kind: Option<&'a Value>,
    compare: Option<&'a Value>,
}

impl<'a> Envelope<'a> {
    pub(crate) fn read(value: &'a Value) -> Result<Self, Error> {
        let table = value.as_object().ok_or_else(|| Error::new("not-a-scenario", "", json!({})))?;
        let [format, kind, compare] = fields(table)?;
        format.map(check_format).transpose()?;
        Ok(Self { table, kind, compare })
    }

    /// The kind's own fields as `compare` changes them, if there is one.
    pub(crate) fn second_version(&self) -> Result<Option<(Value, Changes)>, Error> {
        let Some(compare) = self.compare else { return Ok(None) };
        let leaves = path::leaves(compare).ok_or_else(|| {
            let params = json!({ "value": written(compare), "expected": "a table" });
            Error::new("wrong-type", "compare", params)
        })?;
        let own = self.table.iter().filter(|(key, _)| !holds(key));
        let mut second = Value::from_iter(own.map(|(key, value)| (key, value.clone())));
        let mut changes = Vec::new();
        for (path, changed) in leaves {
            changes.push((path.clone(), [path::get(&second, &path), changed.clone()]));
            path::set(&mut second, &path, changed).map_err(|error| error.within(&"compare"))?;
        }
        Ok(Some((second, changes)))
    }
}

/// Whether a key is one of those fields. Editors read `$schema`.
pub(super) fn holds(key: &str) -> bool {
    key == "$schema" || place_of(key).is_some()
}

fn check_format(format: &Value) -> Result<(), Error> {
    let format = u32::deserialize(Reader::new(format, Words::default()));
    let format = format.map_err(|error| error.within(&"format"))?;
    if (1..=FORMAT).contains(&format) {
        return Ok(());
    }
    let code = if format == 0 { "out-of-range" } else { "newer-format" };
    Err(Error::new(code, "format", json!({ "value": format, "min": 1, "max": FORMAT })))
}

/// Each of the fields, however it is spelt.
fn fields(table: &Map<String, Value>) -> Result<[Option<&Value>; 3], Error> {
    let mut found = [None; 3];
    for (key, value) in table {
        if let Some(place) = place_of(key)
            && found[place].replace(value).is_some()
        {
            return Err(Error::new("duplicate-key", FIELDS[place], json!({ "key": key })));
        }
    }
    Ok(found.map(|value| value.filter(|value| !value.is_null())))
}

fn place_of(key: &str) -> Option<usize> {
    let name = field_name(key);
    FIELDS.iter().position(|field| *field == name)
}
