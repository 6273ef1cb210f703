//! Picking things up, which takes no roll unless two reach for the same one.

use dice_core::{Chance, Group, Who};

use super::{Arena, State, state::Claim};
use crate::{Effect, Event, Means, Restriction};

impl Arena {
    /// Of those who reach for one item the highest roll takes it, and in a tie they all have hold.
    #[inline]
    pub(super) fn contest_items(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        for first in state.everybody() {
            let Some(item) = state.fighters[first].plan.intent.item() else { continue };
            let reaches = |who: &Who| state.fighters[*who].plan.intent.item() == Some(item);
            let rivals: Group = state.everybody().filter(reaches).collect();
            if rivals.first() != Some(first) {
                continue;
            }
            if rivals.len() == 1 {
                let holds_on = !((state.holders(item) & state.standing()) - rivals).is_empty();
                state.fighters[first].plan.claim =
                    if holds_on { Claim::Shared } else { Claim::Sole };
                continue;
            }
            let (mut best, mut leaders) = (i32::MIN, Group::EMPTY);
            for who in rivals.iter() {
                let intent = state.fighters[who].plan.intent;
                let total =
                    self.roll_for_success(who, &self.arms(state, who, &intent), state, chance);
                if total > best {
                    (best, leaders) = (total, Group::EMPTY);
                }
                if total == best {
                    leaders.insert(who);
                }
            }
            let prevents =
                |who: Who| state.fighters[who].plan.intent.aims.contains(&Effect::Prevent);
            let claim = match leaders.len() {
                1 => Claim::Sole,
                _ if leaders.iter().all(prevents) => Claim::Lost,
                _ => Claim::Shared,
            };
            for who in rivals.iter() {
                state.fighters[who].plan.claim =
                    if leaders.contains(who) { claim } else { Claim::Lost };
            }
        }
    }

    pub(super) fn pick_up(&self, who: Who, state: &mut State, chance: &mut impl Chance<Event>) {
        let plan = state.fighters[who].plan;
        let item = plan.intent.object;
        if plan.claim == Claim::Lost
            || state.first_of(who, &[Restriction::Blocked, Restriction::Pinned]).is_some()
        {
            return chance.tell(|| Event::IsPrevented { who });
        }
        let (prop, shared) = (&self.props[usize::from(item)], plan.claim == Claim::Shared);
        state.grips.retain(|(held, holder)| *held != item || (shared && *holder != who));
        for fallen in state.fighters.iter_mut().filter(|f| f.status.wields == Some(item)) {
            fallen.status.wields = None;
        }
        let status = &mut state.fighters[who].status;
        let wants_it = plan.intent.means == Some(Means::Item) || status.wields.is_none();
        let fits = |(_, traits): &(_, _)| {
            self.kits[who].check_hands(*traits, self.sheets[who].shield).is_ok()
        };
        if !shared && wants_it && prop.weapon.as_ref().is_some_and(fits) {
            status.wields = Some(item);
        } else {
            state.grips.push((item, who));
        }
        chance.tell(|| Event::Takes { who, item: prop.name.clone(), shared });
    }
}

impl State {
    /// Who has hold of an item, other than as his weapon.
    pub(crate) fn holders(&self, item: u8) -> Group {
        self.grips.iter().filter(|(held, _)| *held == item).map(|(_, holder)| *holder).collect()
    }
}
