//! What a sheet has him do under any tactic.

use dice_core::Who;

use crate::fight::{Action, Situation};
use crate::rules::{FieldOfFire, REACH_M};
use crate::sheet::Gun;

/// One whom he can put back on his feet, if he `heals`.
#[inline]
pub(super) fn fallen_friend(now: &Situation<'_>) -> Option<Who> {
    let can_rise = |friend: &Who| {
        let track = now.status(*friend).track;
        track.is_down() && !track.is_dead() && !now.status(*friend).surrendered
    };
    let habits = &now.sheet(now.who).habits;
    let mut fallen = now.allies().iter().filter(can_rise);
    match habits.heals {
        0 => None,
        _ if habits.tactic.weighs() => now.scene.cast.best(fallen.map(|it| (it, 0.0, it))),
        _ => fallen.next(),
    }
}

/// Whether any bullet of his usual burst would threaten `target`.
pub(super) fn threatens(now: &Situation<'_>, gun: &Gun, target: Who) -> bool {
    let (bullets, arc_deg) = Action::burst_of(now.sheet(now.who), gun.rounds());
    let (arc, distance_m) = (FieldOfFire::new(arc_deg.into(), None), now.distance_to(target));
    gun.band(distance_m, false).is_some()
        && arc.threatens(bullets as u16, distance_m, &now.scene.sheets.options)
}

/// Whether one who fires bursts has to run closer for them to threaten `target`, and can.
pub(super) fn closes_in(now: &Situation<'_>, gun: &Gun, target: Who) -> bool {
    let can_run = !now.sheet(now.who).habits.mounted && !now.has_moved();
    can_run && now.distance_to(target) > 2.0 * REACH_M && !threatens(now, gun, target)
}
