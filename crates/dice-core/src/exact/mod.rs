//! The chance source that follows every branch.

mod graph;
mod paths;
mod spread;
mod subgame;
mod walk;

pub(crate) use graph::{Edge, Graph, Leads, Link, States, Steps};
pub(crate) use paths::Paths;
pub(crate) use spread::{Spread, Targets, spread};
pub(crate) use walk::Fork;

use crate::{Distribution, Game, GameError, distribution::push_gathering, halt, in_range, witness};

/// Whether a game's `forget`, its `merge` keys and its rolls' `pick` are relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hints {
    Taken,
    Ignored,
}

/// Works out exact odds, by running a game along every branch and merging equal states.
///
/// A branch too unlikely to matter is dropped, and its probability is reported as
/// [`Distribution::unresolved`]. The same game gives the same digits every time. One that is not
/// [trusted](Game::is_trusted) is also checked.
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

    /// Gives up past this many states. Time is bounded with them, at 16 branches a state.
    pub const fn budget(self, states: usize) -> Self {
        Self { budget: states, ..self }
    }

    /// Leaves at most this probability unresolved, from 1e-15 to 0.01.
    pub const fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The probability of each outcome of `game`.
    pub fn solve<G: Game + ?Sized>(&self, game: &G) -> Result<Distribution<G::Outcome>, GameError> {
        if game.is_trusted() {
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
        if game.is_trusted() {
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
        let mut states = States::new(game, hints);
        let Spread { endings, dropped } =
            halt::catch(|| self.endings(&mut states, game.max_rounds(), game.bulk()))?;
        for (state, rounds, p) in endings {
            count(game.outcome(&states.seen[state as usize], rounds), p);
        }
        Ok(dropped)
    }

    fn endings(
        &self,
        steps: &mut dyn Steps,
        max_rounds: u32,
        bulk: usize,
    ) -> Result<Spread, GameError> {
        let Self { budget, tolerance } = *self;
        in_range("tolerance", tolerance, 1e-15..=0.01)?;
        let (mut graph, mut memo) = (Graph::new(steps, budget, bulk), spread::Memo::new(budget));
        let mut unresolved = 1.0;
        // How many branches will be dropped is not known beforehand, so a first try may fall short.
        for floor in [tolerance * 2e-6, tolerance * 1e-9] {
            let found = spread(0, max_rounds, &mut |state, mass, _, into| {
                memo.follow(&mut graph, state, mass, floor, into)
            })?;
            if found.dropped <= tolerance {
                return Ok(found);
            }
            unresolved = found.dropped;
        }
        Err(GameError::Unresolved { unresolved, tolerance })
    }
}

impl Default for Enumerator {
    fn default() -> Self {
        Self::new()
    }
}
