//! What no longer matters to an outcome. No rule lives here: a table never calls it.

use dice_core::{Group, Who};

use super::{FightState, Phase, Scene};
use crate::rules::MINUTE;
use crate::sheet::{Attacked, Status, Track};

/// What an outcome shows of each fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    WhoIsDown,
    Wounds,
}

/// Tactics that are not `simple` may look at anything, and may heal the down.
#[inline]
pub(crate) fn forget(scene: &Scene, state: &mut FightState, keep: Keep, is_simple: bool) {
    let late = std::mem::take(&mut state.bleed_too_late);
    if state.phase == Phase::Over {
        return keep_only(state, keep);
    }
    if !state.initiative.contains(&None) {
        state.initiative.clear();
    }
    for (who, status) in Who::each(state.statuses.iter_mut()).filter(|_| is_simple) {
        if late.contains(who) || state.bleeding_matters == 0 && status.bleeds_in == MINUTE {
            (status.bleeding, status.bleeds_in) = (0, 0);
        }
        if (status.track.is_down() || status.unconscious)
            && !status.surrendered
            && !scene.has_healing
        {
            *status = fallen(status, keep);
        } else {
            forget_what_lapses_unread(status, who, state.to_act);
        }
    }
    state.statuses.count_heads();
}

fn keep_only(state: &mut FightState, keep: Keep) {
    for status in state.statuses.iter_mut() {
        let track = if keep == Keep::Wounds { status.track } else { Track::new(1) };
        *status = Status {
            unconscious: status.is_down(),
            surrendered: status.surrendered,
            ..Status::fresh(track)
        };
    }
    state.order.clear();
    state.initiative.clear();
    state.map.clear();
    (state.to_act, state.place, state.bleeding_matters) = (Group::EMPTY, 0, 0);
}

/// What is left of one who will not rise again.
fn fallen(&Status { track, bleeding, bleeds_in, .. }: &Status, keep: Keep) -> Status {
    match keep {
        Keep::WhoIsDown => Status::default(),
        Keep::Wounds => Status { bleeding, bleeds_in, unconscious: true, ..Status::fresh(track) },
    }
}

/// What nobody can still read in this turn takes its next turn's value now.
#[inline]
fn forget_what_lapses_unread(status: &mut Status, who: Who, to_act: Group) {
    let next = status.in_the_next_turn();
    if !to_act.contains(who) {
        status.shock_is_new = next.shock_is_new;
    }
    if (to_act - Group::of(who)).is_empty() {
        status.defense_spent = next.defense_spent;
    }
    let is_read = |old: &Attacked| {
        old.target.present().is_some_and(|it| to_act.contains(it))
            && Some(*old) != status.attacked_now
    };
    status.attacked_before = status.attacked_before.filter(is_read);
}

/// Keeps only what the harm of one attack shows. Further wounds can add to it, but only death takes away.
pub(crate) fn keep_only_harm(status: &mut Status) {
    *status = Status {
        lasting_shock: (status.shock() > 0).into(),
        bleeding: status.is_bleeding().into(),
        unconscious: status.unconscious,
        knocked_out: status.knocked_out.min(1),
        ..Status::fresh(status.track)
    };
}
