use std::ops::ControlFlow;

use dice_core::{Distribution, Enumerator, Simulation, Table, Tally};
use serde_json::Value;

use crate::{
    Error, Named, Rolled,
    data::{Tape, params},
    short::join,
    wording::Words,
};

/// A checked scenario of any kind, with its types erased.
pub(crate) trait Engine: Send + Sync {
    fn outline(&self) -> &Outline;

    /// Fills in all of a report but its sheet and seed.
    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error>;

    /// Each measure's distribution, in the outline's order.
    fn odds(&self, enumerator: Enumerator) -> Result<Vec<Distribution<i64>>, Error>;

    /// The odds as exact fractions, which only notation has.
    fn fractions(&self) -> Result<crate::Fractions, Error> {
        Err(Error::new("no-fractions", "fractions", params! {}))
    }

    /// Each measure's tally, in the outline's order.
    fn simulate(
        &self,
        plan: &Simulation,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Tally<i64>>, Error>;
}

/// What a scenario has to show before any die is rolled.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) values: Named<Value>,
    /// Keys of `working` templates, with their parameters.
    pub(crate) working: Vec<(&'static str, Tape)>,
    /// Each measure's name, and whether it is a yes or a no.
    pub(crate) measures: Vec<(String, bool)>,
}

impl Outline {
    pub(crate) fn add_measure(&mut self, [measure, whose]: [&str; 2], yes_no: bool) {
        let name = if whose.is_empty() { measure.into() } else { join(&[measure, ".", whose]) };
        self.measures.push((name, yes_no));
    }

    /// One that is absent is left out.
    pub(crate) fn add_value(&mut self, name: &str, value: Value) {
        if !value.is_null() {
            self.values.insert(name.into(), value);
        }
    }
}
