use dice_core::{Within, choice, in_range, setup};

use crate::{Again, DamageType, Error, Gun, Options, Problem, RuleSet, error::require, ranges};

/// A weapon (Czech: zbraň): a preset, or one of your own.
///
/// ```
/// use nwod_homerules::{Again, CustomWeapon, Preset, RuleSet, Weapon};
///
/// let rifle = CustomWeapon::new().based_on(Preset::AssaultRifle).again(Again::Nine);
/// assert_eq!(Weapon::from(rifle).gun(RuleSet::House)?.rounds(), 21);
/// # Ok::<(), nwod_homerules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Weapon {
    /// From the table of the rules that are played.
    Preset(Preset),
    /// Field by field.
    Custom(Box<CustomWeapon>),
}

choice! {
    /// The weapons in the tables.
    pub enum Preset {
        /// Czech: pistole.
        Pistol = "pistol",
        /// Czech: útočná puška.
        AssaultRifle = "assault-rifle",
        /// Czech: brokovnice.
        Shotgun = "shotgun",
        /// Fists; rolled with Brawl.
        Unarmed = "unarmed",
        /// 2 dice, bashing.
        Club = "club",
        /// 1 die, lethal.
        Knife = "knife",
        /// 3 dice, lethal.
        Sword = "sword",
        /// 5 dice, lethal, 9-again.
        Greataxe = "greataxe",
    }
}

setup! {
    /// A weapon field by field. With range bands it is a gun, and without them a melee weapon.
    pub struct CustomWeapon {
        optional {
            /// The preset that gives every field left out here.
            based_on: Option<Preset> = None,
            /// Its damage dice, or a melee weapon's bonus.
            damage: Option<i32> {ranges::DAMAGE_DICE} = None,
            /// A gun's damage dice band by band, as for a shotgun.
            damage_by_band: Option<Vec<i32>> {ranges::DAMAGE_DICE} = None,
            /// Lethal, unless it says otherwise.
            damage_type: Option<DamageType> = None,
            /// The again rule of its damage roll, or of a single attack roll.
            again: Option<Again> = None,
            /// How far each band reaches: +3, 0, -3, -6 and -6 again; as written 0, -2 and -4.
            bands_m: Option<Vec<f64>> {ranges::DISTANCE_M} = None,
            /// How far the bands 0, -3 and -6 reach after aiming.
            aimed_bands_m: Option<Vec<f64>> {ranges::DISTANCE_M} = None,
            /// Its bonus to hit.
            to_hit: Option<i32> {ranges::MODIFIER} = None,
            /// The Strength that it needs.
            strength: Option<i32> {0..=20} = None,
            /// The rounds in a full gun.
            rounds: Option<i32> {1..=ranges::MAX_ROUNDS} = None,
            /// Its cost, in dots.
            cost: Option<i32> {0..=10} = None,
            /// Whether it can fire more than one bullet at a time.
            automatic: Option<bool> = None,
            /// How much lower ballistic armour is against it.
            armor_piercing: Option<i32> {ranges::ARMOR} = None,
            /// Whether a melee weapon is rolled with Brawl, as claws are.
            brawl: Option<bool> = None,
        }
    }
}

impl Preset {
    /// Its row in the weapon table.
    pub fn row(self, rules: RuleSet) -> CustomWeapon {
        let row = CustomWeapon::new;
        let gun = |bands: &[f64], strength, rounds| {
            row().bands_m(bands.to_vec()).strength(strength).rounds(rounds)
        };
        match (self, rules) {
            (Self::Pistol, RuleSet::House) => gun(&[5., 15., 30., 50.], 2, 6).damage(6).cost(3),
            (Self::AssaultRifle, RuleSet::House) => gun(&[5., 15., 30., 50.], 3, 21)
                .aimed_bands_m(vec![125., 250., 500.])
                .damage(8)
                .automatic(true)
                .armor_piercing(2)
                .cost(4),
            (Self::Shotgun, RuleSet::House) => gun(&[5., 15., 30., 50., 100.], 3, 2)
                .damage_by_band(vec![12, 9, 7, 4, 2])
                .to_hit(2)
                .cost(3),
            (Self::Pistol, RuleSet::AsWritten) => gun(&[20., 40., 80.], 2, 18).damage(2),
            (Self::AssaultRifle, RuleSet::AsWritten) => {
                gun(&[150., 300., 600.], 3, 43).damage(4).automatic(true)
            }
            (Self::Shotgun, RuleSet::AsWritten) => {
                gun(&[20., 40., 80.], 3, 6).damage(4).again(Again::Nine)
            }
            (Self::Unarmed, _) => {
                row().damage(FIST.dice).damage_type(FIST.damage_type).brawl(FIST.brawl)
            }
            (Self::Club, _) => row().damage(2).damage_type(DamageType::Bashing),
            (Self::Knife, _) => row().damage(1),
            (Self::Sword, _) => row().damage(3),
            (Self::Greataxe, _) => row().damage(5).again(Again::Nine),
        }
    }
}

/// A checked weapon.
#[derive(Clone, Debug)]
pub(crate) enum Arm {
    Gun(Gun),
    Melee(MeleeWeapon),
}

impl Arm {
    pub(crate) const fn gun(&self) -> Option<&Gun> {
        match self {
            Self::Gun(gun) => Some(gun),
            Self::Melee(_) => None,
        }
    }
}

pub(crate) const FIST: MeleeWeapon =
    MeleeWeapon { dice: 0, damage_type: DamageType::Bashing, again: Again::Ten, brawl: true };

#[derive(Clone, Copy, Debug)]
pub(crate) struct MeleeWeapon {
    pub(crate) dice: i32,
    pub(crate) damage_type: DamageType,
    pub(crate) again: Again,
    pub(crate) brawl: bool,
}

impl Weapon {
    /// Checks that it is a gun under these rules.
    pub fn gun(&self, rules: RuleSet) -> Result<Gun, Error> {
        self.gun_with(&Options::new().rules(rules))
    }

    /// The same, with the range bands of any [`Variant`](crate::Variant).
    pub fn gun_with(&self, options: &Options) -> Result<Gun, Error> {
        match self.check(options)? {
            Arm::Gun(gun) => Ok(gun),
            Arm::Melee(_) => Err(Error::new("weapon", Problem::NotAGun)),
        }
    }

    pub(crate) fn check(&self, options: &Options) -> Result<Arm, Error> {
        let row = match self {
            Self::Preset(preset) => preset.row(options.rules),
            Self::Custom(custom) => custom.clone().filled_in(options.rules),
        };
        let is_gun = row.bands_m.is_some();
        let arm = if is_gun { Gun::new(row, options).map(Arm::Gun) } else { row.for_melee() };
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

impl From<Preset> for Weapon {
    fn from(preset: Preset) -> Self {
        Self::Preset(preset)
    }
}

impl From<CustomWeapon> for Weapon {
    fn from(custom: CustomWeapon) -> Self {
        Self::Custom(Box::new(custom))
    }
}

dice_core::preset_or_table!(Weapon, Preset, CustomWeapon);
