use dice_core::{Distribution, Enumerator, Game, Simulation, Table, Tally, play::Snapshot};

use super::{Plan, count_plays, sample, solve, trial, weigh_plays};
use crate::{
    engine::{Engine, Outline, Watch},
    error::Error,
    questions::Answers,
    report::{Named, Rolled},
    story::Teller,
    wording::Words,
};

/// A [`Plan`] for the rest of a play.
pub(crate) struct ResumedPlan<G: Game> {
    plan: Plan<G>,
    here: Snapshot<G::State>,
    in_detail: Option<Box<Self>>,
}

impl<G: Game> Plan<G> {
    /// The same measures, from where a play of its game stands. It has no use for passes.
    pub(crate) fn resume(mut self, here: Snapshot<G::State>) -> ResumedPlan<G> {
        let in_detail = self.in_detail.take().map(|plan| Box::new(plan.resume(here.clone())));
        let here = if self.has_aftermath { here.with_aftermath() } else { here };
        ResumedPlan { plan: self, here, in_detail }
    }
}

impl<G: Game<State: Send + Sync> + Send + Sync> Engine for ResumedPlan<G> {
    fn outline(&self) -> &Outline {
        &self.plan.outline
    }

    fn in_detail(&self) -> Option<&dyn Engine> {
        self.in_detail.as_deref().map(|plan| plan as _)
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let Self { plan, here, .. } = self;
        let mut teller = Teller::new(words, (plan.names)(&plan.game));
        teller.rounds_before = here.round();
        let resumed = here.resume(&plan.game);
        plan.tell(table.play(&resumed), &resumed.start().state, |now| &now.state, partial, teller)
    }

    fn odds(&self, enumerator: Enumerator, words: Words) -> Result<Vec<Distribution<i64>>, Error> {
        solve(&self.here.resume(&self.plan.game), &self.plan.measures, enumerator, words)
    }

    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Vec<Tally<i64>>, Error> {
        sample(&self.here.resume(&self.plan.game), &self.plan.measures, (simulation, watch), words)
    }

    fn trial(&self, seed: u64, words: Words) -> Result<Option<Vec<i64>>, Error> {
        trial(&self.here.resume(&self.plan.game), &self.plan.measures, seed, words)
    }

    fn ending(&self, measures: &Named<i64>, words: Words) -> Option<String> {
        Engine::ending(&self.plan, measures, words)
    }

    fn weigh_plays(
        &self,
        enumerator: Enumerator,
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<f64, Error> {
        weigh_plays(
            (&self.here.resume(&self.plan.game), &self.plan.measures),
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
        count_plays((&self.here.resume(&self.plan.game), &self.plan.measures), how, answers, words)
    }
}
