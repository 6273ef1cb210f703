//! One bullet under the house rules: the roll to hit, and the rolls for damage.

use dice_core::{Chance, Who};

use crate::{
    Again, BurstRounding, Character, DamageType, Event, Gun, Nature, Purpose, RangeBand, Source,
    event::{Dice, roll, total},
};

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
}

/// The key for a whole bullet: its dice to hit, and its dice for damage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Flight(i32, DamageDice);

impl Bullet {
    #[inline]
    pub(crate) fn new(
        shooter: Option<Who>,
        gun: &Gun,
        band: RangeBand,
        (target, sheet): (Who, &Character),
    ) -> Self {
        let armor = sheet.armor.ratings();
        let blunted = armor.bulletproof || sheet.nature == Nature::Vampire;
        let damage_type = match gun.damage_type {
            DamageType::Lethal if blunted => DamageType::Bashing,
            other => other,
        };
        let dice = DamageDice {
            damage: band.damage as u8,
            again: gun.again,
            armor: armor.ballistic as u8,
            piercing: gun.armor_piercing as u8,
        };
        Self { shooter, target, damage_type, dice }
    }

    /// Rolls to hit and, on a hit, for damage.
    #[inline]
    pub(crate) fn fire(&self, pool: &[Dice], chance: &mut impl Chance<Event>) -> Option<u32> {
        chance.merge(Flight(total(pool), self.dice), |chance| {
            self.roll_hit(pool, chance).map(|hit| self.roll_damage(hit, chance))
        })
    }

    /// The successes to hit, unless it misses.
    #[inline]
    pub(crate) fn roll_hit(&self, pool: &[Dice], chance: &mut impl Chance<Event>) -> Option<u32> {
        let hit = roll(chance, self.shooter, Purpose::Hit, pool, Again::Ten);
        if !hit.any() {
            chance.tell(|| Event::Missed { who: self.target });
        }
        hit.any().then_some(hit.count() as u32)
    }

    /// `hit + roll(damage dice) - roll(ballistic armour)`, not below 0.
    #[inline]
    pub(crate) fn roll_damage(&self, hit: u32, chance: &mut impl Chance<Event>) -> u32 {
        let DamageDice { damage, again, armor, piercing } = self.dice;
        let damage = [(Source::Weapon, damage.into())];
        let armor = [(Source::Armor, armor.into()), (Source::Piercing, -i32::from(piercing))];
        let beyond_hit = chance.merge(self.dice, |chance| {
            // With no dice nothing is rolled, not even a chance die.
            let mut successes = |who, purpose, pool: &[Dice], again| match total(pool) {
                ..=0 => 0,
                _ => roll(chance, who, purpose, pool, again).count() as u32,
            };
            let damage = successes(self.shooter, Purpose::Damage, &damage, again);
            let armor = successes(Some(self.target), Purpose::Armor, &armor, Again::Ten);
            let points = (hit + damage).saturating_sub(armor);
            chance.tell(|| Event::Hit { who: self.target, hit, damage, armor, points });
            damage as i32 - armor as i32
        });
        hit.saturating_add_signed(beyond_hit)
    }

    /// A sprayed bullet has one die to hit, unmodified.
    #[inline]
    pub(crate) fn spray(&self, chance: &mut impl Chance<Event>) -> Option<u32> {
        self.fire(&[(Source::Bullet, 1)], chance)
    }
}

/// How many of the bullets `flying` through his sector threaten one who stands at `distance_m`.
pub(crate) fn threatening(flying: u16, distance_m: f64, rounding: BurstRounding) -> u16 {
    if distance_m == 0.0 {
        return flying;
    }
    let exact = f64::from(flying) * 0.6 / distance_m;
    // Decimal distances are not exact in binary, and must not tip a half or a whole.
    let rounded = match rounding {
        BurstRounding::Nearest => (exact + 0.5 + 1e-9).floor(),
        BurstRounding::Down => (exact + 1e-9).floor(),
        BurstRounding::Up => (exact - 1e-9).ceil(),
    };
    flying.min(rounded as u16)
}
