//! The one round that an attack, a declared round and a whole fight all play.
//!
//! Intents are declared together, items are contested, each clash of two fighters is a step, and
//! the round's end settles tasks, movement and all that runs out.

mod arena;
mod arms;
mod clash;
mod conditions;
mod declare;
mod items;
mod kit;
mod movement;
mod sheets;
mod spend;
mod state;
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
                self.next_clash(state, 0)
            }),
            Phase::Clash(place) => {
                let who = self.order[usize::from(place)];
                let clashed = self.clash(who, state, spending, chance);
                clashed
                    .map(|()| self.next_clash(state, place))
                    .map_err(|error| in_fighter(error, who))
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

    #[inline]
    fn next_clash(&self, state: &State, from: u8) -> Phase {
        let mut places = (from..).zip(&self.order[usize::from(from)..]);
        let waiting = places.find(|(_, who)| !state.fighters[**who].plan.pending.is_empty());
        waiting.map_or(Phase::Settle, |(place, _)| Phase::Clash(place))
    }
}

fn in_fighter(error: Error, who: Who) -> Error {
    error.within(format_args!("fighters.{}", who.0))
}
