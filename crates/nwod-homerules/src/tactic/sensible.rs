//! The default tactic.

use dice_core::Who;

use super::rating::{Pair, TRACE, burst, threat};
use super::{
    Tactics,
    habits::{closes_in, fallen_friend},
};
use crate::fight::{Action, Situation};
use crate::rules::{MAX_AIM, Pace, REACH_M, Swing, Trigger, Way};
use crate::sheet::{DamageType, Gun, Status};

/// Fights as a competent player would, whatever the sheet's `tactic`.
///
/// - He attacks whoever could do him most harm, for the least work. One who is in shock can wait.
/// - He shoots or strikes, whichever the rules' odds say does more. One whose sheet has him fire bursts
///   does, unless that would cost his friends more than his enemies.
/// - Before a shot he walks closer if that gains a range band, or he can hardly hit from where he is. He
///   never leaves cover or a mount for that.
/// - He aims if that does more than shooting in each of those turns.
/// - One who `heals` sees to a fallen friend first.
///
/// [`Tactics`] shows how your own can fall back on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sensible;

impl Tactics for Sensible {
    fn choose(&self, now: &Situation<'_>) -> Action {
        sensibly(now)
    }

    fn is_simple(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

#[inline(never)]
pub(super) fn sensibly(now: &Situation<'_>) -> Action {
    if let Some(friend) = fallen_friend(now) {
        return Action::Heal(friend, DamageType::Lethal, now.sheet(now.who).habits.heals);
    }
    let enemies = now.enemies();
    let rated = enemies.iter().map(|enemy| {
        let attack =
            best_attack(now, enemy, if enemies.has_several() { threat(now, enemy) } else { 1.0 });
        (enemy, attack.worth, (enemy, attack))
    });
    let Some((target, Attack { action, share, .. })) = now.scene.cast.best(rated) else {
        return Action::Wait;
    };
    match (action, now.gun()) {
        (Action::Shoot(..) | Action::Burst { .. }, _) if now.rounds_left() == 0 => Action::Reload,
        (Action::Shoot(..), Some(gun)) if !now.has_moved() => {
            line_up(now, gun, target, share).unwrap_or(action)
        }
        _ => action,
    }
}

/// An attack on one enemy, the share of him that it takes, and what that is worth.
pub(super) struct Attack {
    action: Action,
    share: f32,
    pub(super) worth: f32,
}

/// His best attack on one who is so much of a `threat`.
#[inline(always)]
pub(super) fn best_attack(now: &Situation<'_>, enemy: Who, threat: f32) -> Attack {
    let (sheet, pair) = (now.sheet(now.who), Pair::with(now, enemy));

    let attack = |action, share| Attack {
        action,
        share,
        worth: threat * if share > 0.0 { share } else { TRACE / (1.0 + pair.distance_m as f32) },
    };
    let blow = |pace| {
        let share = if now.can_strike(enemy, pace) { pair.blow(now) } else { 0.0 };
        attack(Action::Strike(enemy, Swing::with_what_he_has(sheet)), share)
    };
    let Some(gun) = sheet.gun_in_use() else { return blow(Pace::Run) };
    // An empty gun costs him a turn.
    let (rounds, readiness) = match now.status(now.who).rounds_in(gun) {
        0 => (gun.rounds(), 0.5),
        left => (left, 1.0),
    };
    let trigger = Trigger { bullets: sheet.habits.bullets.min(rounds), ..Trigger::usual(sheet) };

    let mut best = attack(Action::Shoot(enemy, trigger), readiness * pair.shot(now, gun));
    if !sheet.habits.mounted
        && now.can_strike(enemy, Pace::Walk)
        && let fist = blow(Pace::Walk)
        && fist.worth > best.worth
    {
        best = fist;
    }
    if sheet.habits.arc_deg.is_some() {
        let worth = burst(now, gun, enemy, Action::burst_of(sheet, rounds));
        if worth > 0.0 {
            // Any burst that does more good than harm comes before any shot.
            return Attack {
                action: Action::usual_burst(sheet, enemy, rounds),
                worth: 2.0 + worth,
                ..best
            };
        } else if closes_in(now, gun, enemy) {
            best.action = Action::Run(Way::Toward(enemy));
        }
    }
    best
}

/// A share so small that he walks on as he shoots, though the next band is further off.
const HARDLY_ANY: f32 = 0.06;

/// What he had better do first than fire a shot that takes this `share`.
#[inline(always)]
fn line_up(now: &Situation<'_>, gun: &Gun, target: Who, share: f32) -> Option<Action> {
    let (pair @ Pair { statuses: [own, his], .. }, sheet) =
        (Pair::with(now, target), now.sheet(now.who));
    let shot = |aimed, distance_m| {
        Pair { statuses: [&Status { aimed, ..*own }, his], distance_m, ..pair }.shot(now, gun)
    };
    // No aim can double a shot that takes half of him anyway.
    let turns = (1..=MAX_AIM - own.aimed).take_while(|turns| share * f32::from(1 + turns) < 1.0);
    let by_aiming = turns
        .map(|it| shot(own.aimed + it, pair.distance_m) / f32::from(1 + it))
        .fold(0.0, f32::max);
    let can_walk =
        now.scene.has_map() && !sheet.habits.mounted && now.scene.cover(now.state, now.who) == 0;
    let closer_m = (pair.distance_m - now.legs().metres(Pace::Walk)).max(REACH_M);
    let from_here = share.max(by_aiming);
    let is_too_far = || from_here > 0.0 && from_here < HARDLY_ANY && shot(0, REACH_M) > from_here;
    if can_walk && (shot(0, closer_m) > from_here || is_too_far()) {
        return Some(Action::Move(Way::Toward(target)));
    }
    (by_aiming > share).then_some(Action::Aim)
}
