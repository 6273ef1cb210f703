use std::sync::Arc;

use serde_json::{Value, json};

use super::{include, json, path, saved, text};
use crate::{error::Error, names::field_name};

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
    pub(super) value: Value,
    /// Kept to find an error's line: its own text last, after all that it includes.
    pub(super) sources: Vec<Arc<Source>>,
    /// The paths that no longer hold what the source has.
    pub(super) changed: Vec<String>,
}

/// One text that a document was read from.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Source {
    /// `None` for the scenario's own.
    pub(super) file: Option<String>,
    pub(super) lines: Lines,
    /// What it holds. Left empty where nothing is included.
    pub(super) value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lines {
    Of(String, Syntax),
    /// The line of each fighter in a spreadsheet.
    #[cfg(feature = "csv")]
    Rows(Vec<usize>),
}

impl Document {
    /// Reads a file's bytes, in UTF-8 or UTF-16. Without a syntax, a leading `{` means JSON.
    pub fn from_bytes(bytes: &[u8], syntax: Option<Syntax>) -> Result<Self, Error> {
        // A save that was cut short may end within a character.
        let whole =
            saved::lines(bytes).map(|(first, further)| &bytes[..=first.len() + further.len()]);
        let text = text::decode(whole.unwrap_or(bytes))?;
        Self::parse(&text, syntax.unwrap_or_else(|| Syntax::guess(&text)))
    }

    /// Reads a text.
    pub fn parse(text: &str, syntax: Syntax) -> Result<Self, Error> {
        text::check_size(text.as_bytes())?;
        let text = text.trim_start_matches('\u{feff}');
        let value = match syntax {
            Syntax::Json => match saved::lines(text.as_bytes()) {
                Some((first, further)) => {
                    return Ok(saved::parse(
                        &text[..first.len()],
                        &text[first.len()..][..further.len()],
                    )?
                    .into());
                }
                None => json::parse(text)?,
            },
            #[cfg(feature = "toml")]
            Syntax::Toml => super::toml::parse(text)?,
        };
        let source =
            Source { file: None, lines: Lines::Of(text.into(), syntax), value: Value::Null };
        Ok(Self { value, sources: vec![Arc::new(source)], changed: Vec::new() })
    }

    /// The scenario as JSON.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Sets the field at `path`, such as `target.armor` or `fighters.0.firearms`.
    ///
    /// In a list, a name picks the entry of that name or else all on that side, and `*` picks them all. Whether the kind has
    /// such a field is left to [`check`](Self::check).
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.changed.extend(path::set(&mut self.value, path, &value.into())?);
        Ok(())
    }

    /// Adds a question to its `ask`: `name=expression`, or an expression that is its own name.
    pub fn ask(&mut self, question: &str) -> Result<(), Error> {
        let is_name =
            |text: &str| !text.contains(['@', '(', '<', '>']) && !text.starts_with("let ");
        let (name, text) = question
            .split_once('=')
            .filter(|(name, _)| is_name(name))
            .unwrap_or((question, question));
        let mut asks = path::get(&self.value, "ask").as_object().cloned().unwrap_or_default();
        asks.insert(name.trim().into(), text.into());
        self.set("ask", asks)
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

    /// Adds to each number that `path` picks, which is as `filled` in with its defaults, and gives their plain paths.
    pub(crate) fn add_to_fields(
        &mut self,
        path: &str,
        amount: f64,
        filled: &Value,
    ) -> Result<Vec<String>, Error> {
        let fields = path::set(&mut self.value.clone(), path, &Value::Null)?;
        for field in &fields {
            let number = path::get(filled, field)
                .as_f64()
                .ok_or_else(|| Error::new("no-number-there", field, json!({})))?
                + amount;
            self.set(
                field,
                if number.fract() == 0.0 { json!(number as i64) } else { json!(number) },
            )?;
        }
        Ok(fields)
    }

    pub(crate) fn without_compare(mut self) -> Self {
        if let Some(table) = self.value.as_object_mut() {
            table.retain(|key, _| field_name(key) != "compare");
        }
        self
    }

    /// Gives an error the file and the line of its field.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let path = error.path();
        let overlaps = |changed: &String| path.starts_with(changed) || changed.starts_with(path);
        let found =
            include::source_of(&self.sources, path).filter(|_| !self.changed.iter().any(overlaps));
        let Some((source, path)) = found else { return error };
        let error =
            error.on_line(source.lines.of(&Vec::from_iter(path.split('.').take(path::MAX_STEPS))));
        source.file.iter().fold(error, |error, file| error.in_file(file))
    }
}

impl Lines {
    fn of(&self, steps: &[&str]) -> Option<usize> {
        match self {
            Self::Of(text, Syntax::Json) => json::line_of(text, steps),
            #[cfg(feature = "toml")]
            Self::Of(text, Syntax::Toml) => super::toml::line_of(text, steps),
            #[cfg(feature = "csv")]
            Self::Rows(lines) => lines.get(steps.get(1)?.parse::<usize>().ok()?).copied(),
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
        Self { value, sources: Vec::new(), changed: Vec::new() }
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
