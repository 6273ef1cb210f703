use dice_core::{choice, setup};

use crate::rules::RuleSet;
use crate::sheet::{Again, DamageType, FIST, ranges};

/// A weapon (Czech: zbraň): a preset, or one of your own.
///
/// ```
/// use nwod_homerules::{sheet::Again, format::CustomWeapon, Options, Preset, Weapon};
///
/// let rifle = CustomWeapon::new().based_on(Preset::AssaultRifle).again(Again::Nine);
/// assert_eq!(Weapon::from(rifle).gun(&Options::house())?.rounds(), 21);
/// # Ok::<(), nwod_homerules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Weapon {
    /// From the table of the rules that are played.
    #[from]
    Preset(Preset),
    /// Field by field.
    #[from(CustomWeapon)]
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
        /// 1 die, lethal; rolled with Brawl. Jaws are these with a `damage` of 2.
        Claws = "claws",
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
            (Self::Claws, _) => row().damage(1).brawl(true),
            (Self::Club, _) => row().damage(2).damage_type(DamageType::Bashing),
            (Self::Knife, _) => row().damage(1),
            (Self::Sword, _) => row().damage(3),
            (Self::Greataxe, _) => row().damage(5).again(Again::Nine),
        }
    }
}

dice_core::preset_or_table!(Weapon, Preset, CustomWeapon);
