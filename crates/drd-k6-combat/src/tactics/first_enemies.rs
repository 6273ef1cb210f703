//! The tactics that a sheet describes.

use dice_core::{Chance, Die, Group, Targeting, Who};

use super::{Situation, Tactics};
use crate::{
    Event, Intent, Means, Movement, Purpose, Restriction, State, Task, Use, arms::Arms,
    distance::Distance, scene::Scene,
};

/// Casts a die for a fighter who picks his targets at random.
pub(crate) type Lot<'a> = dyn FnMut(Die) -> i32 + 'a;

/// Attacks, to wound, the standing enemies within reach that his sheet's `tactic` picks: the first
/// listed, unless it says otherwise.
///
/// With none in reach he runs at the nearest, and strikes back if he is charged. He loads an empty
/// crossbow and stands up when floored. When he cannot cast or shoot he falls back on his weapon,
/// on a spare one, and then on his hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstEnemies;

impl Tactics for FirstEnemies {
    fn declare(&self, now: &Situation<'_>) -> Intent {
        now.by_lot.unwrap_or_else(|| now.by_the_sheet(&mut |_| 1))
    }

    fn ignores_the_fallen(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

impl Situation<'_> {
    pub(crate) fn by_the_sheet(&self, lot: &mut Lot<'_>) -> Intent {
        let Self { who, scene, state, .. } = *self;
        if scene.sheets[who].immobile {
            return Intent::WAIT;
        }
        for way in self.ways_to_attack() {
            let mut intent = way;
            intent.targets = self.enemies();
            let arms = scene.arms(state, who, &intent);
            if arms.takes_ammunition() && self.status(who).ammunition == Some(0) {
                continue;
            }
            if arms.weapon.used == Use::Crossbow && !self.status(who).loaded {
                match Intent::WAIT.task(Task::Load) {
                    load if self.check(&load).is_ok() => return load,
                    _ => continue,
                }
            }
            if arms.is_melee() && intent.task.is_none() && self.can_stand_up() {
                intent.task = Some(Task::StandUp);
            }
            let is_in_reach = |enemy: &Who| {
                let gap = scene.gap(state, who, *enemy);
                gap == Distance::CONTACT || gap <= scene.reach(state, who, &intent, &arms)
            };
            let tactic = scene.sheets[who].tactic.unwrap_or(Targeting::First);
            let looked_at = tactic.looks_at(scene.targets_at_once(who, &arms));
            let in_reach: Group =
                self.enemies().iter().filter(is_in_reach).take(looked_at).collect();
            intent.targets = in_reach.first().into_iter().collect();
            if in_reach.is_empty() {
                return self.close_in(way);
            }
            if self.is_unhindered() || self.check(&intent).is_ok() {
                scene.pick_targets(state, who, &mut intent, in_reach, lot);
                return intent;
            }
            // A two-handed weapon takes a round to get out.
            if way.spare().is_some() && self.check(&way).is_ok() {
                return way;
            }
        }
        self.close_in(Intent::WAIT.means(Means::Unarmed))
    }

    /// His spell, his weapon, each spare one, and his hands.
    fn ways_to_attack(&self) -> impl Iterator<Item = Intent> {
        let Self { who, scene, state, .. } = *self;
        let (status, with) = (state.status(who), |means| Intent::WAIT.means(means));
        let casts =
            status.casts != Some(0) && scene.equipment[who].spells.iter().any(Option::is_some);
        let is_armed = status.is_armed() || status.spares.is_empty();
        let spares = status.spares.iter().map(move |spare| with(Means::Weapon).drawing(spare.0));
        let at_hand = [casts.then(|| with(Means::Spell)), is_armed.then(|| with(Means::Weapon))];
        at_hand.into_iter().flatten().chain(spares).chain([with(Means::Unarmed)])
    }

    /// With nobody to attack, he runs at the nearest enemy, or gets up first.
    fn close_in(&self, way: Intent) -> Intent {
        let Self { who, scene, state, .. } = *self;
        let nearest = self.enemies().iter().min_by_key(|enemy| scene.gap(state, who, *enemy));
        let run = nearest.map(|enemy| way.movement(Movement::Approach(enemy)));
        let rise = self.can_stand_up().then(|| way.task(Task::StandUp));
        let mut options = run.into_iter().chain(rise).chain([way]);
        options.find(|intent| self.check(intent).is_ok()).unwrap_or(Intent::WAIT).meeting_a_charge()
    }

    pub(crate) fn can_stand_up(&self) -> bool {
        self.is(self.who, Restriction::Floored)
            && self.check(&Intent::WAIT.task(Task::StandUp)).is_ok()
    }

    /// Whether nothing could make a plain attack impossible, which spares checking it twice.
    fn is_unhindered(&self) -> bool {
        let status = self.status(self.who);
        status.serious_wounds.is_empty()
            && status.spares.is_empty()
            && self.state.conditions.is_empty()
    }
}

impl Scene {
    /// Gives an intent as many targets as he attacks at once, from among the `enemies`.
    pub(crate) fn pick_targets(
        &self,
        state: &State,
        who: Who,
        intent: &mut Intent,
        mut enemies: Group,
        lot: &mut Lot<'_>,
    ) {
        let (sheet, arms) = (&self.sheets[who], self.arms(state, who, intent));
        let missiles = state.status(who).ammunition.filter(|_| arms.takes_ammunition());
        let most = self.targets_at_once(who, &arms);
        let (distance, hp) = (|enemy| self.gap(state, who, enemy), |enemy| state.status(enemy).hp);

        let mut picked = smallvec::SmallVec::<[Who; 16]>::new();
        let tactic = sheet.tactic.unwrap_or(Targeting::First);
        while picked.len() < most.min(missiles.map_or(most, usize::from))
            && let Some(target) = tactic.pick(enemies, distance, hp, &mut *lot)
        {
            picked.push(target);
            // One blow or one area reaches only those who stand together.
            let is_left = |other: &Who| {
                *other != target
                    && (!arms.strikes_one_place() || self.in_contact(state, target, *other))
            };
            enemies = enemies.iter().take_while(|_| picked.len() < most).filter(is_left).collect();
        }
        intent.name_targets(&picked);
    }

    fn targets_at_once(&self, who: Who, arms: &Arms) -> usize {
        let usual = if arms.spell.is_some() { arms.most_targets() } else { 1 };
        self.sheets[who].targets_at_once().unwrap_or(usual).min(arms.most_targets())
    }

    pub(crate) fn lot_of(who: Who, chance: &mut impl Chance<Event>) -> impl FnMut(Die) -> i32 {
        move |die| chance.roll_for(die, || Event::roll(who, Purpose::Target, None, &[]))
    }
}
