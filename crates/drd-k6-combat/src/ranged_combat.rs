//! Fighting at a distance (Czech: boj na dálku): ammunition, spells that run out, and aiming.

use dice_core::{Group, Who};

use crate::{
    Error, Problem, Range, State, Status, Task, Use, Variant,
    arms::Arms,
    course_of_a_round::Actor,
    distance::Distance,
    error::require,
    fighter::Aim,
    scene::{Scene, Somebody},
    variant::penalty,
};

impl Arms {
    pub(crate) fn range_penalty(&self, gap: Distance, variant: &Variant) -> i32 {
        let range = Range::of(gap.in_rounds()).filter(|_| !self.is_melee());
        range.map_or(0, |range| penalty(variant.range, range))
    }

    /// Whether the attack uses up one of his missiles.
    pub(crate) fn takes_ammunition(&self) -> bool {
        !self.is_melee() && self.spell.is_none() && !self.is_fetched
    }

    /// Whether he throws a weapon that is made for the hand, such as a spear.
    fn leaves_his_hand(&self) -> bool {
        self.takes_ammunition() && self.weapon.used == Use::Melee
    }
}

impl Status {
    /// Each target takes a missile, unless it strikes an area, and a crossbow must be loaded.
    pub(crate) fn check_ammunition(&self, arms: &Arms, targets: Group) -> Result<(), Error> {
        require(arms.weapon.used != Use::Crossbow || self.loaded, "loaded", Problem::Unloaded)?;
        let needed = if arms.strikes_an_area() { 1 } else { targets.len() };
        match self.ammunition.filter(|_| arms.takes_ammunition()) {
            Some(left) if usize::from(left) < needed => {
                Err(Error::new("ammunition", Problem::OutOfAmmunition { left: left.into() }))
            }
            _ => Ok(()),
        }
    }
}

impl Scene {
    /// He shoots, throws or casts at one target.
    pub(crate) fn let_fly(&self, who: Who, target: Who, arms: &Arms, state: &mut State) {
        let there = state.status(target).position;
        let Actor { status, plan } = &mut state.fighters[who];
        let takes_another = !(arms.strikes_an_area() && plan.has_let_fly);
        plan.has_let_fly = true;
        if arms.takes_ammunition() && takes_another {
            status.ammunition = status.ammunition.map(|left| left.saturating_sub(1));
            status.loaded &= arms.weapon.used != Use::Crossbow;
        }
        // A thrown spear is gone, unless he has counted more of them.
        if arms.leaves_his_hand() && plan.pending.is_empty() && status.ammunition.unwrap_or(0) == 0
        {
            self.lose_weapon(who, there, state);
        } else if arms.is_fetched {
            self.drop(arms.coated, there, state);
        }
        // The poison flies with the missile, hit or miss.
        if let Some(item) = arms.coated.filter(|_| arms.is_poisoned) {
            self.use_a_dose(state, item);
        }
    }
}

impl Actor {
    /// Aiming gives +1 on one attack, against the one that he aimed at.
    pub(crate) fn aim_bonus(&self, target: Who) -> i32 {
        i32::from(match self.status.aim {
            Some(Aim::At(somebody)) => somebody == Somebody::Present(target),
            Some(Aim::Unnamed) => self.plan.intent.targets_as_named().next() == Some(target),
            None => false,
        })
    }
}

impl Scene {
    /// His aim is spent on any attack. A spell is spent if he got to cast it, even to defend, but
    /// a purely defensive one is not counted.
    pub(crate) fn use_up_aim_and_spell(&self, who: Who, state: &mut State) {
        let (status, plan) = (state.status(who), state.plan(who));
        let has_cast = status.casts.is_some() && {
            let attacked = plan.has_let_fly && self.arms(state, who, &plan.intent).spell.is_some();
            let warded = plan.intent.does(Task::Ward) && !state.is_kept_from(who, Task::Ward);
            attacked || (warded && !self.equipment[who].has_defensive_spell())
        };
        let has_attacked = !plan.intent.targets.is_empty();
        let status = state.status_mut(who);
        status.casts = status.casts.map(|left| left.saturating_sub(has_cast.into()));
        status.aim = status.aim.filter(|_| !has_attacked);
    }
}
