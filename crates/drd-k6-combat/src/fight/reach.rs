//! Whom an attack reaches (Czech: vzdálenost).

use dice_core::Who;

use super::{Intent, Movement, View, speed::stride};
use crate::rules::Arms;
use crate::sheet::Distance;

/// How far his attack reaches in this round, with the ground that he can cover first.
pub(crate) fn reach(view: View<'_>, who: Who, intent: &Intent, arms: &Arms) -> Distance {
    match arms.reach {
        Some(range) => range.far_end(),
        None if intent.movement.draws_back() => Distance::CONTACT,
        None => stride(view, who, intent),
    }
}

/// Whether his attack gets to `target`, as things now stand.
pub(crate) fn reaches(view: View<'_>, who: Who, target: Who, arms: &Arms) -> bool {
    let Some(range) = arms.reach else {
        return gets_to(view, who, target) || charges(view, target, who);
    };
    // An area is one place: that of the first whom he named.
    let first = || view.intent(who).targets_as_named().next();
    let is_in_the_area = || first().is_none_or(|first| view.in_contact(first, target));
    view.gap(who, target) <= range.far_end() && (!arms.strikes_an_area() || is_in_the_area())
}

/// Whether he runs up to `target` to strike him.
#[inline]
pub(super) fn charges(view: View<'_>, who: Who, target: Who) -> bool {
    means_to_charge(view, who, target) && view.plans[who].can_act() && gets_to(view, who, target)
}

#[inline]
fn means_to_charge(view: View<'_>, who: Who, target: Who) -> bool {
    !view.in_contact(who, target)
        && view.intent(who).targets.contains(target)
        && view.armed(who).is_melee()
        && catches_up(view, who, target)
}

/// In contact he can strike even one who flees. One blow reaches only those who are where he ends up.
#[inline]
fn gets_to(view: View<'_>, who: Who, target: Who) -> bool {
    (view.in_contact(who, target) || catches_up(view, who, target))
        && (!view.intent(who).targets.has_several()
            || view.in_contact(strikes_beside(view, who), target))
}

/// The one at whose place he strikes: whom he runs at, or else the first that he named. One who
/// charges him is met on the way.
pub(crate) fn strikes_beside(view: View<'_>, who: Who) -> Who {
    let intent = view.intent(who);
    let mut named = intent.targets_as_named();
    match intent.movement {
        Movement::Retreat(_) | Movement::Flee(_) => who,
        _ if stride(view, who, intent) == Distance::CONTACT => who,
        Movement::Approach(goal) if intent.targets.contains(goal) => goal,
        _ => {
            let awaits_him = named.clone().find(|it| !means_to_charge(view, *it, who));
            awaits_him.or_else(|| named.next()).unwrap_or(who)
        }
    }
}

fn catches_up(view: View<'_>, who: Who, target: Who) -> bool {
    let (intent, his) = (view.intent(who), view.intent(target));
    let runs_that_way = match intent.movement {
        Movement::Stay => true,
        Movement::Approach(goal) => view.is_on_the_way(who, target, goal),
        Movement::Retreat(_) | Movement::Flee(_) => false,
    };
    let head_start =
        if his.movement.draws_back() { stride(view, target, his) } else { Distance::CONTACT };
    runs_that_way && view.gap(who, target) + head_start <= stride(view, who, intent)
}
