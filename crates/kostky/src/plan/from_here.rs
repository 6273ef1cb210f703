use std::fmt;

use dice_core::{Distribution, Enumerator, Game, Simulation, Standpoint, Table, Tally};

use super::{Plan, count_plays, sample, solve, weigh_plays};
use crate::{
    engine::{Engine, Outline, Watch},
    error::Error,
    questions::Answers,
    report::Rolled,
    story::Teller,
    wording::Words,
};

/// A [`Plan`] for the rest of a play, from [`Plan::from_here`].
pub struct PlanFromHere<G: Game> {
    plan: Plan<G>,
    here: Standpoint<G::State>,
}

impl<G: Game> Plan<G> {
    /// The same measures, from where a play of its game stands. It has no use for passes.
    pub fn from_here(self, here: Standpoint<G::State>) -> PlanFromHere<G> {
        PlanFromHere { plan: self, here }
    }
}

impl<G: Game<State: Send + Sync> + Send + Sync> Engine for PlanFromHere<G> {
    fn outline(&self) -> &Outline {
        &self.plan.outline
    }

    fn in_detail(&self) -> Option<&dyn Engine> {
        self.plan.in_detail.as_deref()
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let Self { plan, here } = self;
        let mut teller = Teller::new(words, (plan.names)(&plan.game));
        teller.rounds_before = here.round();
        let onward = here.onward(&plan.game);
        plan.tell(table.play(&onward), &onward.start().state, |now| &now.state, partial, teller)
    }

    fn odds(&self, enumerator: Enumerator, words: Words) -> Result<Vec<Distribution<i64>>, Error> {
        solve(&self.here.onward(&self.plan.game), &self.plan.measures, enumerator, words)
    }

    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Vec<Tally<i64>>, Error> {
        sample(&self.here.onward(&self.plan.game), &self.plan.measures, (simulation, watch), words)
    }

    fn weigh_plays(
        &self,
        enumerator: Enumerator,
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<f64, Error> {
        weigh_plays(
            (&self.here.onward(&self.plan.game), &self.plan.measures),
            enumerator,
            answers,
            words,
        )
    }

    fn count_plays(
        &self,
        how: (&Simulation, Watch<'_>),
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<(), Error> {
        count_plays((&self.here.onward(&self.plan.game), &self.plan.measures), how, answers, words)
    }
}

impl<G: Game> fmt::Debug for PlanFromHere<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanFromHere").field("plan", &self.plan).finish_non_exhaustive()
    }
}
