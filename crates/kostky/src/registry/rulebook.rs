use serde::{Serialize, de::DeserializeOwned};

use super::Kind;
use crate::{data::to_json, wording::Wording};

/// All that one game brings to a [`Registry`](crate::Registry), which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Rulebook {
    pub(super) wording: &'static Wording,
    pub(super) kinds: Vec<Kind>,
    pub(super) menus: Vec<(&'static str, &'static [&'static str])>,
    pub(super) examples: Vec<Example>,
    #[cfg(feature = "schema")]
    pub(super) events: Option<super::schema::Describe>,
    #[cfg(feature = "schema")]
    pub(super) type_prefix: Option<&'static str>,
}

impl Rulebook {
    /// The game of these words, with no kinds yet.
    pub fn new(wording: &'static Wording) -> Self {
        Self {
            wording,
            kinds: Vec::new(),
            menus: Vec::new(),
            examples: Vec::new(),
            #[cfg(feature = "schema")]
            events: None,
            #[cfg(feature = "schema")]
            type_prefix: None,
        }
    }

    /// Adds a kind of scenario.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kinds.push(kind);
        self
    }

    /// Adds the choices of a field, for [`Registry::presets`](crate::Registry::presets).
    pub fn menu(mut self, field: &'static str, choices: &'static [&'static str]) -> Self {
        self.menus.push((field, choices));
        self
    }

    /// Says that the field `variant` of its kinds so far is a `V`. A report then names whatever
    /// differs from the default.
    pub fn variant<V: Default + Serialize + DeserializeOwned>(mut self) -> Self {
        for kind in &mut self.kinds {
            kind.variant = Some(|given, words| {
                Ok([to_json(&words.read::<V>(given)?), to_json(&V::default())])
            });
        }
        self
    }

    /// Says which scenarios of its kinds so far are played by rules that take no `variant`. A report
    /// of those names none.
    pub fn variant_unless(
        mut self,
        is_ignored: fn(&serde_json::Value, crate::Words) -> bool,
    ) -> Self {
        self.kinds.iter_mut().for_each(|kind| kind.ignores_variant = is_ignored);
        self
    }

    /// Adds scenarios to start from.
    pub fn examples(mut self, examples: &[Example]) -> Self {
        self.examples.extend(examples);
        self
    }

    /// Describes its events in the JSON Schema. They serialise as `{key, params}`.
    #[cfg(feature = "schema")]
    pub fn events<E: schemars::JsonSchema>(self) -> Self {
        Self { events: Some(E::json_schema), ..self }
    }

    /// What its scenarios' names in the JSON Schema begin with, if not the game's own name.
    #[cfg(feature = "schema")]
    pub fn type_prefix(self, prefix: &'static str) -> Self {
        Self { type_prefix: Some(prefix), ..self }
    }
}

/// A commented scenario to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its name, such as `western-duel`.
    pub name: &'static str,
    /// The scenario, in TOML.
    pub toml: &'static str,
}

impl Example {
    /// A scenario in TOML, whose first line is a comment that says what it is about.
    pub const fn new(name: &'static str, toml: &'static str) -> Self {
        Self { name, toml }
    }

    /// What it is about: its first comment.
    pub fn summary(&self) -> &'static str {
        self.toml.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

/// One entry of a menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Preset {
    /// What a scenario calls it.
    pub name: &'static str,
    /// What a person calls it.
    pub label: &'static str,
}
