//! The tactics that a sheet describes.

use dice_core::{Die, Group, Targeting, Who};

use super::{Action, Situation, Tactics, moving::Pace};
use crate::{DamageType, Gun, Way, map::REACH_M, spray::FieldOfFire};

/// Attacks the enemy that his sheet's `tactic` picks among those whom he can reach: the first
/// listed, unless it says otherwise.
///
/// He reloads when empty, aims when only that reaches, and runs at an enemy when he reaches none.
/// One who `heals` sees to a fallen friend first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstEnemy;

impl Tactics for FirstEnemy {
    fn choose(&self, now: &Situation<'_>) -> Action {
        now.by_lot.unwrap_or_else(|| now.by_the_sheet(|_| 1))
    }

    fn is_simple(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

impl Situation<'_> {
    pub(super) fn by_the_sheet(&self, lot: impl FnOnce(Die) -> i32) -> Action {
        let sheet = self.fighter(self.who);
        if let Some(heal) = self.heal_a_friend() {
            return heal;
        }
        let gun = self.gun().filter(|_| !sheet.unarmed);
        if gun.is_some() && self.rounds_left() == 0 {
            return Action::Reload;
        }
        let Some(target) = self.pick_target(gun, lot) else { return Action::Wait };
        let Some(gun) = gun else { return Action::Strike(target, sheet.swing()) };

        let mut trigger = sheet.trigger();
        trigger.bullets = trigger.bullets.min(self.rounds_left());
        let reaches = |aimed| gun.find_band(self.distance_to(target), aimed).is_some();
        let needs_aim = reaches(true) && !reaches(self.status(self.who).aim() > 0);
        match sheet.arc_deg {
            Some(arc_deg) if self.threatens(gun, target) => {
                Action::Burst { target, bullets: sheet.burst(self.rounds_left()), arc_deg }
            }
            Some(_)
                if !sheet.mounted
                    && !self.has_moved()
                    && self.distance_to(target) > 2.0 * REACH_M =>
            {
                Action::Run(Way::Toward(target))
            }
            _ if needs_aim && !self.has_moved() => Action::Aim,
            _ => Action::Shoot(target, trigger),
        }
    }

    /// Whether any bullet of his usual burst would threaten `target`.
    fn threatens(&self, gun: &Gun, target: Who) -> bool {
        let (sheet, distance_m) = (self.fighter(self.who), self.distance_to(target));
        let (bullets, options) = (sheet.burst(gun.rounds()) as u16, &self.scene.cast.options);
        gun.find_band(distance_m, false).is_some()
            && FieldOfFire::new(sheet.arc().into())
                .is_ok_and(|arc| arc.threatens(bullets, distance_m, options))
    }

    fn heal_a_friend(&self) -> Option<Action> {
        let points =
            u8::try_from(self.fighter(self.who).heals).ok().filter(|points| *points > 0)?;
        let can_rise = |friend: &Who| {
            let track = self.status(*friend).track();
            track.is_down() && !track.is_dead()
        };
        Some(Action::Heal(self.allies().iter().find(can_rise)?, DamageType::Lethal, points))
    }

    /// An enemy whom he can reach, or else any.
    fn pick_target(&self, gun: Option<&Gun>, lot: impl FnOnce(Die) -> i32) -> Option<Who> {
        let Self { who, scene, state, .. } = *self;
        let reaches = |enemy: &Who| match gun {
            Some(gun) if self.fighter(who).arc_deg.is_some() => self.threatens(gun, *enemy),
            Some(gun) => gun.find_band(self.distance_to(*enemy), true).is_some(),
            None => scene.closes_in(state, who, *enemy, Pace::Run),
        };
        let enemies = self.enemies();
        let tactic = self.fighter(who).tactic.unwrap_or(Targeting::First);
        let looked_at = if scene.has_map() { tactic.looks_at(1) } else { 0 };
        let in_reach: Group = enemies.iter().filter(reaches).take(looked_at).collect();
        tactic.pick(
            if in_reach.is_empty() { enemies } else { in_reach },
            |enemy| crate::Metres::from(self.distance_to(enemy)),
            |enemy| self.status(enemy).track().free(),
            lot,
        )
    }
}
