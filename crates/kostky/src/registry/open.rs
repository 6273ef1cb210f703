//! From a document to a checked scenario.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{Kind, Registry};
use crate::{
    data::written,
    error::Error,
    input::{Document, Envelope, Reader},
    names::fold,
    options::Options,
    play::Play,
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
        let check = |value: &Value| {
            if let Some(opener) = kind.play.filter(|_| Play::is_saved(value)) {
                let session = (opener.start)(value, words, &Options::new());
                return Ok(session.map_err(|error| words.error(error))?.rest(kind.name, words));
            }
            let engine = (kind.open)(Reader::new(value, words).in_envelope());
            let engine = engine.map_err(|error| words.error(error))?;
            let mut seen = HashSet::new();
            if let Some((name, _)) =
                engine.outline().measures.iter().find(|(name, _)| !seen.insert(name))
            {
                return Err(Error::new("registered-twice", "measures", json!({ "value": name })));
            }
            let mut scenario = Scenario::new(kind.name, words, engine);
            scenario.adviser = kind.play.map(|opener| (opener.adviser)(value));
            Ok(scenario)
        };
        let scenario = check(value)?;
        let Some((second, changes)) = envelope.second_version()? else { return Ok(scenario) };
        let second = check(&second).map_err(|e| e.within(&"compare"))?;
        Ok(scenario.compared_with(second, changes))
    }

    /// Begins to play a scenario, or goes on with a saved play. A `compare` is left out.
    pub fn play(&self, document: &Document, options: &Options) -> Result<Play, Error> {
        let begin = || {
            let (kind, words) = self.find_kind(Envelope::read(document.value())?.kind)?;
            let opener = kind.play.ok_or_else(|| {
                let playable = self.each_kind().filter(|(kind, _)| kind.play.is_some());
                let allowed = Vec::from_iter(playable.map(|(kind, _)| kind.name));
                Error::new(
                    "not-playable",
                    "kind",
                    json!({ "value": kind.name, "allowed": allowed }),
                )
            })?;
            let words = words.in_language(options.lang);
            let session = (opener.start)(document.value(), words, options);
            Play::of(kind.name, words, session.map_err(|error| words.error(error))?, options)
        };
        begin().map_err(|error: Error| document.locate(error).in_language(options.lang))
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
