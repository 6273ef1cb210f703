//! The chance source that follows every branch.

mod graph;
mod paths;
mod spread;

use std::collections::BTreeMap;

pub(crate) use graph::{Edge, Expand, Graph, Leads, Link};
pub(crate) use spread::{Frontier, Targets, spread};

use crate::{Distribution, Game, GameError, in_range};

/// Works out exact odds, by running a game along every branch and merging equal states.
///
/// A branch too unlikely to matter is dropped, and its probability is reported as
/// [`Distribution::unresolved`]. The same game gives the same digits every time.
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

    /// Gives up past this many states. Time is bounded with them, at 32 branches a state.
    pub const fn budget(self, states: usize) -> Self {
        Self { budget: states, ..self }
    }

    /// Leaves at most this probability unresolved, from 1e-15 to 0.01.
    pub const fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The probability of each outcome of `game`.
    pub fn solve<G: Game + ?Sized>(&self, game: &G) -> Result<Distribution<G::Outcome>, GameError> {
        let Self { budget, tolerance } = *self;
        in_range("tolerance", tolerance, 1e-15..=0.01)?;
        let mut graph = Graph::new(game, budget);
        let mut memo = spread::Memo::new(budget);
        let mut unresolved = 1.0;
        // How many branches will be dropped is not known beforehand, so a first try may fall short.
        for floor in [tolerance * 1e-6, tolerance * 1e-9] {
            let mut outcomes = BTreeMap::new();
            let mut reach = |graph: &Graph<'_, G>, ended: &mut Frontier, rounds: u32| {
                for (state, mass) in ended.drain() {
                    *outcomes.entry(game.outcome(graph.state(state), rounds)).or_insert(0.0) +=
                        mass;
                }
            };
            let follow = |graph: &mut Graph<'_, G>, state, mass, into: &mut Targets| {
                memo.follow(graph, state, mass, floor, into)
            };
            unresolved = spread(&mut graph, game.max_rounds(), follow, &mut reach)?;
            if unresolved <= tolerance {
                return Ok(Distribution::from_iter(outcomes).with_unresolved(unresolved));
            }
        }
        Err(GameError::Unresolved { unresolved, tolerance })
    }
}

impl Default for Enumerator {
    fn default() -> Self {
        Self::new()
    }
}
