//! What one fighter does to another that lasts: how it takes hold, and how it ends.

use dice_core::Who;

use super::{State, state::Condition};
use crate::{Intent, Lasts, Movement, Restriction};

impl State {
    /// Lays a condition on somebody. It waits, so that both halves of a tie meet the same state.
    pub(super) fn impose(&mut self, condition: Condition) {
        let condition = Condition { waiting: true, ..condition };
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
    }

    /// Puts in force what waits on him. What he was under already is not listed twice.
    #[inline]
    pub(super) fn enforce(&mut self, who: Who) {
        while let Some(at) = self.conditions.iter().position(|c| c.on == who && c.waiting) {
            self.conditions[at].waiting = false;
            if self.conditions[..at].contains(&self.conditions[at]) {
                self.conditions.remove(at);
            }
        }
    }

    /// A block stops him from the moment that it is bought, as that is all that it is for.
    #[inline]
    pub(super) fn is_blocked(&self, who: Who) -> bool {
        self.conditions.iter().any(|c| c.on == who && c.restricts == Some(Restriction::Blocked))
    }

    /// Ends the holds of `by` on him, or only those of one restriction. One taken just now stays.
    pub(super) fn break_holds(&mut self, on: Who, by: Who, only: Option<Restriction>) {
        self.conditions.retain(|c| {
            let is_his = c.on == on && c.by == Some(by.0.into()) && !c.waiting;
            !(is_his && (only.is_none() || only == c.restricts))
        });
    }

    /// A hold ends when the holder turns to somebody else, leaves, or is out.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        let fighters = &self.fighters;
        self.conditions.retain(|condition| {
            let holder = condition.by.and_then(|by| fighters.get(usize::from(by)));
            holder.filter(|_| condition.lasts == Lasts::Held).is_none_or(|holder| {
                let is_there = !holder.status.is_out() && !holder.status.escaped;
                is_there && stays_with(&holder.plan.intent, condition.on)
            })
        });
    }
}

fn stays_with(intent: &Intent, held: Who) -> bool {
    let attacks_no_other = intent.targets.is_empty() || intent.targets.contains(held);
    let finishes_no_other = intent.victim().is_none_or(|victim| victim == held);
    let stays = intent.movement == Movement::Stay || intent.movement == Movement::Approach(held);
    attacks_no_other && finishes_no_other && stays
}
