//! Reading and changing a document, where that takes knowing its kind.

use std::path::Path;

use serde_json::Value;

use super::Registry;
use crate::{
    error::Error,
    input::{Document, Envelope, Reader, split_setting},
    wording::Words,
};

impl Registry {
    /// Reads a scenario file, and lays it over the files that its `include` names.
    ///
    /// Those can be any that this process may read. For a stranger's text, use
    /// [`Document::from_bytes`], under which an `include` is an error.
    pub fn read(&self, file: impl AsRef<Path>) -> Result<Document, Error> {
        Document::read_file(file.as_ref(), &|kind| Some(self.find_kind(kind).ok()?.1))
    }

    /// Applies a `path=value`, a `path+=number` or a `path-=number`, as typed on a command line. A
    /// list or a table is written in JSON.
    pub fn apply(&self, document: &mut Document, setting: &str) -> Result<(), Error> {
        let (path, value) = split_setting(setting)?;
        self.set_fields(document, path, &Document::typed(path, value)?).map(drop)
    }

    /// Sets the fields that `path` picks, or adds to them if it ends in a sign, and gives their plain paths.
    pub(crate) fn set_fields(
        &self,
        document: &mut Document,
        path: &str,
        value: &Value,
    ) -> Result<Vec<String>, Error> {
        let Some(field) = path.strip_suffix(['+', '-']).map(str::trim_end) else {
            return document.set_fields(path, value);
        };
        let amount: f64 = Words::default().read(value).map_err(|error| error.within(&field))?;
        let filled = self.with_defaults(document);
        document.add_to_fields(field, if path.ends_with('-') { -amount } else { amount }, &filled)
    }

    /// The scenario with every default written out, or else as it is.
    pub(crate) fn with_defaults(&self, document: &Document) -> Value {
        let fill = || {
            let (kind, words) = self.find_kind(Envelope::read(document.value()).ok()?.kind).ok()?;
            (kind.fill)(Reader::new(document.value(), words).in_envelope())
        };
        fill().unwrap_or_else(|| document.value().clone())
    }
}
