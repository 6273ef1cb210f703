//! Attacking several at once (Czech: útok na více protivníků).

use dice_core::{Chance, Group, Who};

use crate::{Event, Intent, State, Use, Variant, arms::Arms, scene::Scene};

impl Arms {
    /// A spell has no more targets than it is made for, and a crossbow or a thrown weapon one.
    pub(crate) fn most_targets(&self) -> usize {
        match self.spell {
            _ if self.strikes_an_area() => Group::CAPACITY,
            Some(spell) => spell.targets,
            None if self.is_thrown || self.weapon.used == Use::Crossbow => 1,
            None => Group::CAPACITY,
        }
    }

    /// A penalty for each target after the first, but not for an area or a spell made for that many.
    pub(crate) fn spread_penalty(&self, targets: Group, variant: &Variant) -> i32 {
        let is_free = self.strikes_an_area() || self.spell.is_some();
        if is_free { 0 } else { targets.iter().skip(1).map(|_| variant.extra_target).sum() }
    }

    /// Whether its targets must stand together.
    pub(crate) fn strikes_one_place(&self) -> bool {
        self.is_melee() || self.strikes_an_area()
    }

    pub(crate) fn strikes_an_area(&self) -> bool {
        self.spell.map_or(self.weapon.area, |spell| spell.area)
    }
}

impl Scene {
    /// How many he can attack in this way. One who cannot move at all attacks nobody.
    pub(crate) fn most_targets(&self, state: &State, who: Who, intent: &Intent) -> usize {
        match self.sheets[who].immobile {
            true => 0,
            false => self.arms(state, who, intent).most_targets(),
        }
    }

    /// Those whom he has named past that number are not attacked.
    pub(crate) fn drop_forbidden_targets(
        &self,
        who: Who,
        intent: &mut Intent,
        state: &State,
        chance: &mut impl Chance<Event>,
    ) {
        let may_be_too_many = intent.targets.len() > 1 || self.sheets[who].immobile;
        if may_be_too_many && (intent.targets - self.others(who)).is_empty() {
            for target in intent.targets_as_named().skip(self.most_targets(state, who, intent)) {
                intent.targets = intent.targets - Group::of(target);
                chance.tell(|| Event::CannotAttack { who, target });
            }
        }
    }
}
