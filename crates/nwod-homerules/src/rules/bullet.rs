//! One bullet: its wound, and under the house rules its roll to hit and its rolls for damage.

use std::hash::{Hash, Hasher};

use dice_core::{Chance, Who};

use super::event::{Dice, Named, roll, roll_naming, total};
use super::{Event, Hit, Purpose, Sheets, Source, body::capped};
use crate::sheet::{Again, DamageType, Gun, Nature};

/// A sprayed bullet has one die to hit, unmodified.
pub(super) const SPRAYED: [Dice; 1] = [(Source::Bullet, 1)];

/// What a bullet from one gun at one range does to one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bullet {
    pub(crate) shooter: Option<Who>,
    pub(crate) target: Who,
    pub(crate) damage_type: DamageType,
    dice: DamageDice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct DamageDice {
    damage: u8,
    again: Again,
    armor: u8,
    piercing: u8,
    is_itemised: bool,
}

/// The key for a whole bullet: its dice to hit, and its dice for damage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Flight(i32, DamageDice);

/// In one word, since a tactic looks one up for each enemy.
impl Hash for Flight {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self(to_hit, DamageDice { damage, armor, piercing, .. }) = *self;
        hasher.write_u32(u32::from_le_bytes([to_hit as u8, damage, armor, piercing]));
    }
}

impl Bullet {
    #[inline]
    pub(crate) fn new(
        shooter: Option<Who>,
        gun: &Gun,
        damage_dice: u8,
        (target, sheets): (Who, &Sheets),
    ) -> Self {
        let sheet = &sheets[target];
        let armor = &sheet.armor;
        let blunted = armor.bulletproof || sheet.nature == Nature::Vampire;
        let damage_type = match gun.damage_type {
            DamageType::Lethal if blunted => DamageType::Bashing,
            other => other,
        };
        let dice = DamageDice {
            damage: damage_dice,
            again: gun.again,
            armor: armor.ballistic as u8,
            piercing: gun.armor_piercing as u8,
            is_itemised: sheets.itemises_hits,
        };
        Self { shooter, target, damage_type, dice }
    }

    #[inline(always)]
    pub(super) fn flight(&self, to_hit: i32) -> Flight {
        Flight(to_hit, self.dice)
    }

    /// Rolls to hit and, on a hit, for damage.
    #[inline(always)]
    pub(crate) fn fire(
        &self,
        pool: (&[Dice], Named<'_>),
        chance: &mut impl Chance<Event>,
    ) -> Option<Hit> {
        chance.merge(
            self.flight(total(pool.0)),
            #[inline(always)]
            |chance| self.roll_hit(pool, chance).map(|hit| self.roll_damage(hit, chance)),
        )
    }

    /// The successes to hit, unless it misses.
    #[inline(always)]
    pub(crate) fn roll_hit(
        &self,
        pool: (&[Dice], Named<'_>),
        chance: &mut impl Chance<Event>,
    ) -> Option<u32> {
        let hit = roll_naming(chance, self.shooter, Purpose::Hit, pool, Again::Ten);
        if hit == 0 {
            chance.tell(|| Event::Missed { who: self.target });
        }
        (hit > 0).then_some(hit)
    }

    /// `hit + roll(damage dice) - roll(ballistic armour)`.
    #[inline]
    pub(crate) fn roll_damage(&self, hit: u32, chance: &mut impl Chance<Event>) -> Hit {
        let DamageDice { damage, again, armor, piercing, is_itemised } = self.dice;
        let damage = [(Source::Weapon, damage.into())];
        let armor = [(Source::Armor, armor.into()), (Source::Piercing, -i32::from(piercing))];
        let points = |beyond_hit| hit.saturating_add_signed(beyond_hit);
        let beyond_hit = chance.merge(self.dice, |chance| {
            // With no dice nothing is rolled, not even a chance die.
            let mut successes = |who, purpose, pool: &[Dice], again| match total(pool) {
                ..=0 => 0,
                _ => roll(chance, who, purpose, pool, again),
            };
            let damage = successes(self.shooter, Purpose::Damage, &damage, again);
            let armor = successes(Some(self.target), Purpose::Armor, &armor, Again::Ten);
            let (who, beyond_hit) = (self.target, damage.cast_signed() - armor.cast_signed());
            chance.tell(|| Event::Hit { who, hit, damage, armor, points: points(beyond_hit) });
            beyond_hit
        });
        match is_itemised {
            true => Hit { successes: capped(hit), points: (hit.cast_signed() + beyond_hit) as i16 },
            false => Hit { successes: 0, points: points(beyond_hit) as i16 },
        }
    }

    pub(crate) fn spray(&self, chance: &mut impl Chance<Event>) -> Option<Hit> {
        self.fire((&SPRAYED, &[]), chance)
    }
}
