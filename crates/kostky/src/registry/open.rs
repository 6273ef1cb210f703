//! From a document to a checked scenario.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{Kind, Registry};
use crate::{
    data::written,
    error::Error,
    input::{Document, Envelope, Reader},
    names::fold,
    scenario::Scenario,
    wording::Words,
};

impl Registry {
    /// Checks a scenario of any of its kinds.
    pub fn open(&self, document: &Document) -> Result<Scenario, Error> {
        self.open_value(document.value()).map_err(|error| document.locate(error))
    }

    /// Checks a scenario that is already a JSON value.
    pub fn open_value(&self, value: &Value) -> Result<Scenario, Error> {
        let envelope = Envelope::read(value)?;
        let (kind, words) = self.find_kind(envelope.kind)?;
        let check = |reader| {
            let engine = (kind.open)(reader).map_err(|error| words.error(error))?;
            let mut seen = HashSet::new();
            if let Some((name, _)) =
                engine.outline().measures.iter().find(|(name, _)| !seen.insert(name))
            {
                return Err(Error::new("registered-twice", "measures", json!({ "value": name })));
            }
            Ok(Scenario::new(kind.name, words, engine))
        };
        let scenario = check(Reader::new(value, words).in_envelope())?;
        let Some((second, changes)) = envelope.second_version()? else { return Ok(scenario) };
        let second = check(Reader::new(&second, words)).map_err(|e| e.within(&"compare"))?;
        Ok(scenario.compared_with(second, changes))
    }

    fn find_kind(&self, given: Option<&Value>) -> Result<(&Kind, Words), Error> {
        let allowed = || Vec::from_iter(self.kinds());
        let Some(given) = given.map(written) else {
            return Err(Error::new("missing-kind", "kind", json!({ "allowed": allowed() })));
        };
        let name = fold(&given);
        let found = self.each_kind().find(|(kind, _)| fold(kind.name) == name);
        found.ok_or_else(|| Error::unknown_name("kind", &given, &allowed()))
    }
}
