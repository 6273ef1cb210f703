//! What no longer matters to a fight's outcome. No rule lives here: a table never calls it.

use dice_core::{Group, Who};

use super::{Fight, FightState, Phase, Tactics};
use crate::{Status, Track, status::Attacked};

/// What an outcome shows of each fighter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    WhoIsDown,
    Wounds,
}

impl<T: Tactics> Fight<T> {
    pub(super) fn forget_keeping(&self, keep: Keep, state: &mut FightState) {
        let late = std::mem::take(&mut state.bleed_too_late);
        if state.phase == Phase::Over {
            return state.keep_only(keep);
        }
        if !state.initiative.contains(&None) {
            state.initiative.clear();
        }
        // Other tactics may look at anything, and may heal the down.
        if !self.tactics.is_simple() {
            return;
        }
        for (who, status) in Who::each(state.statuses.iter_mut()) {
            if late.contains(who) || state.bleeding_matters == 0 && status.bleeds_anew() {
                (status.bleeding, status.bleeds_in) = (0, 0);
            }
            if (status.track.is_down() || status.unconscious) && !self.scene.has_healing {
                *status = status.fallen(keep);
            } else {
                status.forget_what_lapses_unread(who, state.to_act);
            }
        }
    }
}

impl FightState {
    fn keep_only(&mut self, keep: Keep) {
        for status in self.statuses.iter_mut() {
            let track = if keep == Keep::Wounds { status.track } else { Track::new(1) };
            *status = Status { unconscious: status.is_down(), ..Status::fresh(track) };
        }
        self.order.clear();
        self.initiative.clear();
        self.map.clear();
        (self.to_act, self.place, self.bleeding_matters) = (Group::EMPTY, 0, 0);
    }
}

impl Status {
    /// What is left of one who will not rise again.
    fn fallen(&self, keep: Keep) -> Self {
        let Self { track, bleeding, bleeds_in, .. } = *self;
        match keep {
            Keep::WhoIsDown => Self::fresh(Track::new(0)),
            Keep::Wounds => Self { bleeding, bleeds_in, unconscious: true, ..Self::fresh(track) },
        }
    }

    /// What nobody can still read in this turn takes its next turn's value now.
    fn forget_what_lapses_unread(&mut self, who: Who, to_act: Group) {
        let next = self.in_the_next_turn();
        if !to_act.contains(who) {
            self.shock_is_new = next.shock_is_new;
        }
        if (to_act - Group::of(who)).is_empty() {
            self.defense_spent = next.defense_spent;
        }
        let is_read = |old: &Attacked| old.is_on_one_of(to_act) && Some(*old) != self.attacked_now;
        self.attacked_before = self.attacked_before.filter(is_read);
    }
}
