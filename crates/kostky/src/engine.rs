//! What it takes to register something that is no [`Game`](dice_core::Game), as dice notation is none.

use std::{ops::ControlFlow, sync::Arc};

use dice_core::{Distribution, Enumerator, Simulation, Table, Tally};
use serde_json::{Value, json};

use crate::{
    error::Error,
    report::{Finding, Fractions, Itinerary, Named, Odds, Rolled},
    wording::Words,
};
pub use crate::{questions::Answers, story::Teller};

/// Told how many more trials are done, from any thread. Breaking stops the simulation early.
pub type Watch<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

/// A checked scenario of any kind, with its types erased.
///
/// A [`Plan`](crate::Plan) is the engine of any [`Game`](dice_core::Game). Write one yourself only
/// for what is no game, as dice notation is none.
pub trait Engine: Send + Sync {
    /// What it has to show before any die is rolled.
    fn outline(&self) -> &Outline;

    /// The same scenario with further measures, which make odds and simulations dearer, and so wait until
    /// one of them is asked for. It rolls in this one's place. It may have another such engine in turn: the
    /// first that has all the measures wanted is taken.
    fn in_detail(&self) -> Option<&dyn Engine> {
        None
    }

    /// Resolves it once. A [`Teller`] gives the report, which then needs its
    /// measures in the outline's order, and any state. With `partial`, too few faces are no error.
    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error>;

    /// Each measure's distribution, in the outline's order.
    fn odds(&self, enumerator: Enumerator, words: Words) -> Result<Vec<Distribution<i64>>, Error>;

    /// The odds as exact fractions, if it has them.
    fn fractions(&self) -> Result<Fractions, Error> {
        Err(Error::new("no-fractions", "fractions", json!({})))
    }

    /// Each measure's tally, in the outline's order.
    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Vec<Tally<i64>>, Error>;

    /// Each measure in one trial on the dice of this seed, in the outline's order; `None` if it does not count.
    fn trial(&self, seed: u64, words: Words) -> Result<Option<Vec<i64>>, Error> {
        Ok(Some(
            self.roll(&mut Table::seeded(seed), false, words)?.measures.into_values().collect(),
        ))
    }

    /// The few lines that a person came for, if it has any.
    fn verdict(&self, _evidence: &Evidence<'_>) -> Result<Vec<Finding>, Error> {
        Ok(Vec::new())
    }

    /// How one play has ended, in a sentence.
    fn ending(&self, _measures: &Named<i64>, _words: Words) -> Option<String> {
        None
    }

    /// Adds every way in which it can end to `answers`, and gives what stays unresolved. Questions
    /// need that, so an engine of more than one measure must write this and the next.
    fn weigh_plays(
        &self,
        enumerator: Enumerator,
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<f64, Error> {
        let odds = only_one(self.odds(enumerator, words)?)?;
        odds.pmf().iter().for_each(|(value, p)| answers.add(&|_| *value, *p));
        Ok(odds.unresolved())
    }

    /// Adds every trial to `answers`.
    fn count_plays(
        &self,
        (simulation, watch): (&Simulation, Watch<'_>),
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<(), Error> {
        for (value, times) in only_one(self.simulate(simulation, watch, words)?)?.counts() {
            answers.add(&|_| *value, times as f64);
        }
        Ok(())
    }
}

/// What a [verdict](crate::Plan::verdict) goes by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence<'a> {
    /// The odds of its usual measures.
    pub odds: &'a Odds,
    /// The words to give it in.
    pub words: Words,
    /// A brief simulation, for what those odds do not tell. There is none where a `given` would not hold for it.
    pub simulation: Option<Simulation>,
}

/// An engine, or the one that is so many steps [in detail](Engine::in_detail) from it.
#[derive(Clone)]
pub(crate) struct Level {
    pub(crate) root: Arc<dyn Engine>,
    pub(crate) depth: usize,
}

impl Level {
    pub(crate) fn each(root: &Arc<dyn Engine>) -> Vec<Self> {
        let engines = std::iter::successors(Some(&**root), |it| it.in_detail());
        (0..engines.count()).map(|depth| Self { root: Arc::clone(root), depth }).collect()
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        (0..self.depth).fold(&*self.root, |engine, _| engine.in_detail().unwrap_or(engine))
    }
}

fn only_one<T>(measures: Vec<T>) -> Result<T, Error> {
    let only = <[T; 1]>::try_from(measures).map(|[only]| only);
    only.map_err(|_| Error::new("no-questions", "ask", json!({})))
}

/// What a scenario has to show before any die is rolled.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Numbers and texts, by name.
    pub values: Named<Value>,
    /// Keys in the `working` section of the game's words, with their parameters.
    pub working: Vec<(&'static str, Value)>,
    /// What the scenario leaves to the rules' tactics, in the same form as the working.
    pub assumed: Vec<(&'static str, Value)>,
    /// What is legal but hardly meant. Each is worded as an error is.
    pub warnings: Vec<Error>,
    /// Each measure's name, and whether it is a yes or a no.
    pub measures: Vec<(String, bool)>,
    /// A scenario's `given`. Its own odds or tally then follow those of the measures.
    pub(crate) condition: Option<String>,
    /// The names of its `ask`.
    pub(crate) questions: Vec<String>,
    /// Whether it only serves questions and measures that are named, and the next in detail is the usual one.
    pub(crate) is_brief: bool,
    /// Its encounters, if it is a day.
    pub(crate) day: Option<Itinerary>,
}
