//! The course of a round (Czech: průběh kola), which an attack, a round and a fight all play.
//!
//! 1. Everybody declares his intent.
//! 2. Those in conflict roll against each other, one pair at a time.
//! 3. At the round's end they have moved and done their tasks, and their wounds take their toll.

use dice_core::{Chance, Flow, Illegal};

use super::declaring::{ask, declare_from};
use super::doing_tasks::{do_tasks, surrender, use_up_aim_and_spell};
use super::moments::{Ring, begin_rolling};
use super::wounds::{take_stock, work_a_poison};
use super::{
    Decider, Error, Phase, Plan, Scene, State, View, clash, clash::contest_items,
    movement::move_everybody, next_clash, reveal_intents, state::are_spread,
};
use crate::rules::{Dose, Event, Task};

/// Plays one step. Returns `NextRound` before the first round and after each.
#[inline(always)]
pub(crate) fn step(
    scene: &Scene,
    state: &mut State,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Flow {
    match play_phase(scene, state, decider, chance)
        .and_then(|next| check_abilities(state).map(|()| next))
    {
        Ok(next) => {
            state.phase = next;
            if next == Phase::NEW_ROUND { Flow::NextRound } else { Flow::Continue }
        }
        Err(error) => Flow::Illegal(Illegal::new(error)),
    }
}

/// Fails if an ability has met an error in this step.
#[inline(always)]
pub(crate) fn check_abilities(state: &State) -> Result<(), Error> {
    state.ledger.check().map_err(|error| error.clone().widen())
}

#[inline(always)]
fn play_phase(
    scene: &Scene,
    state: &mut State,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<Phase, Error> {
    Ok(match state.phase {
        Phase::BeforeTheFight => Phase::NEW_ROUND,
        Phase::Intents(first) => match declare_from(scene, state, first, decider, chance)? {
            Some(next) => Phase::Intents(next),
            None => after_an_intent(scene, state, decider, chance),
        },
        Phase::Declaring(who) => {
            ask(scene, state, who, decider, chance);
            after_an_intent(scene, state, decider, chance)
        }
        Phase::Clash(this) => {
            clash(scene, state, this, decider, chance)?;
            next_clash(View { scene, state }, this.in_turn).map_or(Phase::End, Phase::Clash)
        }
        Phase::End => {
            let_time_pass(scene, state, chance);
            take_the_toll(scene, state, true, chance);
            poison(scene, state, chance)
        }
        Phase::Poison => poison(scene, state, chance),
    })
}

/// The next player declares. After the last, the rolling begins.
#[inline(never)]
fn after_an_intent(
    scene: &Scene,
    state: &mut State,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Phase {
    if let Some(who) = chance.next_to_decide(state.standing() - state.settled) {
        return Phase::Declaring(who);
    }
    reveal_intents(scene, state, &mut |now, intent, chargers| {
        decider.strike_back(now, intent, chargers, chance)
    });
    for who in state.stirring.iter() {
        if state.intent(who).does(Task::Surrender) {
            surrender(state, who, chance);
        }
    }
    if !scene.abilities.is_empty() {
        begin_rolling(scene, state, chance);
    }
    contest_items(scene, state, chance);
    next_clash(View { scene, state }, None).map_or(Phase::End, Phase::Clash)
}

#[inline(never)]
fn let_time_pass(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    if !state.stirring.is_empty() {
        move_everybody(scene, state, chance);
    }
    state.conditions.run_out();
    state.doses.iter_mut().for_each(Dose::count_down);
}

/// Tasks went on while the blows fell, and so are done before anybody drops. They come after what
/// abilities do about the wounds, and before those that act as a round `ends`.
pub(crate) fn take_the_toll(
    scene: &Scene,
    state: &mut State,
    ends: bool,
    chance: &mut impl Chance<Event>,
) {
    let has_abilities = !scene.abilities.is_empty();
    if has_abilities {
        scene.abilities.settle(&mut Ring { scene, state }, chance);
    }
    if !state.stirring.is_empty() {
        for who in state.stirring.iter() {
            use_up_aim_and_spell(scene, state, who);
            // A hold that was bought in this round already stops his task.
            state.conditions.enforce(who);
        }
        do_tasks(scene, state, chance);
    }
    if has_abilities && ends {
        scene.abilities.end_round(&mut Ring { scene, state }, chance);
    }
    state.let_go();
    // Only one who stirs can move, or bring another back to his feet.
    if state.is_spread || !state.stirring.is_empty() {
        state.is_spread = are_spread(&state.statuses);
    }
    for who in (state.statuses.count_heads() | std::mem::take(&mut state.stirring)).iter() {
        take_stock(scene, state, who, chance);
    }
    state.plans.iter_mut().for_each(|plan| *plan = Plan::idle(plan.fall));
}

/// Each poison that is due works in a step of its own.
fn poison(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) -> Phase {
    work_a_poison(scene, state, chance);
    if state.doses.iter().any(Dose::is_due) { Phase::Poison } else { Phase::NEW_ROUND }
}
