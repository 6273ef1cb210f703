//! The tactics that a sheet describes.

use dice_core::{Die, Group, Who, tactic::Targeting};

use super::targets::{pick, pick_targets, targets_at_once};
use super::ways::{has_only_blows, is_hindered};
use super::{FoesBySide, Tactics, footwork::nearest, sensible::sensibly};
use crate::fight::{Intent, Means, Movement, Situation, reach::reach};
use crate::rules::{Arms, Task};
use crate::sheet::{Spare, Use};

/// Each does as his sheet's `tactic` says, which by default is to be [`Sensible`](super::Sensible).
///
/// A plain tactic attacks, to wound, the enemies that it picks within reach. With none in reach he runs
/// at the nearest, and strikes back if he is charged. He loads an empty crossbow and stands up when
/// floored. When he cannot cast or shoot he falls back on his weapon, on a spare one, and then on his hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySheet;

impl Tactics for BySheet {
    fn declare(&self, now: &Situation<'_>) -> Intent {
        now.by_lot.copied().unwrap_or_else(|| {
            let mut intent = Intent::WAIT;
            by_the_sheet(now, &mut intent, &mut FoesBySide::default(), &mut |_| 1);
            intent
        })
    }

    fn ignores_the_fallen(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// He tries his spell, his weapon, each spare one, and his hands.
#[inline(always)]
pub(crate) fn by_the_sheet(
    now: &Situation<'_>,
    intent: &mut Intent,
    foes: &mut FoesBySide,
    lot: &mut impl FnMut(Die) -> i32,
) {
    let (sheet, status) = (now.sheet(now.who), now.status(now.who));
    if sheet.tactic == Targeting::Sensible {
        return sensibly(now, intent, foes);
    }
    if has_only_blows(now) {
        intent.means = Some(Means::Weapon);
        intent.targets = pick(now, intent, now.enemies(), lot).map_or(Group::EMPTY, Group::of);
        return;
    }
    let mut tries = |means, spare: Option<Spare>| {
        intent.means = Some(means);
        spare.into_iter().for_each(|spare| *intent = intent.drawing(spare.0));
        attack(now, intent, lot) || {
            *intent = Intent::WAIT;
            false
        }
    };
    let has_chosen = sheet.immobile
        || (sheet.spells.iter().any(Option::is_some)
            && status.casts != Some(0)
            && tries(Means::Spell, None))
        || ((status.is_armed() || status.spares.is_empty()) && tries(Means::Weapon, None))
        || status.spares.iter().any(|spare| tries(Means::Weapon, Some(spare)))
        || tries(Means::Unarmed, None);
    if !has_chosen {
        *intent = close_in(now, Intent::WAIT.means(Means::Unarmed));
    }
}

/// Makes an `intent` of a way to attack, and says whether that way is open to him.
#[inline(never)]
fn attack(now: &Situation<'_>, intent: &mut Intent, lot: &mut impl FnMut(Die) -> i32) -> bool {
    let (Situation { view, who, .. }, status) = (*now, now.status(now.who));
    let mut enemies = now.enemies();
    intent.targets = enemies;
    let mut arms = view.arms(who, intent);
    if arms.takes_ammunition() && status.ammunition == Some(0) {
        return false;
    }
    if arms.weapon.used == Use::Crossbow && !status.loaded {
        *intent = Intent::WAIT.task(Task::Load);
        return now.can(intent);
    }
    let is_hindered = is_hindered(now);
    if is_hindered || view.is_spread {
        let way = Intent { targets: Group::EMPTY, ..*intent };
        if arms.is_melee() && intent.task.is_none() && now.can_stand_up() {
            intent.task = Some(Task::StandUp);
        }
        enemies = in_reach(now, intent, &arms);
        intent.targets = enemies.iter().take(1).collect();
        if enemies.is_empty() {
            *intent = close_in(now, way);
            return true;
        }
        if is_hindered && !now.can(intent) {
            // A two-handed weapon takes a round to get out.
            *intent = way;
            return way.spare().is_some() && now.can(&way);
        }
        arms = view.arms(who, intent);
    }
    intent.targets = Group::EMPTY;
    pick_targets(now, intent, &arms, (enemies, std::iter::empty()), lot);
    true
}

/// As many of the enemies whom he can get at as his tactic needs to see.
#[inline(never)]
fn in_reach(now: &Situation<'_>, intent: &Intent, arms: &Arms) -> Group {
    let Situation { view, who, .. } = *now;
    let mut how_far = None;
    let is_in_reach = |enemy: &Who| {
        view.in_contact(who, *enemy)
            || view.gap(who, *enemy)
                <= *how_far.get_or_insert_with(|| reach(view, who, intent, arms))
    };
    let looked_at = view.sheet(who).tactic.looks_at(targets_at_once(view, who, arms));
    now.enemies().iter().filter(is_in_reach).take(looked_at).collect()
}

/// With nobody to attack, he runs at the nearest enemy, or gets up first.
#[inline(never)]
fn close_in(now: &Situation<'_>, way: Intent) -> Intent {
    let (Situation { view, who, .. }, enemies) = (*now, now.enemies());
    let nearest = match view.sheet(who).tactic.weighs() {
        true => nearest(now, enemies),
        false => enemies.iter().min_by_key(|enemy| view.gap(who, *enemy)),
    };
    let run = nearest.map(|enemy| way.movement(Movement::Approach(enemy)));
    let rise = now.can_stand_up().then(|| way.task(Task::StandUp));
    let mut options = run.into_iter().chain(rise).chain([way]);
    options.find(|intent| now.can(intent)).unwrap_or(Intent::WAIT).meeting_a_charge()
}
