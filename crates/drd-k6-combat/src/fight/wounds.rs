//! What wounds do in a fight, and being put out (Czech: vyřazení z boje a bezvědomí).

use dice_core::ability::{Added, Blow, Does, Told};
use dice_core::{Chance, Group, Who, play::Wound};

use super::hands::{lose_weapon, use_a_dose};
use super::moments::{Landing, Ring};
use super::{Scene, State, View, status::Fall};
use crate::rules::damage::{Hit, Victim};
use crate::rules::{BodyPart, Dose, Event, Task};
use crate::sheet::DamageType;

#[inline(always)]
pub(super) fn wound(
    scene: &Scene,
    state: &mut State,
    hit: &Hit<'_>,
    target: Who,
    chance: &mut impl Chance<Event>,
) {
    let status = state.status(target);
    let shield_is_up = status.hands.shield.is_some() && shield_is_up(View { scene, state }, target);
    let mut victim = Victim::new(target, &scene.sheets[target], status.hp, shield_is_up);
    if scene.abilities.is_empty() {
        hit.land(
            &mut victim,
            &mut state.plans[hit.who].spell_damage,
            (&scene.variant, &mut ()),
            chance,
        );
        state.statuses[target].hp = victim.hp;
    } else {
        land_with_abilities(scene, state, hit, &mut victim, chance);
    }
    if let Some(part) = victim.serious_wound {
        state.plans[target].serious_wounds.insert(part);
        state.stirring.insert(target);
    }
    if victim.is_poisoned {
        state.doses.extend(
            hit.coated.and_then(|it| it.poison).map(|venom| Dose { victim: target, venom }),
        );
        if hit.arms.is_melee() {
            use_a_dose(scene, state, hit.arms);
        }
    }
}

#[inline(never)]
fn land_with_abilities(
    scene: &Scene,
    state: &mut State,
    hit: &Hit<'_>,
    victim: &mut Victim<'_>,
    chance: &mut impl Chance<Event>,
) {
    let mut spell_damage = state.plans[hit.who].spell_damage;
    let mut landing = Landing::new(Ring { scene, state }, hit, victim.who);
    hit.land(victim, &mut spell_damage, (&scene.variant, &mut landing), chance);
    landing.finish(victim.hp, chance);
    state.plans[hit.who].spell_damage = spell_damage;
}

/// A wound or healing from outside the fight. Nothing lessens it, and it takes hold at once.
pub(crate) fn befall(
    scene: &Scene,
    state: &mut State,
    (&Wound { who, points, heals, .. }, kind): (&Wound, Option<DamageType>),
    chance: &mut impl Chance<Event>,
) {
    let (sheet, hp) = (&scene.sheets[who], state.status(who).hp);
    let told = |does, amount, now| {
        let mut told = Told::new(who, "", does, amount);
        told.now = now;
        told.into()
    };
    if heals {
        let healed = state.heal(who, points, sheet.full_hp);
        return chance.tell(|| told(Does::Heal, healed, hp + healed));
    }
    let (mut victim, part) =
        (Victim::new(who, sheet, hp, false), scene.serious_wounds.then_some(BodyPart::Leg));
    if let Some(kind) = kind {
        victim.harm(kind, (&[], &Added { total: points, ..Added::NONE }), part, chance);
    } else {
        chance.tell(|| told(Does::Harm, points, hp - points));
        victim.judge_wound(points, part, chance);
    }
    state.statuses[who].hp = hp - points;
    state.plans[who].serious_wounds.extend(victim.serious_wound);
    // Without a type, it is of none that an ability waits for.
    let wounds = &[(kind.map_or(usize::MAX, |it| it as usize), points)];
    scene.abilities.landed(
        (None, who),
        Blow { wounds, ..Blow::default() },
        &mut Ring { scene, state },
        chance,
    );
    scene.abilities.settle(&mut Ring { scene, state }, chance);
    state.everybody().for_each(|who| take_stock(scene, state, who, chance));
}

/// Casting takes both hands, and so does a two-handed weapon that he takes.
fn shield_is_up(view: View<'_>, who: Who) -> bool {
    let intent = view.intent(who);
    view.has_both_arms(who)
        && !intent.does(Task::Ward)
        && (intent.targets.is_empty() || view.armed(who).has_shield)
}

/// Works the first poison that is due.
pub(super) fn work_a_poison(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    if let Some(at) = state.doses.iter().position(Dose::is_due) {
        let dose = state.doses.remove(at);
        let status = &mut state.statuses[dose.victim];
        status.hp = dose.work(&scene.sheets[dose.victim], status.hp, chance);
        take_stock(scene, state, dose.victim, chance);
        state.plans[dose.victim].began = state.plans[dose.victim].fall;
    }
}

/// What has been done to him takes hold: at once in a given order, and else at the round's end.
#[inline(always)]
pub(super) fn take_stock(
    scene: &Scene,
    state: &mut State,
    who: Who,
    chance: &mut impl Chance<Event>,
) {
    state.conditions.enforce(who);
    if std::mem::take(&mut state.plans[who].is_disarmed) {
        disarm(scene, state, who);
    }
    let plan = &mut state.plans[who];
    if !plan.serious_wounds.is_empty() {
        state.statuses[who].serious_wounds |= std::mem::take(&mut plan.serious_wounds);
    }
    let status = &state.statuses[who];
    if std::mem::replace(&mut plan.fall, status.fall()) < status.fall() {
        match status.fall() {
            _ if status.dead => {}
            Fall::Unconscious => chance.tell(|| Event::Faints { who }),
            _ => chance.tell(|| Event::IsOut { who }),
        }
        state.conditions.end_holds_by(who);
    }
}

/// A blow that he has yet to strike comes with what he has left, but a shot is lost.
#[cold]
fn disarm(scene: &Scene, state: &mut State, who: Who) {
    if !state.status(who).hands.weapon.is_some_and(|item| scene.things[item].is_loose) {
        return;
    }
    let shoots = View { scene, state }.armed(who).takes_ammunition();
    // One who has charged is hit at his target.
    let at = state.plans[who].charged.map_or(state.stood_at(who), |it| state.status(it).position);
    lose_weapon(scene, state, who, at);
    if shoots {
        let plan = &mut state.plans[who];
        (plan.pending, plan.intent.targets, state.statuses[who].aim) =
            (Group::EMPTY, Group::EMPTY, None);
    }
}
