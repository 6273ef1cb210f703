//! The tactics that a sheet describes.

use dice_core::{Die, Group, Who, tactic::Targeting};

use super::habits::{closes_in, fallen_friend, threatens};
use super::{
    Tactics,
    rating::threat,
    sensible::{best_attack, sensibly},
};
use crate::fight::{Action, Situation};
use crate::rules::{Metres, Pace, Swing, Trigger, Way};
use crate::sheet::{DamageType, Gun};

/// Each does as his sheet's `tactic` says, which by default is to be [`Sensible`](super::Sensible).
///
/// A plain tactic attacks the enemy that it picks among those in reach. He reloads when empty, aims when only that reaches, and runs at an enemy when he reaches none.
/// One who `heals` sees to a fallen friend first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySheet;

impl Tactics for BySheet {
    fn choose(&self, now: &Situation<'_>) -> Action {
        by_the_sheet(now, |_| now.lot.unwrap_or(1))
    }

    fn is_simple(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

#[inline]
pub(crate) fn by_the_sheet(now: &Situation<'_>, lot: impl FnOnce(Die) -> i32) -> Action {
    let (sheet, rounds) = (now.sheet(now.who), now.rounds_left());
    if sheet.habits.tactic == Targeting::Sensible {
        return sensibly(now);
    }
    if let Some(friend) = fallen_friend(now) {
        return Action::Heal(friend, DamageType::Lethal, sheet.habits.heals);
    }
    let gun = sheet.gun_in_use();
    if gun.is_some() && rounds == 0 {
        return Action::Reload;
    }
    let Some(target) = pick_target(now, gun, lot) else { return Action::Wait };
    let Some(gun) = gun else { return Action::Strike(target, Swing::usual(sheet)) };
    let (distance_m, fires_bursts) = (now.distance_to(target), sheet.habits.arc_deg.is_some());
    let needs_aim = || {
        distance_m > gun.reach_m(now.status(now.who).aimed > 0) && distance_m <= gun.reach_m(true)
    };
    if fires_bursts && threatens(now, gun, target) {
        Action::usual_burst(sheet, target, rounds)
    } else if fires_bursts && closes_in(now, gun, target) {
        Action::Run(Way::Toward(target))
    } else if needs_aim() && !now.has_moved() {
        Action::Aim
    } else {
        let bullets = sheet.habits.bullets.min(rounds);
        Action::Shoot(target, Trigger { bullets, ..Trigger::usual(sheet) })
    }
}

/// An enemy whom he can reach, or else any.
#[inline]
pub(super) fn pick_target(
    now: &Situation<'_>,
    gun: Option<&Gun>,
    lot: impl FnOnce(Die) -> i32,
) -> Option<Who> {
    let (habits, mut enemies) = (&now.sheet(now.who).habits, now.enemies());
    let reaches = |enemy: &Who| match gun {
        Some(gun) if habits.arc_deg.is_some() => threatens(now, gun, *enemy),
        Some(gun) => gun.band(now.distance_to(*enemy), true).is_some(),
        None => now.can_strike(*enemy, Pace::Run),
    };
    // Without a map all are equally far.
    if now.scene.has_map() {
        let in_reach: Group =
            enemies.iter().filter(reaches).take(habits.tactic.looks_at(1)).collect();
        enemies = if in_reach.is_empty() { enemies } else { in_reach };
    }
    let distance = |enemy| Metres::from(now.distance_to(enemy));
    let (free, worth) = (
        |enemy| now.status(enemy).track.free(),
        |enemy| best_attack(now, enemy, threat(now, enemy)).worth,
    );
    habits.tactic.pick((&now.scene.cast, enemies), distance, free, worth, lot)
}
