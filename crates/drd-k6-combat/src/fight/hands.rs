//! What comes into a fighter's hands, and what leaves them.

use dice_core::{Chance, Who};

use super::{Means, Scene, State, View, prevention::shares};
use crate::rules::{Arms, Event};
use crate::sheet::{Distance, Grip, ItemId, Spare, Use};

/// It becomes his weapon. The old one drops, and for a two-handed one all else in his hands too.
fn wield(scene: &Scene, state: &mut State, who: Who, item: ItemId, at: Distance) {
    let hands = &mut state.statuses[who].hands;
    let mut dropped = [hands.weapon.replace(item), None, None];
    if scene.things[item].weapon.is_some_and(|weapon| weapon.grip == Grip::TwoHanded) {
        (dropped[1], dropped[2]) = (hands.second.take(), hands.shield.take());
    }
    dropped.into_iter().for_each(|old| let_fall(scene, state, old, at));
}

/// The weapon in his main hand leaves it, and lies at that place.
pub(super) fn lose_weapon(scene: &Scene, state: &mut State, who: Who, at: Distance) {
    let lost = std::mem::replace(&mut state.statuses[who].hands.weapon, scene.sheets[who].claws);
    let_fall(scene, state, lost, at);
}

/// What is dropped lies where it fell.
fn let_fall(scene: &Scene, state: &mut State, item: Option<ItemId>, at: Distance) {
    if let Some(item) = item.filter(|item| scene.things[*item].is_loose) {
        state.ground.retain(|(other, _)| *other != item);
        state.ground.push((item, at));
    }
}

/// The weapon in his hand is dropped, unless he threw the new one at once.
pub(super) fn draw(scene: &Scene, state: &mut State, who: Who, spare: Spare) {
    let (here, item) = (state.stood_at(who), View { scene, state }.spare(who, spare));
    state.statuses[who].spares.remove(spare);
    if state.intent(who).off_hand {
        let old = std::mem::replace(&mut state.statuses[who].hands.second, item);
        let_fall(scene, state, old, here);
    } else if let Some(item) = item.filter(|_| !state.plans[who].has_let_fly) {
        wield(scene, state, who, item, here);
    }
}

/// It becomes his weapon if he struck with it or has none. One that he threw lies where it fell.
pub(super) fn pick_up(
    scene: &Scene,
    state: &mut State,
    who: Who,
    item: ItemId,
    chance: &mut impl Chance<Event>,
) {
    let (thing, shared) = (&scene.things[item], shares(state, who, item));
    let here = state.lies_at(item).unwrap_or(state.stood_at(who));
    state.grips.retain(|(held, holder)| *held != item || (shared && *holder != who));
    if let Some(fallen) = state.wielder(item) {
        state.statuses[fallen].hands.weapon = scene.sheets[fallen].claws;
    }
    let (hands, attacks_with_it) =
        (state.status(who).hands, state.intent(who).means == Some(Means::Item));
    let has_thrown_it = attacks_with_it && state.plans[who].has_let_fly;
    state.ground.retain(|(lying, _)| *lying != item || has_thrown_it);
    let wants_it = thing.weapon.is_some() && (attacks_with_it || hands.weapon.is_none());
    let has_an_arm_free = hands.shield.or(hands.second).is_none()
        && scene.things.weapon(hands.weapon).is_none_or(|weapon| weapon.grip != Grip::TwoHanded);
    match shared {
        false if has_thrown_it => {}
        false if wants_it => wield(scene, state, who, item, here),
        false if thing.is_shield && has_an_arm_free => {
            state.statuses[who].hands.shield = Some(item)
        }
        _ => state.grips.push((item, who)),
    }
    chance.tell(|| Event::Takes { who, item: thing.name.clone(), shared });
}

/// He puts down all that he holds besides his weapons.
pub(super) fn put_down(scene: &Scene, state: &mut State, who: Who) {
    while let Some(at) = state.grips.iter().position(|(_, holder)| *holder == who) {
        let (item, _) = state.grips.remove(at);
        let (is_left, here) = (state.holders(item).is_empty(), state.status(who).position);
        let_fall(scene, state, is_left.then_some(item), here);
    }
}

/// He shoots, throws or casts at one target (Czech: boj na dálku).
pub(super) fn let_fly(scene: &Scene, state: &mut State, who: Who, target: Who, arms: &Arms) {
    let there = state.status(target).position;
    let (status, plan) = (&mut state.statuses[who], &mut state.plans[who]);
    let takes_another = !(arms.strikes_an_area() && plan.has_let_fly);
    plan.has_let_fly = true;
    if arms.takes_ammunition() && takes_another {
        status.ammunition = status.ammunition.map(|left| left.saturating_sub(1));
        status.loaded &= arms.weapon.used != Use::Crossbow;
    }
    // A thrown spear is gone, unless he has counted more of them.
    let leaves_his_hand = arms.takes_ammunition() && arms.weapon.used == Use::Melee;
    if leaves_his_hand && plan.pending.is_empty() && status.ammunition.unwrap_or(0) == 0 {
        lose_weapon(scene, state, who, there);
    } else if arms.is_fetched {
        let_fall(scene, state, arms.coated, there);
    }
    // The poison flies with the missile, hit or miss.
    if arms.has_poison {
        use_a_dose(scene, state, arms);
    }
}

pub(super) fn use_a_dose(scene: &Scene, state: &mut State, arms: &Arms) {
    if let Some(item) = arms.coated.filter(|item| View { scene, state }.doses_left(*item) > Some(0))
    {
        state.used_doses.insert(state.used_doses.partition_point(|it| *it < item), item);
    }
}
