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
        let mut scenario = kind.check(value, words)?;
        let others = envelope.versions()?.into_iter().map(|(other, version)| {
            Ok((kind.check(&other, words).map_err(|error| error.within(&version.path()))?, version))
        });
        scenario.compared = others.collect::<Result<_, Error>>()?;
        let mut seen = HashSet::new();
        if let Some(name) = scenario
            .compared
            .iter()
            .filter_map(|it| it.1.name.as_ref())
            .find(|it| !seen.insert(*it))
        {
            return Err(Error::new("registered-twice", "compare", json!({ "value": name })));
        }
        Ok(scenario)
    }

    /// Begins to play a scenario, or goes on with a saved play. A `compare` is left out.
    pub fn play(&self, document: &Document, options: &Options) -> Result<Play, Error> {
        let begin = || {
            let envelope = Envelope::read(document.value())?;
            let (kind, words) = self.find_kind(envelope.kind)?;
            let opener = kind.play.as_ref().ok_or_else(|| {
                let playable = self.each_kind().filter(|(kind, _)| kind.play.is_some());
                let allowed = Vec::from_iter(playable.map(|(kind, _)| kind.name));
                Error::new(
                    "not-playable",
                    "kind",
                    json!({ "value": kind.name, "allowed": allowed }),
                )
            })?;
            let words = words.in_language(options.lang);
            let session = opener.start(document.value(), words, options);
            let session = session.map_err(|error| words.error(error))?;
            Play::of(kind.name, words, session, envelope.asked()?, options)
        };
        begin().map_err(|error: Error| document.locate(error).in_language(options.lang))
    }

    pub(super) fn find_kind(&self, given: Option<&Value>) -> Result<(&Kind, Words), Error> {
        let allowed = || Vec::from_iter(self.kinds());
        let Some(given) = given.map(written) else {
            return Err(Error::new("missing-kind", "kind", json!({ "allowed": allowed() })));
        };
        let name = fold(&given);
        let found = self.each_kind().find(|(kind, _)| fold(kind.name) == name);
        found.ok_or_else(|| Error::unknown_name("kind", &given, &allowed()))
    }
}

impl Kind {
    /// A `variant` of null is the default one. A path such as `variant.range.2` leaves a table of
    /// places, which is laid over the default list.
    fn with_whole_variant(&self, value: &Value, words: Words) -> Option<Value> {
        if self.variant.is_some() && value.get("variant") == Some(&Value::Null) {
            let mut filled_in = value.clone();
            filled_in["variant"] = json!({});
            return Some(filled_in);
        }
        let (given, mut filled_in) = (value["variant"].as_object()?, None);
        let [usual, _] = self.variant?(&json!({}), words).ok()?;
        for (field, places) in given.iter().filter_map(|(field, it)| Some((field, it.as_object()?)))
        {
            let mut list = usual[field].as_array()?.clone();
            for (place, number) in places {
                list.get_mut(place.parse::<usize>().ok()?)?.clone_from(number);
            }
            filled_in.get_or_insert_with(|| value.clone())["variant"][field] = list.into();
        }
        filled_in
    }

    /// Checks one version of a scenario, or a saved play.
    fn check(&self, value: &Value, words: Words) -> Result<Scenario, Error> {
        let filled_in = self.with_whole_variant(value, words);
        let value = filled_in.as_ref().unwrap_or(value);
        let open = || {
            if let Some(opener) = self.play.as_ref().filter(|_| Play::is_saved(value)) {
                return Ok(opener.start(value, words, &Options::new())?.rest(self.name, words));
            }
            let engine = (self.open)(Reader::new(value, words).in_envelope())?;
            let mut seen = HashSet::new();
            if let Some((name, _)) =
                engine.outline().measures.iter().find(|(name, _)| !seen.insert(name))
            {
                return Err(Error::new("registered-twice", "measures", json!({ "value": name })));
            }
            let mut scenario = Scenario::new(self.name, words, engine);
            scenario.adviser = self.play.as_ref().map(|opener| opener.adviser(value));
            Ok(scenario)
        };
        let (mut scenario, envelope) =
            (open().map_err(|error| words.error(error))?, Envelope::read(value)?);
        if let Some((read, given)) = self.variant.zip(envelope.variant()) {
            let [given, usual] = read(given, words)?;
            let counts = !(self.ignores_variant)(value, words);
            let changed = given
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, it)| counts && usual[key] != **it);
            scenario.variant = changed.map(|(key, it)| (key.clone(), it.clone())).collect();
        }
        scenario.asking(&envelope.asked()?)
    }
}
