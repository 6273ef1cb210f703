//! The fields that every kind has.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reader, path};
use crate::{data::written, error::Error, names::field_name, wording::Words};

/// The newest version of the scenario format.
pub const FORMAT: u32 = 1;

const FIELDS: [&str; 6] = ["format", "kind", "compare", "ask", "given", "include"];

/// The most versions in a `compare`, changes in each, and questions in an `ask`.
const MOST_VERSIONS: usize = 32;
const MOST_CHANGES: usize = 1000;
const MOST_QUESTIONS: usize = 256;

/// A scenario of a format that can be read.
pub(crate) struct Envelope<'a> {
    table: &'a Map<String, Value>,
    pub(crate) kind: Option<&'a Value>,
    compare: Option<&'a Value>,
    ask: Option<&'a Value>,
    given: Option<&'a Value>,
    pub(super) include: Option<&'a Value>,
}

/// What sets one version in `compare` apart.
#[derive(Debug)]
pub(crate) struct Version {
    /// Its place, if `compare` is a list.
    pub(crate) place: Option<usize>,
    pub(crate) name: Option<String>,
    /// Each changed path, with its value in the first version and in this one.
    pub(crate) changes: Vec<(String, [Value; 2])>,
}

/// A scenario's questions, as they were written.
#[derive(Clone, Default)]
pub(crate) struct Asked {
    /// Each with its name.
    pub(crate) asks: Vec<(String, String)>,
    pub(crate) given: Option<String>,
}

impl Version {
    /// Its name, or else what it changes.
    pub(crate) fn label(&self, words: Words) -> String {
        self.name.clone().unwrap_or_else(|| self.settings(1, words))
    }

    /// What the scenario itself has where `others` differ, if they all differ in the same fields.
    pub(crate) fn label_of_the_first<'a>(
        others: impl Iterator<Item = &'a Self> + Clone,
        words: Words,
    ) -> String {
        let mut own = others.clone().flat_map(|it| &it.changes).map(|(_, [own, _])| own);
        let has_a_list = own.any(|it| it[0].is_object());
        let mut firsts = Vec::from_iter(others.map(|it| it.settings(0, words)));
        firsts.dedup();
        match &firsts[..] {
            [only] if !has_a_list => only.clone(),
            _ => words.setting("", &Value::Null),
        }
    }

    fn settings(&self, side: usize, words: Words) -> String {
        let each = self.changes.iter().map(|(path, values)| words.setting(path, &values[side]));
        let mut each = Vec::from_iter(each);
        each.dedup();
        each.join(", ")
    }

    pub(crate) fn path(&self) -> String {
        self.place.map_or("compare".into(), |place| format!("compare.{place}"))
    }
}

impl<'a> Envelope<'a> {
    /// Whether this key is one of its fields, or is only there for an editor.
    pub(crate) fn holds(key: &str) -> bool {
        key == "$schema" || place_of(key).is_some()
    }

    /// Reads that of a scenario whose includes have been laid under it.
    pub(crate) fn read(value: &'a Value) -> Result<Self, Error> {
        let envelope = Self::of_file(value)?;
        envelope
            .include
            .map_or(Ok(envelope), |_| Err(Error::new("include-needs-a-file", "include", json!({}))))
    }

    pub(super) fn of_file(value: &'a Value) -> Result<Self, Error> {
        let table = value.as_object().ok_or_else(|| Error::new("not-a-scenario", "", json!({})))?;
        let [format, kind, compare, ask, given, include] = fields(table)?;
        format.map(check_format).transpose()?;
        Ok(Self { table, kind, compare, ask, given, include })
    }

    /// Its `variant`, if it has one.
    pub(crate) fn variant(&self) -> Option<&'a Value> {
        self.table.iter().find(|(key, _)| field_name(key) == "variant").map(|(_, value)| value)
    }

    pub(crate) fn asked(&self) -> Result<Asked, Error> {
        let text = |path: &str, value| {
            Words::default().read::<String>(value).map_err(|it| it.within(&path))
        };
        let asks =
            self.ask.map(|ask| ask.as_object().ok_or_else(|| no_table("ask", ask))).transpose()?;
        Error::check_range(
            "ask.length",
            asks.map_or(0, Map::len) as f64,
            0.0..=MOST_QUESTIONS as f64,
        )?;
        let each = asks
            .into_iter()
            .flatten()
            .map(|(name, it)| Ok((name.clone(), text(&format!("ask.{name}"), it)?)));
        let given = self.given.map(|given| text("given", given)).transpose()?;
        Ok(Asked { asks: each.collect::<Result<_, Error>>()?, given })
    }

    /// The scenario as each version in `compare` changes it.
    pub(crate) fn versions(&self) -> Result<Vec<(Value, Version)>, Error> {
        match self.compare {
            Some(Value::Array(list)) => {
                Error::check_range(
                    "compare.length",
                    list.len() as f64,
                    0.0..=MOST_VERSIONS as f64,
                )?;
                list.iter().enumerate().map(|(place, it)| self.version(Some(place), it)).collect()
            }
            table => table.into_iter().map(|it| self.version(None, it)).collect(),
        }
    }

    fn version(&self, place: Option<usize>, changes: &Value) -> Result<(Value, Version), Error> {
        let mut version = Version { place, name: None, changes: Vec::new() };
        let at = version.path();
        let own = self.table.iter().filter(|(key, _)| field_name(key) != "compare");
        let mut scenario = Value::from_iter(own.map(|(key, value)| (key, value.clone())));
        let changes = path::leaves(changes).ok_or_else(|| no_table(&at, changes))?;
        Error::check_range(
            &format!("{at}.length"),
            changes.len() as f64,
            0.0..=MOST_CHANGES as f64,
        )?;
        for (path, changed) in changes {
            if field_name(&path) == "name" && !self.table.contains_key("name") {
                version.name = Some(written(changed));
                continue;
            }
            version.changes.push((path.clone(), [path::get(&scenario, &path), changed.clone()]));
            path::set(&mut scenario, &path, changed).map_err(|error| error.within(&at))?;
        }
        Ok((scenario, version))
    }
}

fn no_table(path: &str, value: &Value) -> Error {
    Error::new("wrong-type", path, json!({ "value": written(value), "expected": "a table" }))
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
fn fields(table: &Map<String, Value>) -> Result<[Option<&Value>; FIELDS.len()], Error> {
    let mut found = [None; FIELDS.len()];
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
