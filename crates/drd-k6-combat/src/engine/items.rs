//! Picking things up, which takes no roll unless two reach for the same one.

use dice_core::{Chance, Group, Who};

use super::{Arena, State, declare::forbid, state::Claim};
use crate::{
    Activity, Effect, Error, Event, Intent, Means, Problem, Restriction, Task, error::require,
};

impl Arena {
    pub(super) fn check_pick_up(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        item: u8,
    ) -> Result<(), Error> {
        let exists = usize::from(item) < self.props.len() && self.is_loose(item);
        require(exists, "item", Problem::NoWeaponToPickUp)?;
        // Only one who lies there out gives a thing up; one who has got away has taken it along.
        let keeps = |other: Who| {
            let status = &state.fighters[other].status;
            !status.is_out() || status.escaped
        };
        let wields = |other: Who| state.fighters[other].status.wields == Some(item);
        let is_wielded = state.everybody().any(|other| wields(other) && keeps(other));
        // What two have hold of can be tugged for.
        let holders = state.holders(item);
        let is_free = holders.contains(who) || !holders.iter().any(keeps);
        require(is_free && !is_wielded, "item", Problem::ItemIsHeld)?;
        if intent.fights_free() {
            return Ok(());
        }
        forbid(state, who, &[Restriction::Blocked, Restriction::Pinned], "item")
    }

    /// Of those who reach for one item the highest roll takes it, and in a tie they all have hold.
    #[inline]
    pub(super) fn contest_items(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        for first in state.everybody() {
            let Some(item) = state.fighters[first].plan.intent.item() else { continue };
            let rivals = state.reaching_for(item);
            if rivals.first() != Some(first) {
                continue;
            }
            let leaders = self.race(rivals, state, chance);
            let holds_on = !((state.holders(item) & state.standing()) - rivals).is_empty();
            let prevents =
                |who: Who| state.fighters[who].plan.intent.aims.contains(&Effect::Prevent);
            let claim = match leaders.len() {
                1 if !holds_on => Claim::Sole,
                2.. if leaders.iter().all(prevents) => Claim::Lost,
                _ => Claim::Shared,
            };
            for who in rivals.iter() {
                state.fighters[who].plan.claim =
                    if leaders.contains(who) { claim } else { Claim::Lost };
            }
        }
    }

    /// Those whom no rival beats, with advantages counted as in any other clash.
    fn race(&self, rivals: Group, state: &mut State, chance: &mut impl Chance<Event>) -> Group {
        let mut leaders = rivals;
        for who in rivals.iter() {
            for rival in (rivals - Group::of(who)).iter() {
                let [own, other] = [who, rival].map(|each| {
                    let arms = self.arms(state, each, &state.fighters[each].plan.intent);
                    self.roll_for_success(each, &arms, state, chance)
                });
                let edge = self.edge(state, (who, Activity::Melee), (rival, Activity::Melee));
                if own + edge.total() < other {
                    leaders = leaders - Group::of(who);
                }
            }
        }
        leaders
    }

    pub(super) fn pick_up(
        &self,
        who: Who,
        item: u8,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let (prop, shared) = (&self.props[usize::from(item)], state.shares(who, item));
        state.grips.retain(|(held, holder)| *held != item || (shared && *holder != who));
        for fallen in state.fighters.iter_mut().filter(|f| f.status.wields == Some(item)) {
            fallen.status.wields = None;
        }
        let actor = &mut state.fighters[who];
        let wants_it =
            actor.plan.intent.means == Some(Means::Item) || actor.status.wields.is_none();
        let fits = |(_, traits): &(_, _)| {
            self.kits[who].check_hands(*traits, self.sheets[who].shield).is_ok()
        };
        if !shared && wants_it && prop.weapon.as_ref().is_some_and(fits) {
            actor.status.wields = Some(item);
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

    fn reaching_for(&self, item: u8) -> Group {
        self.everybody()
            .filter(|who| self.fighters[*who].plan.intent.item() == Some(item))
            .collect()
    }

    /// Whether he gets a hand on the item that he reaches for.
    pub(super) fn gets_to_item(&self, who: Who) -> bool {
        let plan = &self.fighters[who].plan;
        let is_kept_off = self.is_blocked(who) || self.is(who, Restriction::Pinned);
        plan.claim != Claim::Lost && !plan.prevented && !is_kept_off
    }

    /// Whether another has the other end. One who tied with him, but was stopped, has not.
    fn shares(&self, who: Who, item: u8) -> bool {
        let mut rivals = (self.reaching_for(item) - Group::of(who)).iter();
        let holders = (self.holders(item) & self.standing()) - Group::of(who);
        self.fighters[who].plan.claim == Claim::Shared
            && (!holders.is_empty() || rivals.any(|rival| !self.is_kept_from(rival, Task::PickUp)))
    }

    /// Whether he has not got the weapon that he meant to draw or pick up, and strike with.
    #[inline]
    pub(super) fn lacks_weapon(&self, who: Who) -> bool {
        let plan = &self.fighters[who].plan;
        match (plan.intent.means, plan.intent.item()) {
            (Some(Means::Item), Some(item)) => !self.gets_to_item(who) || self.shares(who, item),
            (Some(Means::Unarmed), _) => false,
            _ => plan.prevented && plan.intent.does(Task::Draw),
        }
    }
}
