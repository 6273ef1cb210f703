//! Two roll against each other: in an attack, or in a race for an item.

use std::borrow::Cow;

use dice_core::{Chance, Group, Who};

use super::moments::{Ring, add_to_rolls};
use super::prevention::{can_cast, is_kept_from, lacks_weapon, reaching_for};
use super::reach::{charges, reaches};
use super::spending::{Blow, Win, spend, spend_in_a_tie};
use super::{
    Aim, Clash, Decider, Error, Scene, State, View, hands::let_fly, movement::gait, plan::Claim,
    view::arms_of, wounds::take_stock,
};
use crate::rules::success_and_defence::{Throw, compare};
use crate::rules::{Activity, Arms, Attempt, Edge, Effect, Event, Knack, Stance, Task};
use crate::sheet::Grip;

/// Two who attack each other compare their rolls for success. Anybody else rolls for defence.
/// Returns the attacker's margin, if he gets to attack.
#[inline(always)]
pub(crate) fn clash(
    scene: &Scene,
    state: &mut State,
    Clash { who, target, .. }: Clash,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<Option<i32>, Error> {
    let Some(blow) = &strike(scene, state, who, target, chance) else { return Ok(None) };
    let answer = strike(scene, state, target, who, chance);
    let (arms, his_arms) = (&*blow.arms, answer.as_ref().map(|his| &*his.arms));
    chance.tell(|| Event::Attacks { who, target, mutual: answer.is_some() });

    let added = (!scene.gifted.is_empty())
        .then(|| add_to_rolls(scene, state, [who, target], (arms, his_arms), chance));
    let (view, variant) = (View { scene, state }, &scene.variant);
    let own = for_success(view, who, target, arms).with_abilities(added.as_ref().map(|it| &it[0]));
    let other = match his_arms {
        Some(his_arms) => for_success(view, target, who, his_arms),
        None => for_defence(view, target, arms),
    };
    let other = other.with_abilities(added.as_ref().map(|it| &it[1]));
    let range = |arms: &Arms| arms.range_penalty(view.gap(who, target), variant);
    let is_plain = !view.stirring.contains(who) && !view.stirring.contains(target);
    let edge =
        if is_plain { Edge::NONE } else { edge(view, (who, Some(arms)), (target, his_arms)) };
    let (margin, kept) =
        compare([&own, &other], [range(arms), his_arms.map_or(0, range)], edge, chance);
    // A roll for defence leaves his die for success as it was.
    for (each, die) in
        [(who, kept[0]), (target, kept[1])].into_iter().filter(|(_, die)| die.is_some())
    {
        state.plans[each].die = die;
    }
    if scene.has_order {
        [who, target].into_iter().for_each(|each| state.conditions.let_it_have_counted(each));
    }

    // A defence earns nothing, and a tie of two attacks earns each a success.
    let win = |blow, margin| {
        Some(Win { blow, margin, successes: variant.successes(margin) })
            .filter(|it| it.successes > 0)
    };
    match (win(blow, margin), answer.as_ref().and_then(|his| win(his, -margin))) {
        (Some(own), Some(his)) => spend_in_a_tie(scene, state, [own, his], decider, chance)?,
        (Some(win), None) | (None, Some(win)) => spend(scene, state, win, decider, chance)?,
        (None, None) => {}
    }
    if scene.has_order && !scene.abilities.is_empty() {
        scene.abilities.settle(&mut Ring { scene, state }, chance);
        // One in Rust can harm anybody.
        for each in
            state.everybody().filter(|it| scene.abilities.has_own() && ![who, target].contains(it))
        {
            take_stock(scene, state, each, chance);
        }
    }
    let has_kept_a_die = |each: &Who| state.plans[*each].die.is_some();
    let is_settled = is_plain && !scene.has_order && ![who, target].iter().any(has_kept_a_die);
    for each in [who, target].into_iter().filter(|_| !is_settled) {
        let plan = &mut state.plans[each];
        if plan.pending.is_empty() {
            (plan.die, plan.spell_damage) = (None, None);
        }
        if scene.has_order {
            take_stock(scene, state, each, chance);
        }
    }
    Ok(Some(margin))
}

/// Strikes `target` off his list, and gives his blow if he does get to attack him.
#[inline(always)]
fn strike<'a>(
    scene: &'a Scene,
    state: &mut State,
    who: Who,
    target: Who,
    chance: &mut impl Chance<Event>,
) -> Option<Blow<'a>> {
    let plan = &mut state.plans[who];
    if !plan.pending.remove(target) || !plan.can_act() {
        return None;
    }
    if !state.stirring.contains(who) {
        let arms = Cow::Borrowed(scene.arms.usual(who));
        return Some(Blow { who, target, arms, is_poisoned: false });
    }
    strike_as_he_can(scene, state, who, target, chance)
}

#[inline(never)]
fn strike_as_he_can<'a>(
    scene: &'a Scene,
    state: &mut State,
    who: Who,
    target: Who,
    chance: &mut impl Chance<Event>,
) -> Option<Blow<'a>> {
    let (view, arms) = (View { scene, state }, arms_of(scene, state, who, state.intent(who)));
    // He may have lost his spell, an arm, or what he meant to throw, since he declared.
    let lacks_an_arm = (arms.weapon.grip == Grip::TwoHanded && !view.has_both_arms(who))
        || (view.conditions.has_no_arm(who) && *view.intent(who).aims != [Effect::BreakHold]);
    let lacks_a_missile = !arms.is_melee() && lacks_weapon(state, who);
    if lacks_an_arm || lacks_a_missile || (arms.spell.is_some() && !can_cast(state, who)) {
        chance.tell(|| Event::IsPrevented { who });
        return None;
    }
    if !reaches(view, who, target, &arms) {
        chance.tell(|| Event::FallsShort { who, target });
        return None;
    }
    let is_poisoned =
        arms.has_poison && arms.coated.is_some_and(|item| view.doses_left(item) != Some(0));
    if !arms.is_melee() {
        let_fly(scene, state, who, target, &arms);
    } else if charges(view, who, target) {
        state.plans[who].charged = Some(target);
    }
    Some(Blow { who, target, arms, is_poisoned })
}

fn edge(
    view: View<'_>,
    (who, arms): (Who, Option<&Arms>),
    (other, his_arms): (Who, Option<&Arms>),
) -> Edge {
    let (own, his) = (stance(view, who, other, arms), stance(view, other, who, his_arms));
    Edge::between(&own, &his, &view.conditions, &view.scene.variant)
}

#[inline(always)]
fn stance(view: View<'_>, who: Who, other: Who, arms: Option<&Arms>) -> Stance {
    Stance {
        who,
        doing: arms.map_or(Activity::Defence, Arms::activity),
        needs_room: arms.is_some_and(Arms::needs_room),
        serious_wounds: view.status(who).serious_wounds,
        is_helpless: view.is_helpless(who),
        gait: gait(view, who, other),
    }
}

#[inline(always)]
fn for_success(view: View<'_>, who: Who, against: Who, arms: &Arms) -> Throw<'static> {
    let plan = &view.plans[who];
    if !view.stirring.contains(who) {
        let targets = plan.intent.targets;
        let more_targets = if targets.has_several() {
            arms.spread_penalty(targets.len(), &view.scene.variant)
        } else {
            0
        };
        return Throw::for_success(who, arms.knack, more_targets, false, plan.intent.modifier)
            .with_die(plan.die, !plan.pending.is_empty());
    }
    let (intent, mut attacked, mut more_targets) = (&plan.intent, plan.intent.targets, 0);
    if attacked.has_several() {
        // One whom he cannot get at is not attacked, and so costs him nothing.
        attacked = attacked.iter().filter(|it| reaches(view, who, *it, arms)).collect();
        more_targets = arms.spread_penalty(attacked.len(), &view.scene.variant);
    }
    let has_aimed = view.status(who).aim.is_some_and(|aim| {
        attacked.contains(against)
            && match aim {
                Aim::At(somebody) => somebody == against.into(),
                Aim::Unnamed => intent.targets_as_named().next() == Some(against),
            }
    });
    // With no target, he only races for an item.
    let knack = if intent.targets.is_empty() {
        Knack::for_success(view.sheet(who), Attempt::Struggle)
    } else {
        arms.knack
    };
    Throw::for_success(who, knack, more_targets, has_aimed, intent.modifier)
        .with_die(plan.die, !plan.pending.is_empty())
}

#[inline(always)]
fn for_defence(view: View<'_>, who: Who, against: &Arms) -> Throw<'static> {
    let helpless = view.is_helpless(who);
    let task = view.intent(who).task.filter(|task| !helpless && !is_kept_from(&view, who, *task));
    let named = against.spell.map(|spell| spell.resisted_by);
    let knack = Knack::for_defence(view.sheet(who), helpless, task == Some(Task::Ward), named);
    Throw::for_defence(who, knack, task == Some(Task::FullDefence))
}

/// Of those who reach for one item (Czech: sebrání nějaké věci) the highest roll takes it, and in a
/// tie they all have hold. If each of those meant to prevent the other, it stays on the ground.
pub(super) fn contest_items(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    for first in state.stirring.iter() {
        let Some(item) = state.intent(first).item() else { continue };
        let rivals = reaching_for(state, item);
        if rivals.first() != Some(first) {
            continue;
        }
        let leaders = race(scene, state, rivals, chance);
        let holds_on = !((state.holders(item) & state.standing()) - rivals).is_empty();
        let claim = match leaders.len() {
            1 if !holds_on => Claim::Sole,
            2.. if leaders.iter().all(|who| state.intent(who).aims.has(Effect::Prevent)) => {
                Claim::Lost
            }
            _ => Claim::Shared,
        };
        for who in rivals.iter() {
            state.plans[who].claim = if leaders.contains(who) { claim } else { Claim::Lost };
        }
    }
}

/// Those whom no rival beats, with advantages counted as in any other clash.
#[cold]
fn race(scene: &Scene, state: &mut State, rivals: Group, chance: &mut impl Chance<Event>) -> Group {
    let mut leaders = rivals;
    for who in rivals.iter() {
        for rival in (rivals - Group::of(who)).iter() {
            let [(own, stance), (other, his)] =
                [(who, rival), (rival, who)].map(|(each, against)| {
                    let view = View { scene, state };
                    let stance =
                        Stance { doing: Activity::Melee, ..stance(view, each, against, None) };
                    let (die, total) =
                        for_success(view, each, against, &view.armed(each)).roll(chance);
                    state.plans[each].die = Some(die);
                    (total, stance)
                });
            if own + Edge::between(&stance, &his, &state.conditions, &scene.variant).total() < other
            {
                leaders.remove(who);
            }
        }
    }
    leaders
}
