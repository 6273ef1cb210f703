//! The chance source that follows every branch.

mod choosers;
mod graph;
mod growth;
mod memory;
mod paths;
mod spread;
mod subgame;
mod walk;

pub(crate) use choosers::{Choosers, Met};
pub(crate) use graph::{Edge, FROM_THE_START, Graph, Leads, Link, States, Steps};
use growth::Growth;
pub(crate) use memory::Memory;
pub(crate) use paths::Paths;
pub(crate) use spread::{Spread, Targets, spread};
pub(crate) use walk::Fork;

use crate::{
    Distribution, Game, GameError, distribution::push_gathering, halt, in_range, tuning::Hints,
    witness,
};

/// Works out exact odds, by running a game along every branch and merging equal states.
///
/// A branch too unlikely to matter is dropped, and its probability is reported as
/// [`Distribution::unresolved`]. The same game gives the same digits every time. One that is not
/// [trusted](crate::tuning::Tuning::trusted) is also checked.
///
/// ```
/// use dice_core::{Enumerator, Extended, GameError, Pool};
///
/// let research = Extended::new(Pool::d10(4), 20)?;
/// let odds = Enumerator::new().tolerance(1e-14).solve(&research)?;
/// assert!(odds.unresolved() <= 1e-14);
///
/// let refused = Enumerator::new().budget(10).solve(&research);
/// assert!(matches!(refused, Err(GameError::OverBudget { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Enumerator {
    budget: usize,
    tolerance: f64,
}

impl Enumerator {
    /// The default budget of states.
    pub const BUDGET: usize = 2_000_000;
    /// The default for the probability that may stay unresolved.
    pub const TOLERANCE: f64 = 1e-10;

    /// An enumerator with the default budget and tolerance.
    pub const fn new() -> Self {
        Self { budget: Self::BUDGET, tolerance: Self::TOLERANCE }
    }

    /// Gives up past this many states. Time and memory are bounded with them, at 16 branches and
    /// 700 bytes a state.
    pub const fn budget(self, states: usize) -> Self {
        Self { budget: states, ..self }
    }

    /// Leaves at most this probability unresolved, from 1e-15 to 0.01. The more, the fewer states.
    pub const fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The probability that it may leave unresolved.
    pub const fn tolerated(&self) -> f64 {
        self.tolerance
    }

    /// The probability of each outcome of `game`.
    pub fn solve<G: Game + ?Sized>(&self, game: &G) -> Result<Distribution<G::Outcome>, GameError> {
        if game.tuning().is_trusted {
            return self.distribution(game, Hints::Taken);
        }
        witness::check_repeatable(game)?;
        // These come first, since a game that never ends is then met without keeping its states.
        let mut plain = witness::testimony(game, 2_000)?;
        let odds = match self.without_hints(game)? {
            Some(odds) => odds,
            None => {
                let odds = self.distribution(game, Hints::Taken)?;
                plain = witness::testimony(game, 100_000)?;
                odds
            }
        };
        witness::confirm(&plain, &odds, true).map(|()| odds)
    }

    /// Tells `count` of each way in which `game` can end, with its probability, and returns what
    /// stays unresolved. An outcome may come more than once.
    ///
    /// ```
    /// use dice_core::{Enumerator, Extended, Pool};
    ///
    /// let (research, mut quick) = (Extended::new(Pool::d10(1), 1)?, 0.0);
    /// Enumerator::new().solve_with(&research, &mut |end, p| {
    ///     quick += if end.rolls == 1 { p } else { 0.0 };
    /// })?;
    /// assert!((quick - 0.3).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with<G: Game + ?Sized>(
        &self,
        game: &G,
        count: &mut dyn FnMut(G::Outcome, f64),
    ) -> Result<f64, GameError> {
        if game.tuning().is_trusted {
            return self.each_ending(game, Hints::Taken, count);
        }
        let odds = self.solve(game)?;
        odds.pmf().iter().for_each(|(outcome, p)| count(outcome.clone(), *p));
        Ok(odds.unresolved())
    }

    /// The odds with no hint taken, if a tenth of the budget is enough for that.
    pub(crate) fn without_hints<G: Game + ?Sized>(
        &self,
        game: &G,
    ) -> Result<Option<Distribution<G::Outcome>>, GameError> {
        use GameError::{Endless, OverBudget, Unresolved};
        match self.budget(self.budget / 10).distribution(game, Hints::Ignored) {
            Err(OverBudget { .. } | Unresolved { .. } | Endless) => Ok(None),
            solved => solved.map(Some),
        }
    }

    /// The odds, without any check of the game.
    pub(crate) fn distribution<G: Game + ?Sized>(
        &self,
        game: &G,
        hints: Hints,
    ) -> Result<Distribution<G::Outcome>, GameError> {
        let mut outcomes = Vec::new();
        let mut count = |outcome, p| push_gathering(&mut outcomes, outcome, p);
        let unresolved = self.each_ending(game, hints, &mut count)?;
        Ok(Distribution::gathered(outcomes).with_unresolved(unresolved))
    }

    fn each_ending<G: Game + ?Sized>(
        &self,
        game: &G,
        hints: Hints,
        count: &mut dyn FnMut(G::Outcome, f64),
    ) -> Result<f64, GameError> {
        if hints == Hints::Taken
            && let Some(solved) = game.solve_by_scenes(self, count)
        {
            return solved;
        }
        let (states, Spread { endings, dropped }) = self.follow(game, hints, Vec::new())?;
        for (state, rounds, p) in endings {
            count(game.outcome(&states[state as usize], rounds), p);
        }
        Ok(dropped)
    }

    /// Every state, and the endings with all their rounds. Without `starts` it is from the game's own.
    pub(crate) fn follow<G: Game + ?Sized>(
        &self,
        game: &G,
        hints: Hints,
        starts: Vec<(G::State, f64)>,
    ) -> Result<(Vec<G::State>, Spread), GameError> {
        let (mut states, (begun, more)) = (States::new(game, hints), game.rounds().at_start()?);
        states.starts = starts;
        let tuning = game.tuning();
        let mut found =
            halt::catch(|| self.endings(&mut states, more, tuning.bulk, tuning.keeps_growing))?;
        found.endings.iter_mut().for_each(|(_, rounds, _)| *rounds += begun);
        Ok((states.seen, found))
    }

    fn endings(
        &self,
        steps: &mut dyn Steps,
        max_rounds: u32,
        bulk: usize,
        keeps_growing: bool,
    ) -> Result<Spread, GameError> {
        let Self { budget, tolerance } = *self;
        in_range("tolerance", tolerance, 1e-15..=0.01)?;
        let (mut graph, mut memo) = (Graph::new(steps, budget, bulk), spread::Memo::new(budget));
        let starts = graph.starts()?;
        // A smaller budget than the default is soon spent anyway.
        let mut growth =
            (keeps_growing && budget >= Self::BUDGET).then(|| Growth::within(budget, max_rounds));
        let mut follow_down_to = |floor, mut growth: Option<&mut Growth>| {
            let found = spread(&starts, max_rounds, &mut |state, mass, round, into| {
                if growth.as_mut().is_some_and(|growth| growth.is_hopeless(round, graph.spent())) {
                    return Err(GameError::OverBudget { budget });
                }
                memo.follow(&mut graph, state, mass, floor, into)
            });
            found.map(|found| (found, graph.spent()))
        };
        // How much will be dropped is not known beforehand, so a try may fall short.
        let (is_rough, finest) = (tolerance > Self::TOLERANCE, tolerance * 1e-9);
        let (mut floor, mut before) = (tolerance * if is_rough { 1e-2 } else { 1e-5 }, None);
        loop {
            let (found, states) =
                follow_down_to(floor, growth.as_mut().filter(|_| !is_rough && before.is_none()))?;
            let unresolved = found.dropped;
            if unresolved <= tolerance {
                return Ok(found);
            } else if floor <= finest {
                return Err(GameError::Unresolved { unresolved, tolerance });
            } else if let (Some(growth), Some(before)) = (&growth, before)
                && growth.is_out_of_reach([before, (states, unresolved)], tolerance)
            {
                return Err(GameError::OverBudget { budget });
            }
            // A rough answer is approached in steps, since each finer one costs many more states.
            let step = (0.8 * libm::pow(tolerance / unresolved, 1.1)).clamp(0.1, 0.6);
            (floor, before) = (
                if is_rough { finest.max(floor * step) } else { finest },
                Some((states, unresolved)),
            );
        }
    }
}

impl Default for Enumerator {
    fn default() -> Self {
        Self::new()
    }
}
