//! How to roll, solve, simulate, play or advise.

use std::hash::{BuildHasher, RandomState};

use dice_core::{Enumerator, setters};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    error::Error,
    input::Reader,
    names::picks,
    wording::{Lang, Words},
};

/// How to roll, solve or simulate. Each verb reads the fields that it has a use for.
///
/// ```
/// use kostky::{Lang, Options};
///
/// let options = Options::new().seed(42).lang(Lang::Cs);
/// assert_eq!(Options::from_value(&serde_json::json!({ "seed": "42", "lang": "cs" }))?, options);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Options {
    /// The language of stories, labels and errors.
    pub lang: Lang,
    /// The seed, for `roll`, `simulate` and `play`. Without one, a fresh one is drawn and reported.
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["integer", "string"])))]
    pub seed: Option<u64>,
    /// The faces for `roll` to use. With a seed, that rolls on where they end.
    pub faces: Option<Vec<u32>>,
    /// When the faces run out, `roll` says which dice it needs instead of failing.
    pub partial: bool,
    /// How many trials `simulate` plays: 100,000 if left out, or the most with `precision`.  `advise` plays what its `budget` buys.
    pub trials: Option<u64>,
    /// `simulate` goes on until every 95 % interval reaches no further than this from its mean.
    pub precision: Option<f64>,
    /// The most threads to use. It never changes a result.
    pub threads: Option<usize>,
    /// The budget of states for `odds` and `advise`.
    pub budget: Option<u64>,
    /// The probability that `odds` and `advise` may leave unresolved: 1e-10 if left out, and 0.01 at most.
    pub tolerance: Option<f64>,
    /// Where exact odds are too much work, `odds` simulates instead of failing.
    pub or_simulate: bool,
    /// `odds` also gives exact fractions, for dice notation.
    pub fractions: bool,
    /// The measures to report; all, if empty. `wins` stands for every `wins.SIDE`.
    pub measures: Vec<String>,
    /// `odds` and `simulate` also give a verdict, where the kind has one and no measures are named.
    pub verdict: bool,
    /// For `play`, the sides or fighters who are asked; all, if left out.
    pub control: Option<Vec<String>>,
    /// For `play`, who throws their dice; the machine, if left out.
    pub dice: Option<Thrower>,
    /// For `advise`, the side or the fighter to advise. In a play, it is the side of whoever is asked.
    #[serde(rename = "for")]
    pub side: Option<String>,
    /// For `advise`, how the others play; by their tactics, if left out.
    pub against: Option<Against>,
    /// For `advise`, the only actions, tasks or aims to try; all, if empty.
    pub only: Vec<String>,
    /// For `advise`, what to make the most of in place of winning, as in `@wins.party - @fallen.party`.
    pub goal: Option<String>,
}

/// How those play who are not advised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Against {
    /// They follow their tactics.
    #[default]
    Tactic,
    /// They do all they can to keep the side from winning.
    Best,
}

/// Who throws the dice of those who are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Thrower {
    /// They do, and give the faces.
    Mine,
    /// The machine does.
    Machine,
}

impl Options {
    /// English, a fresh seed, and every default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads options from JSON, as forgivingly as a scenario.
    pub fn from_value(value: &Value) -> Result<Self, Error> {
        Self::deserialize(Reader::new(value, Words::default())).map_err(|error| {
            let lang = value
                .get("lang")
                .and_then(|it| Lang::deserialize(Reader::new(it, Words::default())).ok());
            let error = if value.is_object() { error } else { error.within(&"options") };
            error.in_language(lang.unwrap_or_default())
        })
    }

    setters!(lang: Lang, seed: u64, faces: Vec<u32>, partial: bool, trials: u64, precision: f64);
    setters!(threads: usize, budget: u64, fractions: bool, measures: Vec<String>);
    setters!(tolerance: f64, or_simulate: bool, verdict: bool);
    setters!(control: Vec<String>, dice: Thrower);
    setters!(side: String, against: Against, only: Vec<String>, goal: String);

    /// Whether `roll` is to use the given faces and no others.
    pub fn is_scripted(&self) -> bool {
        self.seed.is_none() && (self.faces.is_some() || self.partial)
    }

    /// Whether the measure or value of this name is among those asked for.
    pub fn picks(&self, name: &str) -> bool {
        self.measures.is_empty() || self.measures.iter().any(|wanted| picks(wanted, name))
    }

    pub(crate) fn checked_budget(&self) -> Result<Option<usize>, Error> {
        let check = |budget| {
            Error::check_range("budget", budget as f64, 1.0..=1e8).map(|()| budget as usize)
        };
        self.budget.map(check).transpose()
    }

    pub(crate) fn checked_tolerance(&self) -> Result<f64, Error> {
        let tolerance = self.tolerance.unwrap_or(Enumerator::TOLERANCE);
        Error::check_range("tolerance", tolerance, 1e-13..=0.01).map(|()| tolerance)
    }

    pub(crate) fn check_threads(&self) -> Result<(), Error> {
        Error::check_range("threads", self.threads.unwrap_or(1).min(1 << 16) as f64, 1.0..=65_536.0)
    }

    /// A fresh seed is short enough to type again, and to hold in a JavaScript number.
    pub(crate) fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16)
    }
}
