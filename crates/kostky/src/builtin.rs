//! The registry of our own games, and the shorthands that use it.

use std::sync::LazyLock;

use serde_json::Value;

use crate::{
    error::Error,
    games::{drdplus, k6, notation, nwod},
    input::{Document, Syntax},
    options::Options,
    play::Play,
    registry::{Example, Preset, Registry},
    report::Named,
    scenario::Scenario,
    sweep::{Axis, Sweep},
    wording::Lang,
};

static BUILTIN: LazyLock<Registry> = LazyLock::new(|| {
    let games = [nwod::rulebook(), drdplus::rulebook(), k6::rulebook(), notation::rulebook()];
    games.into_iter().try_fold(Registry::new(), Registry::with).expect("our own games are sound")
});

impl Registry {
    /// nWoD, DrD+, DrD k6 and dice notation.
    pub fn builtin() -> Self {
        BUILTIN.clone()
    }
}

/// The name of every kind of scenario that is built in.
///
/// ```
/// assert!(kostky::kinds().any(|kind| kind == "nwod.fight"));
/// ```
pub fn kinds() -> impl Iterator<Item = &'static str> {
    BUILTIN.kinds()
}

/// The built-in presets and choices for menus, under keys such as `nwod.weapon`.
///
/// ```
/// let menus = kostky::presets(kostky::Lang::Cs);
/// assert_eq!((menus["nwod.weapon"][0].name, menus["nwod.weapon"][0].label), ("pistol", "pistole"));
/// ```
pub fn presets(lang: Lang) -> Named<Vec<Preset>> {
    BUILTIN.presets(lang)
}

/// The JSON Schema of the built-in kinds. See [`Registry::schema`].
///
/// ```
/// assert!(kostky::schema()["$defs"]["NwodShotScenario"]["properties"]["distance_m"].is_object());
/// ```
#[cfg(feature = "schema")]
pub fn schema() -> Value {
    BUILTIN.schema()
}

/// Scenarios of every built-in kind, to start from.
///
/// ```
/// let duel = kostky::EXAMPLES.iter().find(|example| example.name == "western-duel").unwrap();
/// assert!(duel.toml.contains("nwod.fight"));
/// ```
pub const EXAMPLES: &[Example] = {
    const COUNT: usize = nwod::EXAMPLES.len()
        + drdplus::EXAMPLES.len()
        + k6::EXAMPLES.len()
        + notation::EXAMPLES.len();
    // A constant has neither `concat` nor `for`.
    &{
        let games = [nwod::EXAMPLES, drdplus::EXAMPLES, k6::EXAMPLES, notation::EXAMPLES];
        let mut all = [Example::new("", ""); COUNT];
        let (mut game, mut free): (usize, &mut [Example]) = (0, &mut all);
        while game < games.len() {
            let (part, rest) = free.split_at_mut(games[game].len());
            part.copy_from_slice(games[game]);
            (game, free) = (game + 1, rest);
        }
        all
    }
};

impl Document {
    /// The scenario of the kind `notation` that has this expression.
    pub fn of_notation(expression: &str) -> Self {
        serde_json::json!({ "kind": "notation", "expression": expression }).into()
    }

    /// The scenario of a [DrD+ look-up](drdplus::look_up) such as `950 m`, or else of dice notation.
    pub fn of_line(line: &str) -> Self {
        drdplus::look_up(line).map_or_else(|| Self::of_notation(line), Self::from)
    }

    /// [`Registry::read`], for the built-in kinds.
    pub fn from_file(file: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        BUILTIN.read(file)
    }

    /// [`Registry::apply`], for the built-in kinds.
    pub fn apply(&mut self, setting: &str) -> Result<(), Error> {
        BUILTIN.apply(self, setting)
    }

    /// Checks a scenario of a built-in kind. [`Registry::open`] takes other games too.
    pub fn check(&self) -> Result<Scenario, Error> {
        BUILTIN.open(self)
    }
}

/// For the built-in kinds. [`Registry::open`] takes other games too.
impl Scenario {
    /// Reads and checks a scenario in JSON.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Document::parse(text, Syntax::Json)?.check()
    }

    /// Checks a scenario that is already a JSON value.
    pub fn from_value(value: &Value) -> Result<Self, Error> {
        BUILTIN.open_value(value)
    }

    /// Reads and checks a scenario in TOML.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Document::parse(text, Syntax::Toml)?.check()
    }

    /// Reads and checks dice notation.
    pub fn from_notation(expression: &str) -> Result<Self, Error> {
        Document::of_notation(expression).check()
    }
}

impl Play {
    /// [`Registry::play`], for the built-in kinds.
    pub fn new(document: &Document, options: &Options) -> Result<Self, Error> {
        BUILTIN.play(document, options)
    }
}

impl Sweep {
    /// [`Registry::sweep`], for the built-in kinds.
    pub fn new(document: &Document, axes: impl IntoIterator<Item = Axis>) -> Result<Self, Error> {
        BUILTIN.sweep(document, axes)
    }
}

/// For the built-in kinds. [`Registry::words`] has those of other games too.
impl Lang {
    /// The words for a field, a preset or a choice of a kind; the key itself if there are none.
    pub fn term<'a>(self, kind: &str, key: &'a str) -> &'a str {
        BUILTIN.words(kind, self).term(key)
    }

    /// The words for a measure or a value of a kind.
    pub fn measure(self, kind: &str, name: &str) -> String {
        BUILTIN.words(kind, self).measure(name)
    }

    /// The words for one value of a field, as in the heading of a column.
    pub fn setting(self, kind: &str, path: &str, value: &Value) -> String {
        BUILTIN.words(kind, self).setting(path, value)
    }
}
