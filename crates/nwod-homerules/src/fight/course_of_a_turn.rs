//! The order of things within a turn, which a declared turn and a whole fight both play.

use dice_core::{Chance, Flow, Group, Illegal, Who, Within, cast::Stands};

use super::{Decider, Error, FightState, Phase, Scene, Situation, acting::Acting, moments::Ring};
use crate::rules::{Event, MINUTE, initiative};

/// Plays one step. Initiative comes before the first turn.
#[inline(always)]
pub(crate) fn step(
    scene: &Scene,
    state: &mut FightState,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Flow {
    let played = play_phase(scene, state, decider, chance)
        .and_then(|next| state.check_abilities().map(|()| next));
    state.statuses.count_heads();
    state.phase = match played {
        Err(error) => return Flow::Illegal(Illegal::new(error)),
        // Bullets fly on, even once the target is down.
        Ok(Some(firing @ (Phase::Autofire(..) | Phase::Spraying(..)))) => firing,
        _ if decider.is_over(state) => Phase::Over,
        Ok(Some(phase)) => phase,
        Ok(None) => next_in_order(scene, state),
    };
    match state.phase {
        Phase::Over => Flow::Over,
        Phase::NewTurn => Flow::NextRound,
        _ => Flow::Continue,
    }
}

/// Returns the phase that follows, or `None` for the next fighter in the order.
#[inline]
fn play_phase(
    scene: &Scene,
    state: &mut FightState,
    decider: &impl Decider,
    chance: &mut impl Chance<Event>,
) -> Result<Option<Phase>, Error> {
    let sheets = &scene.sheets;
    Ok(match state.phase {
        Phase::Initiative if scene.order.is_some() || scene.rolls_each_turn => Some(Phase::NewTurn),
        Phase::Initiative => Some(roll_initiative(scene, state, chance)),
        Phase::NewTurn if scene.rolls_each_turn => Some(roll_initiative(scene, state, chance)),
        Phase::Lots(tied) => {
            let tied = initiative::draw_lots(&mut state.order, tied, chance);
            Some(after_initiative(scene, state, tied, chance))
        }
        Phase::NewTurn | Phase::Ordered => {
            begin_turn(scene, state, chance);
            None
        }
        Phase::StayConscious(who) => {
            let stays = sheets.body(who, &mut state.statuses[who]).stay_conscious(chance);
            stays.then(|| once_conscious(state, who))
        }
        Phase::ShakeOffShock(who) => {
            let acts = sheets.body(who, &mut state.statuses[who]).shake_off_shock(chance);
            if !acts {
                state.to_act.remove(who);
            }
            acts.then_some(Phase::Act(who))
        }
        Phase::Act(who) => {
            let conduct = decider
                .conduct(Situation::of(who, scene, state), chance)
                .within(scene.cast.path(who))?;
            Acting::new(scene, state, decider, chance).carry_out(who, conduct)
        }
        Phase::Autofire(volley, stage) => {
            Acting::new(scene, state, decider, chance).go_on_firing(volley, stage, &[])
        }
        Phase::Spraying(sweep, spray) => {
            Acting::new(scene, state, decider, chance).go_on_spraying(sweep, spray)
        }
        Phase::EndOfTurn => {
            scene.abilities.end_round(&mut Ring { scene, state }, chance);
            Some(Phase::NewTurn)
        }
        Phase::Over => Some(Phase::Over),
    })
}

/// They roll in listed order.
fn roll_initiative(
    scene: &Scene,
    state: &mut FightState,
    chance: &mut impl Chance<Event>,
) -> Phase {
    state.order.sort_unstable();
    let tied = initiative::roll(&scene.sheets, &mut state.order, &mut state.initiative, chance);
    after_initiative(scene, state, tied, chance)
}

fn after_initiative(
    scene: &Scene,
    state: &FightState,
    tied: Group,
    chance: &mut impl Chance<Event>,
) -> Phase {
    if !tied.is_empty() {
        return Phase::Lots(tied);
    }
    initiative::announce(&state.order, chance);
    if scene.rolls_each_turn { Phase::Ordered } else { Phase::NewTurn }
}

/// What lasts a turn lapses, wounds regenerate, and the clocks of knockouts and bleeding go on.
fn begin_turn(scene: &Scene, state: &mut FightState, chance: &mut impl Chance<Event>) {
    initiative::admit_latecomers(&scene.sheets, &mut state.order, &mut state.initiative, chance);
    (state.to_act, state.place, state.awake) = (scene.cast.everybody(), 0, Group::EMPTY);
    let is_late = state.bleeding_matters == 0;
    state.bleeding_matters = state.bleeding_matters.saturating_sub(1);
    state.turns_left = state.turns_left.saturating_sub(1);
    for (who, status) in Who::each(state.statuses.iter_mut()) {
        if is_late && status.bleeds_in == MINUTE {
            state.bleed_too_late.insert(who);
        }
        *status = status.in_the_next_turn();
        scene.sheets.body(who, status).pass_a_turn(chance);
    }
}

/// Passes over the down. A dodge lasts until his place comes, whether he can act or not.
#[inline(always)]
pub(crate) fn next_in_order(scene: &Scene, state: &mut FightState) -> Phase {
    while let Some(&who) = state.order.get(usize::from(state.place)) {
        if state.to_act.contains(who) {
            if state.statuses[who].dodging {
                state.statuses[who].dodging = false;
            }
            let status = &state.statuses[who];
            if status.stands() {
                return if status.track.is_full() && !state.awake.contains(who) {
                    Phase::StayConscious(who)
                } else {
                    once_conscious(state, who)
                };
            }
            if status.knocked_out > 0 {
                state.statuses[who].lapse_brief_shock();
            }
            state.to_act.remove(who);
        }
        state.place += 1;
    }
    if scene.abilities.is_empty() { Phase::NewTurn } else { Phase::EndOfTurn }
}

#[inline]
pub(crate) fn once_conscious(state: &FightState, who: Who) -> Phase {
    if state.statuses[who].shock() > 0 { Phase::ShakeOffShock(who) } else { Phase::Act(who) }
}
