//! The best play: solved exactly where the states are few enough, and else tried out.

pub(crate) mod check;

mod explore;
mod follower;
mod model;
mod outlook;
mod plan;
mod policy;
mod probe;
mod race;
mod report;
mod rollouts;

use std::ops::ControlFlow;

pub use policy::{Advised, Policy};
pub use report::{Advice, Departure, Method, Planned, Rated, Upcoming};

use crate::{
    Enumerator, GameError, Group, Playable, exact::Choosers, halt, in_range, play::Snapshot,
    tuning::Hints, witness,
};

/// Finds the play that gives one side the best chance to win, or the most of another goal.
/// Everything is seen by all.
///
/// [`Playable`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Adviser {
    side: Group,
    against_best: bool,
    only: Vec<String>,
    budget: Option<usize>,
    tolerance: f64,
    trials: Option<u64>,
    seed: u64,
}

/// What an ending is worth, given its state and the rounds begun.
type Score<'a, S> = &'a dyn Fn(&S, u32) -> i64;

/// Told how many more trials are done. Breaking ends the trials early.
type Watch<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

impl Adviser {
    /// The default budget of states. With it, an answer takes about two seconds and 300 MB at most.
    /// Advice [against the best](Self::against_best) gets four times as many.
    pub const BUDGET: usize = 400_000;

    /// An adviser for those in `side`. Everybody else follows his tactic.
    pub const fn new(side: Group) -> Self {
        let (budget, tolerance) = (None, Enumerator::TOLERANCE);
        Self {
            side,
            against_best: false,
            only: Vec::new(),
            budget,
            tolerance,
            trials: None,
            seed: 0,
        }
    }

    /// Sets whether the [opponents](Playable::opponents) do all they can to keep the side from
    /// winning. Where several decide at the same time, they decide first. Such advice is exact, or refused.
    pub fn against_best(self, against_best: bool) -> Self {
        Self { against_best, ..self }
    }

    /// Narrows everybody's options to [these kinds](crate::Decision::is_among). One who has no
    /// such option follows his tactic.
    pub fn only(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { only: kinds.into_iter().map(Into::into).collect(), ..self }
    }

    /// Gives up on an exact answer past this many states, or once it is plain that it will come to that.
    /// A simulated one gets trials in proportion.
    pub fn budget(self, states: usize) -> Self {
        Self { budget: Some(states), ..self }
    }

    /// Leaves at most this probability unresolved, from 1e-13 to 0.01. A game without a limit of
    /// rounds is iterated until its value is known so closely.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets the most trials of a simulated answer, from 1,000 to 100,000,000, in place of what the budget
    /// buys; and their seed.
    pub fn simulating(self, trials: impl Into<Option<u64>>, seed: u64) -> Self {
        Self { trials: trials.into(), seed, ..self }
    }

    /// The best play from the start: exact if the budget allows, and else simulated.
    pub fn advise<G>(&self, game: &G) -> Result<Advice<G>, GameError>
    where
        G: Playable<State: Send + Sync> + Sync,
    {
        self.advise_from(game, &Snapshot::start_of(game), &|_| ControlFlow::Continue(()))
    }

    /// The same from where a [`Play`](crate::Play) stands. `watch` is told of any trials as they are
    /// done, and may end them early.
    pub fn advise_from<G>(
        &self,
        game: &G,
        here: &Snapshot<G::State>,
        watch: Watch<'_>,
    ) -> Result<Advice<G>, GameError>
    where
        G: Playable<State: Send + Sync> + Sync,
    {
        self.seek(game, here, &self.winning(game), watch)
    }

    /// The same for another `goal` than winning: the play under which its mean is greatest.
    pub fn pursue<G>(
        &self,
        game: &G,
        here: &Snapshot<G::State>,
        goal: impl Fn(&G::Outcome) -> i64 + Sync,
        watch: Watch<'_>,
    ) -> Result<Advice<G>, GameError>
    where
        G: Playable<State: Send + Sync> + Sync,
    {
        self.seek(game, here, &|end, rounds| goal(&game.outcome(end, rounds)), watch)
    }

    /// Against the best there are no trials to fall back on, so the exact answer may take longer.
    fn states(&self) -> usize {
        self.budget.unwrap_or(if self.against_best { 4 * Self::BUDGET } else { Self::BUDGET })
    }

    fn winning<G: Playable>(&self, game: &G) -> impl Fn(&G::State, u32) -> i64 {
        |end, _| game.has_won(self.side, end).into()
    }

    fn seek<G>(
        &self,
        game: &G,
        here: &Snapshot<G::State>,
        score: &(dyn Fn(&G::State, u32) -> i64 + Sync),
        watch: Watch<'_>,
    ) -> Result<Advice<G>, GameError>
    where
        G: Playable<State: Send + Sync> + Sync,
    {
        in_range("trials", self.trials.unwrap_or(1000) as f64, 1e3..=1e8)?;
        match self.solve_as(game, here, score, game.tuning().hints()) {
            // Trials under the tactics would answer another question than that of the best opponent.
            Err(GameError::OverBudget { .. } | GameError::Unresolved { .. })
                if !self.against_best =>
            {
                halt::catch(|| rollouts::try_out(self, game, here, score, watch))
            }
            solved => solved,
        }
    }

    /// The exact answer, or why there is none.
    pub fn solve<G: Playable>(
        &self,
        game: &G,
        here: &Snapshot<G::State>,
    ) -> Result<Advice<G>, GameError> {
        self.solve_as(game, here, &self.winning(game), game.tuning().hints())
    }

    fn solve_as<G: Playable>(
        &self,
        game: &G,
        here: &Snapshot<G::State>,
        score: Score<'_, G::State>,
        hints: Hints,
    ) -> Result<Advice<G>, GameError> {
        in_range("tolerance", self.tolerance, 1e-13..=0.01)?;
        game.rounds().at_start()?;
        if hints == Hints::Ignored {
            witness::check_repeatable(&here.resume(game))?;
        }
        let opponents = if self.against_best { game.opponents(self.side) } else { Group::EMPTY };
        halt::catch(|| outlook::solve(self, self.choosers(opponents), game, here, score, hints))
    }

    fn choosers(&self, opponents: Group) -> Choosers {
        Choosers { side: self.side, opponents: opponents - self.side, only: self.only.clone() }
    }
}
