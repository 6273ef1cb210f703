//! Declaring intents, which all do at the round's start.

use dice_core::{Chance, Group, Who, tactic::Targeting};

use super::{
    Decider, Error, Intent, Means, Movement, Plan, Scene, Situation, State, View, is_as_usual,
    legal::legal, reach::charges,
};
use crate::rules::Event;

/// Each from the place `first` on declares, hearing no enemy. Returns the place from which to go on.
#[inline(never)]
pub(super) fn declare_from(
    scene: &Scene,
    state: &mut State,
    first: u8,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<Option<u8>, Error> {
    let declarers = decider.declarers(View { scene, state });
    // A player may be asked for the die of his lot, so at a table each lot is a step.
    let is_at_a_table = chance.next_to_decide(declarers).is_some();
    let (unsettled, places) =
        (declarers - state.settled, (first..).zip(&scene.declarers[first.into()..]));
    let mut memory = Default::default();
    let mut left = places.filter(|(_, who)| unsettled.contains(**who));
    while let Some((_, &who)) = left.next() {
        let mut intent = Intent::WAIT;
        decider.intend(
            Situation::of(View { scene, state }, who),
            &mut intent,
            &mut memory,
            chance,
        )?;
        state.declare(who, &intent);
        if is_at_a_table
            && scene.sheets[who].tactic == Targeting::Random
            && let Some((next, _)) = left.next()
        {
            return Ok(Some(next));
        }
    }
    decider.have_declared(View { scene, state }).map(|()| None)
}

/// A player declares in place of his tactic.
pub(super) fn ask(
    scene: &Scene,
    state: &mut State,
    who: Who,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) {
    // He has heard who lets go of him. If that one changes his mind, the hold stops him yet.
    let mut heard = state.clone();
    heard.let_go();
    let now = Situation { has_heard: true, ..Situation::of(View { scene, state: &heard }, who) };
    state.declare(who, &decider.ask(now, chance));
    state.settled.insert(who);
}

/// Settles what depends on more than one intent. One who is charged picks his targets among the chargers.
pub(crate) fn reveal_intents(
    scene: &Scene,
    state: &mut State,
    pick_targets: &mut impl FnMut(Situation<'_>, &mut Intent, Group),
) {
    state.settled = Group::EMPTY;
    state.stirring = stirring(View { scene, state });
    for who in state.stirring.iter() {
        let (view, intent) = (View { scene, state }, state.intent(who));
        if intent.targets.is_empty() {
            if intent.meets_a_charge {
                meet_a_charge(scene, state, who, pick_targets);
            }
        } else if intent.means.is_none() && view.usual_means(who, intent) == Means::Throw {
            // A throw stays one, though the weapon has left his hand.
            state.plans[who].intent.means = Some(Means::Throw);
        }
    }
    state.let_go();
}

/// Who is [stirring](State::stirring) once all have declared.
fn stirring(view: View<'_>) -> Group {
    let mut stirring: Group = view.conditions.all.iter().map(|it| it.on).collect();
    let sheets = view.scene.sheets.iter().zip(view.scene.arms.each_usual());
    let each = view.statuses.iter().zip(&view.plans).zip(sheets);
    for (who, ((status, Plan { intent, .. }), (sheet, arms))) in Who::each(each) {
        let is_plain = match intent.targets.is_empty() {
            true => intent.task.is_none() && !intent.meets_a_charge,
            false => {
                let is_beside = |target| view.status(target).position == status.position;
                intent.is_usual()
                    && is_as_usual(sheet, status, arms)
                    && (!view.is_spread || intent.targets.iter().all(is_beside))
            }
        };
        if !(is_plain && intent.movement == Movement::Stay && status.serious_wounds.is_empty()) {
            stirring.insert(who);
        }
    }
    stirring
}

/// Whoever is charged can strike back, however slow, lame or prone he is.
#[cold]
fn meet_a_charge(
    scene: &Scene,
    state: &mut State,
    who: Who,
    pick_targets: &mut impl FnMut(Situation<'_>, &mut Intent, Group),
) {
    let view = View { scene, state };
    let chargers: Group = view.everybody().filter(|other| charges(view, *other, who)).collect();
    let mut intent = view.intent(who).movement(Movement::Stay);
    if !chargers.is_empty() && view.arms(who, &intent).is_melee() {
        pick_targets(Situation::of(view, who), &mut intent, chargers);
        if legal(view, who, &intent, chargers).is_ok() {
            state.declare(who, &intent);
        }
    }
}
