//! Which of a side's decisions in a round make up its plan.

use super::Planned;
use crate::{Group, Who};

/// Each one's first decision, and any that follows it at once, as a shot follows a step.
pub(super) struct Plan<C> {
    pub(super) choices: Vec<Planned<C>>,
    pub(super) undecided: Group,
    /// So that a round without an end has one.
    looks_left: usize,
}

impl<C> Plan<C> {
    pub(super) fn of(side: Group) -> Self {
        Self { choices: Vec::new(), undecided: side, looks_left: 4 * side.len() }
    }

    /// Whether to look at a further decision, which comes `at_once` or after dice.
    pub(super) fn goes_on(&self, at_once: bool) -> bool {
        self.looks_left > 0 && (at_once || !self.undecided.is_empty())
    }

    /// Whether this decision belongs in it.
    pub(super) fn takes(&mut self, who: Who, at_once: bool) -> bool {
        self.looks_left -= 1;
        self.undecided.remove(who)
            || (at_once && self.choices.last().is_some_and(|last| last.who == who))
    }
}
