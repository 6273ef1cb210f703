//! From a weapon as it is written to one that is checked.

use dice_core::{Within, in_range};

use super::{CustomWeapon, Weapon};
use crate::fight::{Error, Problem, require};
use crate::rules::{Options, RuleSet};
use crate::sheet::{Arm, DamageType, Gun, MeleeWeapon, RangeBand, ranges};

impl Weapon {
    /// Checks that it is a gun under these rules.
    pub fn gun(&self, options: &Options) -> Result<Gun, Error> {
        match self.check(options)? {
            Arm::Gun(gun) => Ok(gun),
            Arm::Melee(_) => Err(Error::new("weapon", Problem::NotAGun)),
        }
    }

    pub(super) fn check(&self, options: &Options) -> Result<Arm, Error> {
        let row = match self {
            Self::Preset(preset) => preset.row(options.rules),
            Self::Custom(custom) => custom.clone().filled_in(options.rules),
        };
        let is_gun = row.bands_m.is_some();
        let arm = if is_gun { gun_of(row, options).map(Arm::Gun) } else { row.for_melee() };
        arm.within("weapon")
    }
}

impl CustomWeapon {
    fn filled_in(self, rules: RuleSet) -> Self {
        let base = self.based_on.map_or_else(Self::new, |preset| preset.row(rules));
        // One number for all bands replaces the preset's list.
        let by_band = base.damage_by_band.filter(|_| self.damage.is_none());
        Self {
            based_on: None,
            damage: self.damage.or(base.damage),
            damage_by_band: self.damage_by_band.or(by_band),
            damage_type: self.damage_type.or(base.damage_type),
            again: self.again.or(base.again),
            bands_m: self.bands_m.or(base.bands_m),
            aimed_bands_m: self.aimed_bands_m.or(base.aimed_bands_m),
            to_hit: self.to_hit.or(base.to_hit),
            strength: self.strength.or(base.strength),
            rounds: self.rounds.or(base.rounds),
            cost: self.cost.or(base.cost),
            automatic: self.automatic.or(base.automatic),
            armor_piercing: self.armor_piercing.or(base.armor_piercing),
            brawl: self.brawl.or(base.brawl),
        }
    }

    fn for_melee(self) -> Result<Arm, Error> {
        for (field, given) in [
            ("damage_by_band", self.damage_by_band.is_some()),
            ("aimed_bands_m", self.aimed_bands_m.is_some()),
            ("to_hit", self.to_hit.is_some()),
            ("strength", self.strength.is_some()),
            ("rounds", self.rounds.is_some()),
            ("automatic", self.automatic.is_some()),
            ("armor_piercing", self.armor_piercing.is_some()),
        ] {
            require(!given, field, Problem::OnlyForGuns)?;
        }
        let dice = self.damage.ok_or_else(|| Error::new("damage", Problem::WeaponLacks))?;
        in_range("damage", dice, ranges::DAMAGE_DICE)?;
        Ok(Arm::Melee(MeleeWeapon {
            dice,
            damage_type: self.damage_type.unwrap_or(DamageType::Lethal),
            again: self.again.unwrap_or_default(),
            brawl: self.brawl.unwrap_or(false),
        }))
    }
}

fn gun_of(mut row: CustomWeapon, options: &Options) -> Result<Gun, Error> {
    let [first, second, third, last] = options.variant.range;
    let modifiers: &[i32] = match options.rules {
        RuleSet::House => &[first, second, third, last, last],
        RuleSet::AsWritten => &[0, -2, -4],
    };
    let limits = row.bands_m.take().unwrap_or_default();
    let damage = match (row.damage_by_band.take(), row.damage.take()) {
        (Some(dice), _) => dice,
        (None, Some(dice)) => vec![dice; limits.len()],
        (None, None) => return Err(Error::new("damage", Problem::WeaponLacks)),
    };
    let (given, wanted) = (damage.len(), limits.len());
    require(given == wanted, "damage_by_band", Problem::WrongCount { given, wanted })?;
    damage.iter().try_for_each(|dice| in_range("damage", *dice, ranges::DAMAGE_DICE))?;

    let hip = bands(&limits, modifiers, &damage).within("bands_m")?;
    // The aimed row has no nearest band.
    let aimed = row.aimed_bands_m.take().map_or(Ok(Vec::new()), |limits| {
        bands(&limits, &modifiers[1..], &damage[1.min(given - 1)..]).within("aimed_bands_m")
    })?;
    let gun = Gun {
        hip,
        aimed,
        damage_type: row.damage_type.unwrap_or(DamageType::Lethal),
        again: row.again.unwrap_or_default(),
        to_hit: row.to_hit.unwrap_or(0),
        strength: row.strength.unwrap_or(1),
        automatic: row.automatic.unwrap_or(false),
        armor_piercing: row.armor_piercing.unwrap_or(0),
        rounds: row.rounds.ok_or_else(|| Error::new("rounds", Problem::WeaponLacks))?,
    };
    require(row.brawl.is_none(), "brawl", Problem::NotForMelee)?;
    row.check_ranges()?;
    Ok(gun)
}

/// Pairs each limit with its modifier and its damage dice, the last of which hold from there on.
fn bands(limits: &[f64], modifiers: &[i32], damage: &[i32]) -> Result<Vec<RangeBand>, Error> {
    in_range("length", limits.len() as f64, 1.0..=modifiers.len() as f64)?;
    limits.iter().try_for_each(|limit| in_range("", *limit, ranges::DISTANCE_M))?;
    require(limits.is_sorted_by(|a, b| a < b), "", Problem::BandsNotRising)?;
    let damage = |at: usize| damage[at.min(damage.len() - 1)];
    let band = |(at, &up_to_m)| RangeBand { up_to_m, modifier: modifiers[at], damage: damage(at) };
    Ok(limits.iter().enumerate().map(band).collect())
}
