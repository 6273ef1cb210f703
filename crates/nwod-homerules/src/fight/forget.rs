//! What no longer matters to a fight's outcome. No rule lives here: a table never calls it.

use dice_core::Group;

use super::{FightState, Phase};
use crate::{Status, Track, bleeding::MINUTE, status::Attacked};

const DOWN: Status = Status::fresh(Track::new(0));
const UP: Status = Status::fresh(Track::new(1));

impl FightState {
    #[inline]
    pub(super) fn forget(&mut self, simple_tactics: bool) {
        let acted = match self.phase {
            Phase::Over => return self.keep_only_who_is_down(),
            // Other tactics may look at anything, and may heal the down.
            _ if !simple_tactics => return,
            Phase::Initiative | Phase::Lots(_) | Phase::NewTurn => self.order.len(),
            Phase::Rally(place) | Phase::Act(place) => usize::from(place),
            Phase::Autofire(place, ..) => usize::from(place) + 1,
        };
        let still_to_act: Group = self.order[acted..].iter().copied().collect();
        let on_one_to_act = |attack: &Attacked| {
            u8::try_from(attack.target).is_ok_and(|at| still_to_act.contains(dice_core::Who(at)))
        };
        for who in self.order.iter().copied() {
            let status = &mut self.statuses[who];
            if status.track.is_down() || status.unconscious {
                *status = DOWN;
                continue;
            }
            if self.bleeding_matters == 0 && status.bleeds_in == MINUTE {
                (status.bleeding, status.bleeds_in) = (0, 0);
            }
            let now = status.attacked_now;
            status.attacked_before =
                status.attacked_before.filter(|old| on_one_to_act(old) && now != Some(*old));
            status.shock_is_new &= still_to_act.contains(who);
            if (still_to_act - Group::of(who)).is_empty() {
                status.defense_spent = 0;
            }
        }
    }

    fn keep_only_who_is_down(&mut self) {
        for status in &mut self.statuses {
            *status = if status.is_down() { DOWN } else { UP };
        }
        self.order.clear();
        self.bleeding_matters = 0;
    }
}
