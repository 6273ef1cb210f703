//! Picking something up (Czech: sebrání nějaké věci), which takes no roll unless two reach for it.

use dice_core::{Chance, Group, Who};

use crate::{
    Effect, Error, Event, Grip, Intent, Means, Problem, Restriction, State, Task,
    advantages::Stance, arms::Arms, distance::Distance, error::require, items::ItemId,
    scene::Scene,
};

/// How his reaching for an item has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Sole,
    Shared,
    Lost,
}

impl Scene {
    pub(crate) fn check_pick_up(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        item: ItemId,
    ) -> Result<(), Error> {
        let exists = self.things.get(item).is_some_and(|thing| thing.is_loose);
        require(exists, "item", Problem::NoWeaponToPickUp)?;
        // Only one who lies there out gives a thing up; one who has got away has taken it along.
        let keeps = |other: Who| !state.status(other).is_out() || state.status(other).escaped;
        let wields = |other: Who| state.status(other).wields == Some(item);
        let is_wielded = state.everybody().any(|other| wields(other) && keeps(other));
        // What two have hold of can be tugged for.
        let holders = state.holders(item);
        let is_free = holders.contains(who) || !holders.iter().any(keeps);
        require(
            is_free && !is_wielded && !self.is_carried(state, item),
            "item",
            Problem::ItemIsHeld,
        )?;
        self.check_gets_to(state, who, intent, item)?;
        if intent.fights_free() {
            return Ok(());
        }
        state.forbid(who, &[Restriction::Blocked, Restriction::Pinned], "item")
    }

    /// He can run to a thing, if that is also where he strikes and whither he goes.
    fn check_gets_to(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        item: ItemId,
    ) -> Result<(), Error> {
        let Some(place) = state.place_of(item, who) else { return Ok(()) };
        let mut others = intent.targets.iter().chain(intent.movement.way().map(|(_, other)| other));
        let is_there =
            |other| self.others(who).contains(other) && state.status(other).position == place;
        let goes_there = !intent.movement.draws_back() && others.all(is_there);
        let reach = if goes_there { self.stride(state, who, intent) } else { Distance::CONTACT };
        let gap = (place - state.status(who).position).abs();
        require(gap <= reach, "item", Problem::ItemOutOfReach { distance: gap.in_rounds() })
    }

    /// Of those who reach for one item the highest roll takes it, and in a tie they all have hold.
    /// If each of those meant to prevent the other, it stays on the ground.
    pub(crate) fn contest_items(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        for first in state.everybody() {
            let Some(item) = state.intent(first).item() else { continue };
            let rivals = state.reaching_for(item);
            if rivals.first() != Some(first) {
                continue;
            }
            let leaders = self.race(rivals, state, chance);
            let holds_on = !((state.holders(item) & state.standing()) - rivals).is_empty();
            let prevents = |who: Who| state.intent(who).aims.contains(&Effect::Prevent);
            let claim = match leaders.len() {
                1 if !holds_on => Claim::Sole,
                2.. if leaders.iter().all(prevents) => Claim::Lost,
                _ => Claim::Shared,
            };
            for who in rivals.iter() {
                state.plan_mut(who).claim = if leaders.contains(who) { claim } else { Claim::Lost };
            }
        }
    }

    /// Those whom no rival beats, with advantages counted as in any other clash.
    fn race(&self, rivals: Group, state: &mut State, chance: &mut impl Chance<Event>) -> Group {
        let mut leaders = rivals;
        for who in rivals.iter() {
            for rival in (rivals - Group::of(who)).iter() {
                let [own, other] = [(who, rival), (rival, who)].map(|(each, against)| {
                    let arms = self.arms(state, each, state.intent(each));
                    self.roll_for_success(each, against, &arms, state, chance)
                });
                let edge = self.edge(state, Stance::racing(who), Stance::racing(rival));
                if own + edge.total() < other {
                    leaders = leaders - Group::of(who);
                }
            }
        }
        leaders
    }

    /// It becomes his weapon if he struck with it or has none. One that he threw lies where it fell.
    pub(crate) fn pick_up(
        &self,
        who: Who,
        item: ItemId,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let (thing, shared) = (&self.things[item], state.shares(who, item));
        let here = state.lies_at(item).unwrap_or(state.stood_at(who));
        state.grips.retain(|(held, holder)| *held != item || (shared && *holder != who));
        for fallen in state.everybody() {
            if state.status(fallen).wields == Some(item) {
                state.status_mut(fallen).wields = self.claws(fallen);
            }
        }
        let (status, attacks_with_it) =
            (*state.status(who), state.intent(who).means == Some(Means::Item));
        let has_thrown_it = attacks_with_it && state.plan(who).has_let_fly;
        state.ground.retain(|(lying, _)| *lying != item || has_thrown_it);
        let wants_it = thing.weapon.is_some() && (attacks_with_it || status.wields.is_none());
        let has_an_arm_free = status.shield.or(status.off_hand).is_none()
            && self.traits_of(status.wields).is_none_or(|weapon| weapon.grip != Grip::TwoHanded);
        match shared {
            false if has_thrown_it => {}
            false if wants_it => self.wield(who, item, here, state),
            false if thing.item.shield && has_an_arm_free => {
                state.status_mut(who).shield = Some(item)
            }
            _ => state.grips.push((item, who)),
        }
        chance.tell(|| Event::Takes { who, item: thing.item.name.clone(), shared });
    }
}

impl State {
    /// Who has hold of an item, other than as his weapon.
    pub(crate) fn holders(&self, item: ItemId) -> Group {
        self.grips.iter().filter(|(held, _)| *held == item).map(|(_, holder)| *holder).collect()
    }

    fn reaching_for(&self, item: ItemId) -> Group {
        self.everybody().filter(|who| self.intent(*who).item() == Some(item)).collect()
    }

    /// Whether he gets a hand on the item that he reaches for.
    pub(crate) fn gets_to_item(&self, who: Who) -> bool {
        let plan = self.plan(who);
        let is_kept_off = self.is_blocked(who) || self.is(who, Restriction::Pinned);
        plan.claim != Claim::Lost && !plan.is_halted && !is_kept_off
    }

    /// Whether another has the other end. One who tied with him, but was stopped, has not.
    fn shares(&self, who: Who, item: ItemId) -> bool {
        let mut rivals = (self.reaching_for(item) - Group::of(who)).iter();
        let holders = (self.holders(item) & self.standing()) - Group::of(who);
        self.plan(who).claim == Claim::Shared
            && (!holders.is_empty() || rivals.any(|rival| !self.is_kept_from(rival, Task::PickUp)))
    }

    /// Whether he has not got the weapon that he meant to draw or pick up, and strike with.
    pub(crate) fn lacks_weapon(&self, who: Who, arms: &Arms) -> bool {
        let plan = self.plan(who);
        match (arms.means, plan.intent.item()) {
            (Means::Item, Some(item)) => !self.gets_to_item(who) || self.shares(who, item),
            (Means::Unarmed, _) => false,
            _ => plan.is_halted && plan.intent.does(Task::Draw),
        }
    }
}
