//! What an adviser says.

use std::fmt;

use super::Policy;
use crate::{Playable, Who, table::Record};

/// The best play in the game `G`.
#[non_exhaustive]
pub struct Advice<G: Playable> {
    /// The chance to win under the advice, or the mean of another goal. If it is simulated, this is what
    /// the `plan` is worth as far as the first die, with the tactics everywhere else.
    pub value: f64,
    /// The same if everybody follows his tactic.
    pub tactic: f64,
    /// How these were found, and how sure they are.
    pub method: Method,
    /// The side's next decision; where dice come before it, the likeliest. `None` if it has none.
    pub next: Option<Upcoming<G::Event, G::Choice>>,
    /// What each of the side should do in the round of that decision, from it on. Where dice come
    /// between two of them, they are taken to fall in the likeliest way.
    pub plan: Vec<Planned<G::Choice>>,
    /// Where the best play differs from the tactic, most valuable first: at most 64, and only from
    /// an exact answer.
    pub departures: Vec<Departure<G::State, G::Choice>>,
    /// The best play itself, from an exact answer.
    pub policy: Option<Policy<G::State>>,
}

/// How an [`Advice`] was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// By backward induction.
    #[non_exhaustive]
    Exact {
        /// The true chances are at most this much above those given.
        unresolved: f64,
    },
    /// By playing the options of one round out, with everybody following his tactic after it.
    #[non_exhaustive]
    Simulated {
        /// A 95 % interval for the value, from trials that had no part in picking the option.
        interval: (f64, f64),
        /// All the trials played.
        trials: u64,
        /// Whether they were ended early.
        is_partial: bool,
    },
}

/// A decision that is still to come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Upcoming<E, C> {
    /// Who decides.
    pub who: Who,
    /// In which round.
    pub round: u32,
    /// The chance that the side's next decision is this one.
    pub probability: f64,
    /// One way to get there.
    pub way: Record<E>,
    /// Its options, best first.
    pub options: Vec<Rated<C>>,
    /// How many more there are, for which the trials were too few.
    pub untried: usize,
}

/// One choice in a plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planned<C> {
    /// Who makes it.
    pub who: Who,
    /// What he does.
    pub choice: C,
    /// Whether his tactic does the same.
    pub is_tactic: bool,
}

/// An option, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated<C> {
    /// The option.
    pub choice: C,
    /// The chance to win after it.
    pub value: f64,
    /// A 95 % interval for that, if it is simulated.
    pub interval: Option<(f64, f64)>,
    /// Whether it is the tactic's.
    pub is_tactic: bool,
    /// Whether no other option has been shown to be better.
    pub may_be_best: bool,
}

/// A situation in which the tactic does not do the best thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Departure<S, C> {
    /// Who decides.
    pub who: Who,
    /// The state as that step begins, less what has been [forgotten](crate::tuning::Tuning::forget_for_advice).
    pub state: S,
    /// What his tactic does.
    pub tactic: C,
    /// The best choice, and his likeliest next ones, up to the first that is the tactic's.
    pub plan: Vec<C>,
    /// How much of the chance to win the tactic loses here: what it loses each time, by how often
    /// it gets here.
    pub worth: f64,
}

impl<G: Playable> fmt::Debug for Advice<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, tactic, method, .. } = self;
        let mut debug = f.debug_struct("Advice");
        debug.field("value", value).field("tactic", tactic).field("method", method);
        debug.finish_non_exhaustive()
    }
}
