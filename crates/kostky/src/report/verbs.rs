//! What `calc`, `roll`, `odds` and `simulate` return.

use dice_core::{
    Distribution, Tally,
    notation::RolledDie,
    table::{Face, Marks},
};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::{Change, Day, Difference, Finding, Part};
use crate::{
    data::reports,
    error::Error,
    wording::{Lang, Words},
};

/// Things by name, in their own order.
pub type Named<T> = IndexMap<String, T, foldhash::fast::FixedState>;

reports! {
    /// What needs no dice: the result of `calc`, and the head of every other report.
    pub struct Sheet {
        /// The scenario's kind.
        pub kind: &'static str,
        /// Numbers and texts, by name.
        #[cfg_attr(feature = "schema", schemars(with = "IndexMap<String, Scalar>"))]
        pub values: Named<Value>,
        /// How the values come about, in words.
        pub working: Vec<String>,
        /// Which tactics were assumed, in words.
        pub assumed: Vec<String>,
        /// What is legal but hardly meant, or was declared and cannot happen.
        pub warnings: Vec<Warning>,
        /// The fields of its `variant` that differ from the defaults.
        #[serde(default, skip_serializing_if = "Named::is_empty")]
        #[cfg_attr(feature = "schema", schemars(with = "IndexMap<String, Value>"))]
        pub variant: Named<Value>,
        /// Its `given`, as it was written.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub condition: Option<String>,
        /// The measures that its `ask` has added.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub questions: Vec<String>,
        #[serde(skip)]
        pub(crate) words: Words,
    }

    /// Something in a scenario that deserves a second look.
    pub struct Warning {
        /// What kind it is, such as `blow-from-afar`.
        pub code: String,
        /// The field that it is about.
        pub path: String,
        /// The field and the matter, in words.
        pub message: String,
    }

    /// The result of `roll`.
    pub struct Rolled {
        /// What needs no dice.
        #[serde(flatten)]
        pub sheet: Sheet,
        /// Each measure as it fell; yes and no are 1 and 0. Empty while dice are still needed.
        pub measures: Named<i64>,
        /// Whether the scenario's `given` held in this play, as 1 or 0.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub given: Option<u8>,
        /// Which of the measures are a yes or a no.
        pub yes_no: Vec<String>,
        /// Every face, in the order rolled.
        pub faces: Vec<u32>,
        /// The same faces, roll by roll.
        pub rolls: Vec<Roll>,
        /// What happened, as data.
        pub events: Vec<Event>,
        /// What happened, as a game master would read it out.
        pub story: Vec<Line>,
        /// For a fight or a day, who won and who fell, in a sentence.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ending: Option<String>,
        /// The characters afterwards. Lay these fields over the scenario for the next call.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Map<String, Value>>"))]
        pub state: Option<Value>,
        /// Just what differs between the scenario and that state.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub changes: Vec<Change>,
        /// For dice notation, how its total comes about.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub breakdown: Option<Part>,
        /// With `partial`, the dice to throw next.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub needs: Option<Needs>,
        /// The seed used, unless every face was given.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<String>,
    }

    /// One roll.
    pub struct Roll {
        /// Who rolled.
        pub who: Option<String>,
        /// What for, as a key.
        pub purpose: String,
        /// Who rolled and what for, in words.
        pub label: String,
        /// Its pool or its bonus, term by term.
        pub modifiers: Vec<Modifier>,
        /// The dice, in notation.
        pub formula: String,
        /// Whether it counts successes, and its modifiers are dice.
        pub counts: bool,
        /// The successes, or what the dice add up to without the modifiers.
        pub total: i64,
        /// The dice, in the order rolled.
        pub dice: Vec<Die>,
    }

    /// One term of a roll.
    pub struct Modifier {
        /// Where it comes from, as a key.
        pub source: String,
        /// The same in words.
        pub label: String,
        /// The dice or points that it adds.
        pub amount: i64,
    }

    /// One die as it fell. A flag that does not hold is left out of the JSON.
    pub struct Die {
        /// How many sides it has.
        pub sides: u32,
        /// What it shows, from 1.
        pub face: u32,
        /// 0 for the starting dice, and one more for each handful thrown after them.
        pub wave: u32,
        /// What it is worth, where that is not its face.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<i64>,
        /// It was added into another die, which has their whole value.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub merged: bool,
        /// It counts as a success.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub success: bool,
        /// It counts against the roller.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub failure: bool,
        /// It added another die.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub exploded: bool,
        /// Another die took its place.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub rerolled: bool,
        /// It was dropped.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub discarded: bool,
    }

    /// One event, as data and in words.
    pub struct Event {
        /// Its type, such as `nwod.wounded`.
        pub key: String,
        /// Its details. Characters are given by name.
        pub params: Value,
        /// The same in words.
        pub text: String,
    }

    /// One line of a story.
    pub struct Line {
        /// 0 for the heading of a round, 1 for a deed, and 2 for its details.
        pub depth: u8,
        /// The words. They hold users' names as given, so treat them as plain text.
        pub text: String,
    }

    /// The dice to throw next. Add their faces to those given, and roll again.
    pub struct Needs {
        /// How many dice.
        pub count: u32,
        /// How many sides each has.
        pub sides: u32,
        /// What for, as a key.
        pub purpose: String,
        /// Who rolls.
        pub who: Option<String>,
        /// Who rolls and what for, in words.
        pub label: String,
    }

    /// The result of `odds` or `simulate`.
    pub struct Odds {
        /// What needs no dice.
        #[serde(flatten)]
        pub sheet: Sheet,
        /// If it was asked for, the few lines that a person came for.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub verdict: Vec<Finding>,
        /// Each measure's distribution.
        pub measures: Named<Measure>,
        /// For a day, how each encounter goes, unless measures were named.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub day: Option<Day>,
        /// Whether they are exact or simulated.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub method: Option<Method>,
        /// The probability of the scenario's `given`. Every measure is conditional on it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub given: Option<f64>,
        /// From `simulate`: a 95 % interval for that.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub given_interval: Option<(f64, f64)>,
        /// From `simulate`: the trials in which it held, from which the intervals come.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub kept: Option<u64>,
        /// From `odds`: the probability that was cut off, and is in no outcome.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub unresolved: Option<f64>,
        /// From `simulate`: the seed used.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<String>,
        /// From `simulate`: the trials played.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub trials: Option<u64>,
        /// From `simulate`: it stopped short of the trials or the precision asked for.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub partial: bool,
        /// From `odds`, if asked for: the same as exact fractions.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub fractions: Option<Fractions>,
        /// The same for the scenario's `compare`, if that is one table.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub compared: Option<Box<Compared>>,
        /// The same for each version in its `compare`, if that is a list.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub versions: Vec<Compared>,
    }

    /// Odds as fractions in lowest terms, such as `1/6`.
    pub struct Fractions {
        /// The mean.
        pub mean: String,
        /// Each outcome with its probability, in rising order.
        pub pmf: Vec<(i64, String)>,
    }

    /// Another version of a scenario, beside the first.
    pub struct Compared {
        /// What sets the two apart, in words: the first's label, then the other's.
        pub labels: [String; 2],
        /// The other version's result.
        pub odds: Odds,
        /// Each measure that both have: the other version's mean, less the first's.
        #[cfg_attr(feature = "schema", schemars(with = "IndexMap<String, Difference>"))]
        pub difference: Named<Difference>,
    }

    /// One measure's distribution.
    pub struct Measure {
        /// Its name in words.
        pub label: String,
        /// Whether its outcomes are yes and no, as 1 and 0.
        pub yes_no: bool,
        /// Its mean; for yes or no, the probability of yes.
        pub mean: f64,
        /// Its standard deviation.
        pub sd: f64,
        /// Each outcome with its probability, in rising order.
        pub pmf: Vec<(i64, f64)>,
        /// From `simulate`: the standard error of the mean.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub stderr: Option<f64>,
        /// From `simulate`: a 95 % interval for the mean.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub interval: Option<(f64, f64)>,
    }
}

/// How odds or advice were found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// By following every branch.
    #[default]
    Exact,
    /// From many trials.
    Simulated,
}

/// A number or a text.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only lends its schema")]
enum Scalar {
    Number(f64),
    Text(String),
}

impl Sheet {
    /// The words of its kind, for its values and measures.
    pub fn words(&self, lang: Lang) -> Words {
        self.words.in_language(lang)
    }
}

impl Odds {
    /// The other versions, whichever way `compare` was written.
    pub fn others(&self) -> impl Iterator<Item = &Compared> {
        self.compared.as_deref().into_iter().chain(&self.versions)
    }

    /// Itself and the other versions, each with its label. Alone, it has none.
    pub fn each_version(&self) -> impl Iterator<Item = (&str, &Self)> {
        let label = self.others().next().map_or("", |other| &other.labels[0]);
        [(label, self)].into_iter().chain(self.others().map(|it| (it.labels[1].as_str(), &it.odds)))
    }

    /// The mean of the measure of this name, or the value of this name if that is a number.
    pub fn mean(&self, name: &str) -> Option<f64> {
        let measure = self.measures.get(name).map(|measure| measure.mean);
        measure.or_else(|| self.sheet.values.get(name)?.as_f64())
    }
}

impl Warning {
    /// A warning is worded as an error is.
    pub(crate) fn of(warning: Error, words: Words) -> Self {
        let (code, path) = (warning.code().into(), warning.path().into());
        Self { code, path, message: words.error(warning).message() }
    }
}

impl Measure {
    pub(crate) fn exact(label: String, yes_no: bool, odds: &Distribution<i64>) -> Self {
        let pmf = odds.pmf().to_vec();
        Self { label, yes_no, mean: odds.mean(), sd: odds.sd(), pmf, ..Self::default() }
    }

    pub(crate) fn sampled(label: String, yes_no: bool, tally: &Tally<i64>) -> Self {
        let interval =
            if yes_no { tally.share_interval(|x| *x == 1) } else { tally.mean_interval() };
        let shares = Self::exact(label, yes_no, &tally.distribution());
        Self { stderr: Some(tally.stderr()), interval: Some(interval), ..shares }
    }

    /// Each outcome with the chance of `at_least` that, or else of at most that.
    pub fn cumulative(&self, at_least: bool) -> Vec<(i64, f64)> {
        let (mut chances, mut sum) = (self.pmf.clone(), 0.0);
        let add = |(_, p): &mut (i64, f64)| {
            sum += *p;
            *p = sum.min(1.0);
        };
        if at_least {
            chances.iter_mut().rev().for_each(add)
        } else {
            chances.iter_mut().for_each(add)
        }
        chances
    }

    /// Its outcomes as a distribution, for quantiles and the like.
    pub fn distribution(&self) -> Distribution<i64> {
        self.pmf.iter().copied().collect()
    }
}

impl Die {
    fn new(sides: u32, face: u32, wave: u32, marks: Marks) -> Self {
        let Marks { success, failure, exploded, rerolled, discarded, .. } = marks;
        Self {
            sides,
            face,
            wave,
            value: None,
            merged: false,
            success,
            failure,
            exploded,
            rerolled,
            discarded,
        }
    }
}

impl From<&Face> for Die {
    fn from(die: &Face) -> Self {
        Self::new(die.sides, die.face, die.wave, die.marks)
    }
}

impl From<&RolledDie> for Die {
    fn from(die: &RolledDie) -> Self {
        // A die that was added into another is worth nothing more by itself.
        let worth = if die.merged { 0 } else { die.value };
        let value = (worth != i64::from(die.face)).then_some(worth);
        Self { value, merged: die.merged, ..Self::new(die.sides, die.face, die.wave, die.marks) }
    }
}
