//! Spending successes, and what each effect does.

use std::borrow::Cow;

use dice_core::{Chance, Who, Within};
use enumset::EnumSet;
use smallvec::SmallVec;

use super::prevention::{can_cast, lacks_weapon};
use super::{Decider, Error, Offer, Scene, State, offer::Purchase, wounds::wound};
use crate::rules::{
    Arms, Condition, Effect, Effects, Event, Kind, Lasts, Restriction::*, damage::Hit,
};

/// An attack that is really made.
pub(super) struct Blow<'a> {
    pub(super) who: Who,
    pub(super) target: Who,
    pub(super) arms: Cow<'a, Arms>,
    /// Whether his weapon had a dose on it as he struck.
    pub(super) is_poisoned: bool,
}

/// A blow that has earned at least one success.
#[derive(Clone, Copy)]
pub(super) struct Win<'a> {
    pub(super) blow: &'a Blow<'a>,
    pub(super) margin: i32,
    pub(super) successes: u8,
}

#[inline(always)]
pub(super) fn spend(
    scene: &Scene,
    state: &mut State,
    win: Win<'_>,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<(), Error> {
    let (chosen, purchase) = choose(scene, state, win, decider, chance)?;
    carry_out(scene, state, win, (&chosen, purchase), chance);
    Ok(())
}

/// What is prevented does not happen even in a tie. So he who would sooner prevent chooses first,
/// prevention takes hold at once, and all else waits until both have chosen.
#[inline(never)]
pub(super) fn spend_in_a_tie(
    scene: &Scene,
    state: &mut State,
    wins: [Win<'_>; 2],
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<(), Error> {
    let mut places = [0, 1];
    places.sort_by_key(|place| {
        let aims = &state.intent(wins[*place].blow.who).aims;
        let forestalls = aims.iter().position(|aim| Effect::FORESTALLING.contains(*aim));
        (forestalls.unwrap_or(usize::MAX), aims.set.is_disjoint(Effect::STOPPING))
    });
    let mut waiting = SmallVec::<[_; 2]>::new();
    for place in places {
        let (chosen, purchase) = choose(scene, state, wins[place], decider, chance)?;
        match !purchase.bought.is_disjoint(Effect::FORESTALLING) {
            true => carry_out(scene, state, wins[place], (&chosen, purchase), chance),
            false => waiting.push((place, chosen, purchase)),
        }
    }
    // A wound comes last, since a manoeuvre may keep its weapon from him.
    waiting.sort_by_key(|(place, _, purchase)| (purchase.bought.contains(Effect::Wound), *place));
    for (place, chosen, purchase) in waiting {
        carry_out(scene, state, wins[place], (&chosen, purchase), chance);
    }
    Ok(())
}

/// A success can go only to something in his intent that has not been prevented.
#[inline(always)]
fn choose(
    scene: &Scene,
    state: &State,
    win: Win<'_>,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<(Effects, Purchase), Error> {
    let (&Blow { who, target, .. }, plan) = (win.blow, &state.plans[win.blow.who]);
    if has_lost_spell(state, win.blow) {
        return Ok((Effects::NONE, Purchase { bought: EnumSet::new(), begun: None }));
    }
    let mut lost = plan.prevented;
    // Somebody in his way is no bar yet, if he means to push him aside.
    if lacks_weapon(state, who) && !(plan.intent.fights_free() && state.conditions.is_blocked(who))
    {
        lost.insert(Effect::Wound);
    }
    let offer = Offer {
        who,
        target,
        target_status: state.status(target),
        successes: win.successes,
        open: plan.intent.aims.without(lost),
        aims: plan.intent.aims.set,
        target_fetches: state.intent(target).item().is_some(),
    };
    let chosen = decider.spend(&offer, chance);
    match offer.pay(&chosen) {
        Ok(purchase) => Ok((chosen, purchase)),
        Err(error) => Err(error.within(decider.path(scene, who))),
    }
}

/// In a tie, his spell may have been stopped since he rolled.
#[inline]
fn has_lost_spell(state: &State, blow: &Blow<'_>) -> bool {
    blow.arms.spell.is_some() && !can_cast(state, blow.who)
}

#[inline(always)]
fn carry_out(
    scene: &Scene,
    state: &mut State,
    win: Win<'_>,
    (chosen, purchase): (&Effects, Purchase),
    chance: &mut impl Chance<Event>,
) {
    let (&Blow { who, target, ref arms, is_poisoned }, bought) = (win.blow, purchase.bought);
    chance.tell(|| Event::Earns { who, successes: win.successes });
    if has_lost_spell(state, win.blow) || !bought.is_disjoint(state.plans[who].prevented) {
        return chance.tell(|| Event::IsPrevented { who });
    }
    if bought != Effects::WOUND.set {
        let others = chosen.iter().filter(|it| **it != Effect::Wound && bought.contains(**it));
        others.for_each(|effect| apply(state, *effect, who, target, chance));
    }
    if let Some(effect) = purchase.begun {
        chance.tell(|| Event::Begins { who, target, effect });
        state.statuses[target].half_paid.insert(effect);
    }
    // After the rest, so that a bypass counts, and a push that won him a weapon.
    if bought.contains(Effect::Wound) && !lacks_weapon(state, who) {
        if let Some(spell) = arms.spell.and_then(|it| it.leaves) {
            leave(state, scene.leaves[who][usize::from(spell.0)], who, target, chance);
        }
        if arms.spell.is_some_and(|it| !it.wounds) {
            return;
        }
        let coated = arms.coated.map(|item| &scene.things[item]);
        let part = scene.serious_wounds.then(|| state.intent(who).body_part);
        let hit = Hit { who, arms, margin: win.margin, bought, coated, is_poisoned, part };
        wound(scene, state, &hit, target, chance);
    }
}

/// His spell leaves a circumstance on one whom it has hit.
#[cold]
fn leave(
    state: &mut State,
    left: Option<Condition>,
    who: Who,
    target: Who,
    chance: &mut impl Chance<Event>,
) {
    let Some(left @ Condition { kind, restricts, rounds, .. }) = left else { return };
    chance.tell(|| Event::Leaves { who, target, kind, restricts, rounds });
    state.conditions.impose(Condition { on: target, ..left });
    state.stirring.insert(target);
}

#[inline(never)]
fn apply(
    state: &mut State,
    effect: Effect,
    who: Who,
    target: Who,
    chance: &mut impl Chance<Event>,
) {
    chance.tell(|| Event::Buys { who, target, effect });
    state.statuses[target].half_paid.remove(effect);
    state.stirring.insert(target);
    let hindered = Condition::new(target, Some(Kind::HinderedMovement));
    let (by, lasts) = (Some(who.into()), Lasts::Held);
    let held = |restriction, it| Condition { restricts: Some(restriction), by, lasts, ..it };
    let intent = *state.intent(who);
    let (plan, conditions) = (&mut state.plans[target], &mut state.conditions);
    plan.is_halted |= Effect::HALTING.contains(effect);
    match effect {
        Effect::Grab => conditions.impose(held(Grabbed, hindered)),
        Effect::Pin => conditions.impose(held(Pinned, hindered)),
        Effect::PinArm => conditions.impose(held(ArmPinned, hindered)),
        Effect::Floor => conditions.impose(Condition { restricts: Some(Floored), ..hindered }),
        Effect::Hinder => conditions.impose(Condition::inflicted(target, intent.inflicts)),
        Effect::Block => {
            plan.is_cut_off = true;
            conditions.impose(held(Blocked, Condition::new(target, None)));
        }
        Effect::Silence => {
            plan.is_interrupted = true;
            conditions.impose(held(Silenced, Condition::new(target, None)));
        }
        Effect::Push => {
            conditions.break_holds(who, target, Some(Blocked));
            conditions.impose(Condition::new(target, Some(Kind::OffBalance)));
        }
        Effect::BreakHold => conditions.break_holds(who, target, None),
        Effect::Prevent => match intent.prevents {
            Some(effect) => plan.prevented |= effect,
            None => (plan.is_halted, plan.is_interrupted) = (true, true),
        },
        Effect::Disarm => plan.is_disarmed = true,
        Effect::PushIntoChasm => state.statuses[target].dead = true,
        Effect::Wound | Effect::HitItem | Effect::BypassShield | Effect::BypassArmor => {}
    }
}
