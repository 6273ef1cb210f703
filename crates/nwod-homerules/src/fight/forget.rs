//! What no longer matters to an outcome. No rule lives here: a table never calls it.

use dice_core::{Group, Who};

use super::{FightState, Phase, Scene};
use crate::rules::MINUTE;
use crate::sheet::{Attacked, Status, Track};

/// What an outcome shows of each fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keep {
    WhoIsDown,
    Wounds,
    /// Those, and whether he would bleed to death.
    Bleeding,
}

/// Tactics that are not `simple` may look at anything, and may heal the down. A `party` goes on to
/// a further fight, and so keeps all that lasts.
#[inline]
pub(crate) fn forget(
    scene: &Scene,
    state: &mut FightState,
    (keep, party): (Keep, Group),
    is_simple: bool,
) {
    let late = std::mem::take(&mut state.bleed_too_late);
    if state.phase == Phase::Over {
        return keep_only(state, keep, party);
    }
    if keep != Keep::Bleeding {
        state.turns_left = 0;
    }
    if scene.rolls_each_turn && state.phase == Phase::NewTurn {
        state.order.sort_unstable();
    }
    if !state.initiative.contains(&None) {
        state.initiative.clear();
    }
    for (who, status) in Who::each(state.statuses.iter_mut()).filter(|_| is_simple) {
        let is_late =
            late.contains(who) || state.bleeding_matters == 0 && status.bleeds_in == MINUTE;
        if is_late && !party.contains(who) {
            match keep {
                Keep::Bleeding if scene.sheets[who].regeneration > 0 || !status.is_bleeding() => {}
                Keep::Bleeding => status.bleeds_in = MINUTE,
                _ => (status.bleeding, status.bleeds_in) = (0, 0),
            }
        }
        if (status.track.is_down() || status.unconscious)
            && !status.surrendered
            && !scene.has_healing
        {
            *status = if party.contains(who) { status.lasting() } else { fallen(status, keep) };
        } else {
            forget_what_lapses_unread(status, who, state.to_act);
        }
    }
    state.statuses.count_heads();
}

fn keep_only(state: &mut FightState, keep: Keep, party: Group) {
    for (who, status) in Who::each(state.statuses.iter_mut()) {
        let Status { surrendered, doomed, knocked_out, .. } = *status;
        let down =
            |kept: Status| Status { unconscious: status.is_down(), rounds_left: None, ..kept };
        let kept = match keep {
            _ if party.contains(who) => {
                Status { knocked_out: knocked_out.min(1), ..status.lasting() }
            }
            Keep::Bleeding => down(status.lasting()),
            Keep::Wounds => down(Status::fresh(status.track)),
            Keep::WhoIsDown => down(Status::fresh(Track::new(1))),
        };
        *status = Status { surrendered, doomed, ..kept };
    }
    state.order.clear();
    state.initiative.clear();
    state.map.clear();
    (state.to_act, state.place, state.bleeding_matters, state.turns_left) = (Group::EMPTY, 0, 0, 0);
}

/// What is left of one who will not rise again.
fn fallen(status: &Status, keep: Keep) -> Status {
    match keep {
        Keep::WhoIsDown => Status::default(),
        Keep::Wounds | Keep::Bleeding => {
            Status { unconscious: true, rounds_left: None, ..status.lasting() }
        }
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
