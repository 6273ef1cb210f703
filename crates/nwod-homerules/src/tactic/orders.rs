//! Following orders, which come before any tactic.

use dice_core::{Who, Within, cast::Stands};

use super::plain::pick_target;
use crate::fight::{
    Action, Conduct, Error, Order, Situation, acting::take_aim, legal::legal, moments::Ring,
};
use crate::rules::{Pace, Way};

/// The first of his orders whose condition holds and which is legal now. By his tactic he would do the `usual`.
#[inline(never)]
pub(crate) fn follow(now: &Situation<'_>, usual: Action) -> Result<Option<Conduct>, Error> {
    let Situation { who, scene, state, .. } = *now;
    for order in &scene.orders[who] {
        let other = party(now, order, usual);
        let holds = scene.abilities.holds(&order.when, (who, other), &Ring { scene, state });
        if holds.map_err(|error| error.widen()).within(&order.path)?
            && let Some(conduct) = aimed_at(now, order, other)
        {
            return Ok(Some(conduct));
        }
    }
    Ok(None)
}

/// Each of his orders that is legal now, whatever its condition, for a player or an adviser to choose from.
pub(crate) fn options<'a>(
    now: &'a Situation<'_>,
    usual: Action,
) -> impl Iterator<Item = Conduct> + 'a {
    now.scene.orders[now.who]
        .iter()
        .filter_map(move |order| aimed_at(now, order, party(now, order, usual)))
}

/// The one whom it names, or else whom his tactic attacks, goes for, or would pick.
fn party(now: &Situation<'_>, order: &Order, usual: Action) -> Option<Who> {
    let goal = if let Action::Move(Way::Toward(it)) | Action::Run(Way::Toward(it)) = usual {
        Some(it)
    } else {
        None
    };
    let picked = || pick_target(now, now.sheet(now.who).gun_in_use(), |_| now.lot.unwrap_or(1));
    order.named.or(usual.target()).or(goal).or_else(picked)
}

/// The order as what he does about that `other`, if it is legal.
fn aimed_at(now: &Situation<'_>, order: &Order, other: Option<Who>) -> Option<Conduct> {
    let (mut conduct, other, rounds) = (order.conduct, other?, now.rounds_left());
    let fill_in =
        |somebody: &mut Who| *somebody = if *somebody == now.who { other } else { *somebody };
    let most = |bullets: i32| if order.fires_what_is_left { bullets.min(rounds) } else { bullets };
    if let Some(Way::Toward(somebody) | Way::AwayFrom(somebody)) = &mut conduct.way {
        fill_in(somebody);
    }
    match &mut conduct.action {
        Action::Shoot(target, trigger) => {
            fill_in(target);
            trigger.bullets = most(trigger.bullets);
        }
        Action::Burst { target, bullets, .. } => {
            fill_in(target);
            *bullets = most(*bullets);
        }
        Action::Strike(somebody, _)
        | Action::Move(Way::Toward(somebody) | Way::AwayFrom(somebody))
        | Action::Run(Way::Toward(somebody) | Way::AwayFrom(somebody)) => fill_in(somebody),
        _ => {}
    }
    // One who cannot reach runs instead, and that is not worth a counter.
    let is_of_use = match conduct.action {
        action if action.target().is_some_and(|it| !now.status(it).stands()) => false,
        Action::Heal(patient, ..) => !now.status(patient).track.is_dead(),
        _ if now.scene.cost(now.who, &conduct).is_none() || conduct.way.is_some() => true,
        Action::Shoot(target, _) => take_aim(now, target, false).is_some(),
        Action::Strike(target, _) => now.can_strike(target, Pace::Run),
        _ => true,
    };
    (is_of_use && legal(now, conduct).is_ok()).then_some(conduct)
}
