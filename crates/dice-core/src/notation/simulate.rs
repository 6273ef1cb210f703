use std::ops::ControlFlow;

use super::{Error, Expr, Limits, Problem, exact::MAX_OUTCOMES, roller::Roller};
use crate::{Simulation, Table, Tally, sample::Counter};

impl Expr {
    /// Rolls it `trials` times, die by die.
    ///
    /// ```
    /// let tally = "4d6xkh3".parse::<dice_core::notation::Expr>()?.simulate(10_000, 1)?;
    /// assert!(tally.mean() > 12.5);
    /// # Ok::<(), dice_core::notation::Error>(())
    /// ```
    pub fn simulate(&self, trials: u64, seed: u64) -> Result<Tally<i64>, Error> {
        self.simulate_with(&Simulation::new(trials, seed), Limits::new(), &|_| {
            ControlFlow::Continue(())
        })
    }

    /// Runs a plan, as [`Simulation::run_with`] does for a game.
    pub fn simulate_with(
        &self,
        plan: &Simulation,
        limits: Limits,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Tally<i64>, Error> {
        plan.check().map_err(|error| Error::new(self.span, Problem::OutOfRange(error.problem)))?;
        let bounded = |tally: &Tally<i64>| match tally.counts().len() > MAX_OUTCOMES {
            true => Err(Error::new(self.span, Problem::TooManyOutcomes { limit: MAX_OUTCOMES })),
            false => Ok(()),
        };
        let cost = self.roll_as_far_as_possible(&mut Table::seeded(0), limits).0.dice().len();
        let cost = cost + self.all_parts().count();
        let tally = plan.share_out(watch, |batches| {
            let mut tally = Tally::new();
            batches.each(cost as u64, &mut |generator, trials| {
                let mut table = Table::new(generator);
                let mut roller = Roller::new(&mut table, limits);
                for _ in 0..trials {
                    roller.clear();
                    tally.count(roller.value(self, None)?, 1);
                }
                bounded(&tally)
            })?;
            Ok(tally)
        })?;
        bounded(&tally).map(|()| tally)
    }
}
