use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reader, fold, json, names::field_name, path, suggest, text};
use crate::{Error, Scenario, kinds::KINDS};

/// The newest version of the scenario format.
pub const FORMAT: u32 = 1;

/// How a scenario is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// JSON.
    Json,
    /// TOML.
    #[cfg(feature = "toml")]
    Toml,
}

impl Syntax {
    fn guess(text: &str) -> Self {
        match text.trim_start().starts_with('{') {
            #[cfg(feature = "toml")]
            false => Self::Toml,
            _ => Self::Json,
        }
    }
}

/// A scenario as it was written: read, not yet checked, and still open to change.
///
/// ```
/// use kostky::{Document, Options};
///
/// let mut pool = Document::from_bytes(br#"{ "kind": "nwod.pool", "dice": 3 }"#, None)?;
/// pool.set("dice", 9)?;
/// let odds = pool.check()?.odds(&Options::new())?;
/// assert!((odds.measures["successes"].mean - 3.0).abs() < 1e-9);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    value: Value,
    /// Kept to find an error's line.
    source: Option<(Arc<str>, Syntax)>,
    /// The paths that no longer hold what the source has.
    changed: Vec<String>,
}

impl Document {
    /// Reads a file's bytes, in UTF-8 or UTF-16. Without a syntax, a leading `{` means JSON.
    pub fn from_bytes(bytes: &[u8], syntax: Option<Syntax>) -> Result<Self, Error> {
        let text = text::decode(bytes)?;
        Self::parse(&text, syntax.unwrap_or_else(|| Syntax::guess(&text)))
    }

    /// Reads a text.
    pub fn parse(text: &str, syntax: Syntax) -> Result<Self, Error> {
        text::check_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        let value = match syntax {
            Syntax::Json => json::parse(text)?,
            #[cfg(feature = "toml")]
            Syntax::Toml => super::toml::parse(text)?,
        };
        Ok(Self { value, source: Some((text.into(), syntax)), changed: Vec::new() })
    }

    /// The scenario of the kind `notation` that has this expression.
    pub fn of_notation(expression: &str) -> Self {
        json!({ "kind": "notation", "expression": expression }).into()
    }

    /// The scenario as JSON.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Sets the field at `path`, such as `target.armor` or `fighters.0.firearms`.
    ///
    /// In a list, a name picks the entry of that name, and `*` picks them all. Whether the kind has
    /// such a field is left to [`check`](Self::check).
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.changed.extend(path::set(&mut self.value, path, &value.into())?);
        Ok(())
    }

    /// Applies a `path=value`, as typed on a command line. A list or a table is written in JSON.
    pub fn apply(&mut self, setting: &str) -> Result<(), Error> {
        let (path, value) = split_setting(setting)?;
        self.set(path, Self::typed(path, value)?)
    }

    /// A value for the field at `path`, as typed on a command line.
    pub(crate) fn typed(path: &str, text: &str) -> Result<Value, Error> {
        typed_value(text).map_err(|error| error.within(&path))
    }

    /// Like [`set`](Self::set), and gives the plain paths of the fields that it set.
    pub(crate) fn set_fields(&mut self, path: &str, value: &Value) -> Result<Vec<String>, Error> {
        let known = self.changed.len();
        self.set(path, value.clone())?;
        Ok(self.changed[known..].to_vec())
    }

    pub(crate) fn without_compare(mut self) -> Self {
        if let Some(table) = self.value.as_object_mut() {
            table.retain(|key, _| field_name(key) != "compare");
        }
        self
    }

    /// Checks the scenario.
    pub fn check(&self) -> Result<Scenario, Error> {
        open(self.value.clone()).map_err(|error| {
            let line = self.line_of(error.path());
            error.on_line(line)
        })
    }

    fn line_of(&self, path: &str) -> Option<usize> {
        let overlaps = |changed: &String| path.starts_with(changed) || changed.starts_with(path);
        let (text, syntax) = self.source.as_ref().filter(|_| !self.changed.iter().any(overlaps))?;
        let steps: Vec<_> = path.split('.').collect();
        match syntax {
            Syntax::Json => json::line_of(text, &steps),
            #[cfg(feature = "toml")]
            Syntax::Toml => super::toml::line_of(text, &steps),
        }
    }
}

impl From<Document> for Value {
    fn from(document: Document) -> Self {
        document.value
    }
}

impl From<Value> for Document {
    fn from(value: Value) -> Self {
        Self { value, source: None, changed: Vec::new() }
    }
}

pub(crate) fn split_setting(setting: &str) -> Result<(&str, &str), Error> {
    let halves = setting.split_once('=').map(|(path, value)| (path.trim(), value.trim()));
    halves.ok_or_else(|| Error::new("bad-setting", "", json!({ "value": setting })))
}

/// JSON where it is that, and otherwise the text itself, for the reader to make sense of.
pub(crate) fn typed_value(text: &str) -> Result<Value, Error> {
    json::parse(text).or_else(|error| match text.starts_with(['[', '{']) && text.contains('"') {
        true => Err(error),
        false => Ok(text.into()),
    })
}

fn open(mut value: Value) -> Result<Scenario, Error> {
    let Some(table) = value.as_object_mut() else {
        return Err(Error::new("not-a-scenario", "", Value::Null));
    };
    // Editors read `$schema`.
    table.remove("$schema");
    if let Some(format) = take(table, "format")? {
        let format = u32::deserialize(Reader::new(&format, "")).map_err(|e| e.within(&"format"))?;
        if !(1..=FORMAT).contains(&format) {
            let code = if format == 0 { "out-of-range" } else { "newer-format" };
            return Err(Error::new(
                code,
                "format",
                json!({ "value": format, "min": 1, "max": FORMAT }),
            ));
        }
    }
    let compare = take(table, "compare")?;
    let written = take(table, "kind")?;
    let name = written.as_ref().map(|kind| kind.as_str().map_or_else(|| kind.to_string(), fold));
    let Some(kind) = KINDS.iter().find(|kind| Some(fold(kind.name)) == name) else {
        let allowed: Vec<_> = crate::kinds().collect();
        let suggestion = name.and_then(|name| suggest(&name, &allowed));
        let code = if written.is_some() { "unknown-name" } else { "missing-kind" };
        let params = json!({ "value": written, "suggestion": suggestion, "allowed": allowed });
        return Err(Error::new(code, "kind", params));
    };
    let check = |value: &Value| {
        let engine =
            (kind.open)(Reader::new(value, kind.game())).map_err(|e| e.in_game(kind.game()))?;
        Ok::<_, Error>(Scenario { kind, engine, compared: None })
    };
    let mut scenario = check(&value)?;
    if let Some(compare) = compare {
        let changes = path::leaves(&compare).ok_or_else(|| {
            Error::new("wrong-type", "compare", json!({ "value": compare, "expected": "a table" }))
        })?;
        let mut both = Vec::new();
        for (path, changed) in changes {
            both.push((path.clone(), [path::get(&value, &path), changed.clone()]));
            path::set(&mut value, &path, changed).map_err(|error| error.within(&"compare"))?;
        }
        let other = check(&value).map_err(|error| error.within(&"compare"))?;
        scenario.compared = Some((Box::new(other), both));
    }
    Ok(scenario)
}

/// Takes out a field that every kind has, however it is spelt.
fn take(table: &mut Map<String, Value>, field: &str) -> Result<Option<Value>, Error> {
    let keys: Vec<String> = table.keys().filter(|key| field_name(key) == field).cloned().collect();
    match &keys[..] {
        [] => Ok(None),
        [key] => Ok(table.remove(key).filter(|value| !value.is_null())),
        [.., key] => Err(Error::new("duplicate-key", field, json!({ "key": key }))),
    }
}
