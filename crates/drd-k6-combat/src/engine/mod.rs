//! The one round that an attack, a declared round and a whole fight all play.
//!
//! Intents are declared together, items are contested, each clash of two fighters is a step, and
//! the round's end settles tasks, movement and all that runs out.

mod arena;
mod arms;
mod clash;
mod conditions;
mod declare;
mod holds;
mod items;
mod kit;
mod movement;
mod sheets;
mod spend;
mod state;
mod tasks;
mod upkeep;
mod wound;

use dice_core::{Chance, Flow, Foul, Who, Within};

pub(crate) use arena::{Arena, Prop};
pub(crate) use kit::Kit;
pub(crate) use state::Phase;
pub use state::{State, Status};

use crate::{Error, Event, Intent, Spending};

impl Arena {
    /// Plays one step. Returns `NextRound` before the first round and after each.
    #[inline]
    pub(crate) fn step(
        &self,
        state: &mut State,
        intent_of: impl Fn(Who, &State) -> Intent,
        spending: &impl Spending,
        chance: &mut impl Chance<Event>,
    ) -> Flow {
        let next = match state.phase {
            Phase::Start => Ok(Phase::Declare),
            Phase::Declare => self.declare(state, intent_of).map(|()| {
                self.contest_items(state, chance);
                self.next_clash(state)
            }),
            Phase::Clash(place) => {
                let who = self.order[usize::from(place)];
                let clashed = self.clash(who, state, spending, chance);
                clashed.map(|()| self.next_clash(state)).map_err(|error| in_fighter(error, who))
            }
            Phase::Settle => {
                self.settle(state, chance);
                Ok(self.work_a_poison(state, chance))
            }
            Phase::Poison => Ok(self.work_a_poison(state, chance)),
        };
        match next {
            Ok(phase) => {
                state.phase = phase;
                if phase == Phase::Declare { Flow::NextRound } else { Flow::Continue }
            }
            Err(error) => Flow::Foul(Foul::new(error)),
        }
    }

    /// Unless the table has given an order, whatever could stop an intent comes first.
    #[inline]
    fn next_clash(&self, state: &State) -> Phase {
        let mut next = Phase::Settle;
        for (place, who) in (0..).zip(&self.order) {
            let plan = &state.fighters[*who].plan;
            if plan.pending.is_empty() {
                continue;
            }
            if self.in_sequence || plan.intent.aims.iter().any(|aim| aim.can_stop()) {
                return Phase::Clash(place);
            }
            if next == Phase::Settle {
                next = Phase::Clash(place);
            }
        }
        next
    }
}

fn in_fighter(error: Error, who: Who) -> Error {
    error.within(format_args!("fighters.{}", who.0))
}
