//! How far a fighter gets in a round (Czech: rychlost).

use dice_core::Who;

use super::{Intent, Movement, View, status::Fall};
use crate::rules::{Pace, Restriction, Task};
use crate::sheet::{Distance, Use};

/// What keeps a fighter where he is.
pub(super) const ROOTED: &[Restriction] =
    &[Restriction::Pinned, Restriction::ArmPinned, Restriction::Grabbed, Restriction::Floored];

/// The fastest that he can go while he does all else in his intent.
pub(super) fn pace(view: View<'_>, who: Who, intent: &Intent) -> Pace {
    let shoots = !intent.targets.is_empty() && {
        let arms = view.arms(who, intent);
        // A loaded weapon can be let off before he starts to run.
        let runs_after =
            arms.weapon.used == Use::Crossbow && matches!(intent.movement, Movement::Flee(_));
        !arms.is_melee() && !runs_after
    };
    let is_slowed = shoots || matches!(intent.movement, Movement::Retreat(_));
    let by_task = intent.task.map_or(Pace::Run, Task::pace);
    by_task.min(if is_slowed { Pace::Half } else { Pace::Run })
}

/// How far he gets in this round.
pub(super) fn stride(view: View<'_>, who: Who, intent: &Intent) -> Distance {
    let (sheet, plan) = (view.sheet(who), &view.plans[who]);
    // A standing block bars only his way on. A new one bars the way that he meant to take.
    let is_blocked =
        (plan.is_cut_off || !intent.movement.draws_back()) && view.conditions.is_blocked(who);
    match (plan.began, pace(view, who, intent)) {
        _ if plan.is_halted || sheet.immobile || is_blocked => Distance::CONTACT,
        _ if plan.fall > plan.began && plan.charged.is_none() => Distance::CONTACT,
        (Fall::Unconscious, _) | (_, Pace::Still) => Distance::CONTACT,
        (Fall::Out, _) => Distance::CRAWL,
        _ if view.conditions.first_of(who, ROOTED).is_some() => Distance::CONTACT,
        (_, Pace::Run) if !view.status(who).limps() => sheet.speed.run(),
        _ => sheet.speed.run().half(),
    }
}

/// How far he can run in a round, once nothing holds him.
pub(crate) fn top_speed(view: View<'_>, who: Who) -> Distance {
    let (sheet, status) = (view.sheet(who), view.status(who));
    match status.limps() {
        _ if sheet.immobile => Distance::CONTACT,
        _ if status.is_out() => Distance::CRAWL,
        true => sheet.speed.run().half(),
        false => sheet.speed.run(),
    }
}
