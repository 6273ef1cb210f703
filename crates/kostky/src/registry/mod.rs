//! The games that are known, and the way from a scenario's `kind` to its game.

mod documents;
mod kind;
mod open;
mod rulebook;
#[cfg(feature = "schema")]
mod schema;

use serde_json::{Value, json};

pub use kind::Kind;
pub use rulebook::{Example, Preset, Rulebook};

use crate::{
    error::Error,
    names::fold,
    report::Named,
    wording::{Lang, Words},
};

/// The games whose scenarios can be opened. Ours come in as yours does.
///
/// ```
/// use kostky::dice_core::{Chance, Die, Rule};
/// use kostky::{Document, Error, Kind, Lang, Options, Plan, Registry, Rulebook, Wording};
///
/// #[derive(serde::Deserialize)]
/// struct Leap {
///     gap_m: i32,
/// }
///
/// impl Rule for Leap {
///     type Outcome = bool;
///     type Event = &'static str;
///
///     fn resolve(&self, chance: &mut impl Chance<&'static str>) -> bool {
///         chance.roll_for(Die::D6, || "leap") >= self.gap_m
///     }
/// }
///
/// fn open(leap: Leap) -> Result<Plan<Leap>, Error> {
///     Error::check_range("gap_m", leap.gap_m, 1..=10)?;
///     Ok(Plan::new(leap).flag("across", |across| *across))
/// }
///
/// static WORDING: Wording = Wording::new("roofs", "
///     [purpose]
///     leap | the leap | skok
///     [measure]
///     across | he gets across | doskočí
/// ");
///
/// let roofs = Rulebook::new(&WORDING).kind(Kind::new("roofs.leap", open));
/// let registry = Registry::builtin().with(roofs)?;
///
/// let file = Document::from_bytes(br#"{ "kind": "roofs.leap", "gap_m": 5 }"#, None)?;
/// let leap = registry.open(&file)?;
/// assert!((leap.odds(&Options::new())?.measures["across"].mean - 1.0 / 3.0).abs() < 1e-12);
/// assert_eq!(leap.roll(&Options::new().faces(vec![6]).lang(Lang::Cs))?.story[0].text, "Skok: 6.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Registry {
    rulebooks: Vec<Rulebook>,
}

impl Registry {
    /// A registry of no game at all. [`Registry::builtin`] has ours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. Its words must be well formed, its kinds be named after it, and the names of
    /// its kinds and examples be new.
    pub fn with(mut self, rulebook: Rulebook) -> Result<Self, Error> {
        let game = rulebook.wording.game();
        let refuse = |code, value: &str| Error::new(code, game, json!({ "value": value }));
        if let Some((number, line)) = rulebook.wording.bad_line() {
            return Err(refuse("bad-wording", line).on_line(Some(number)));
        }
        if let Some(kind) = rulebook.kinds.iter().find(|k| k.name.split('.').next() != Some(game)) {
            return Err(refuse("bad-kind-name", kind.name));
        }
        self.rulebooks.push(rulebook);
        let twice = repeated(self.kinds()).or_else(|| repeated(self.examples().map(|e| e.name)));
        twice.map_or(Ok(self), |name| Err(refuse("registered-twice", name)))
    }

    /// The name of every kind of scenario.
    pub fn kinds(&self) -> impl Iterator<Item = &'static str> {
        self.each_kind().map(|(kind, _)| kind.name)
    }

    /// The words of a kind; for one that is not known, those that all games share.
    pub fn words(&self, kind: &str, lang: Lang) -> Words {
        let found = self.each_kind().find(|(known, _)| known.name == kind);
        found.map(|(_, words)| words).unwrap_or_default().in_language(lang)
    }

    /// The scenarios to start from.
    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.rulebooks.iter().flat_map(|rulebook| &rulebook.examples)
    }

    /// What one of its examples is about.
    pub fn summary(&self, example: &Example, lang: Lang) -> String {
        let translated = self.rulebooks.iter().filter(|_| lang != Lang::En).find_map(|rulebook| {
            rulebook.wording.words(lang).try_say("example", example.name, &Value::Null)
        });
        translated.unwrap_or_else(|| example.summary().into())
    }

    /// The presets and choices for menus, under keys such as `nwod.weapon`.
    pub fn presets(&self, lang: Lang) -> Named<Vec<Preset>> {
        let menus = self.rulebooks.iter().flat_map(|Rulebook { wording, menus, .. }| {
            let words = wording.words(lang);
            menus.iter().map(move |(field, names)| {
                let menu = names.iter().map(|name| Preset { name, label: words.term(name) });
                (format!("{}.{field}", wording.game()), menu.collect())
            })
        });
        menus.collect()
    }

    fn each_kind(&self) -> impl Iterator<Item = (&Kind, Words)> {
        self.rulebooks.iter().flat_map(|Rulebook { wording, kinds, .. }| {
            kinds.iter().map(|kind| (kind, wording.words(Lang::En).for_kind(kind.name)))
        })
    }
}

/// The first name that a reader could not tell from one before it.
fn repeated(mut names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let mut seen = std::collections::BTreeSet::new();
    names.find(|name| !seen.insert(fold(name)))
}
