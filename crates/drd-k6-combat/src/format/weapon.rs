use dice_core::setup;

use crate::fight::{Error, Problem, require};
use crate::sheet::{DamageType, Grip, Preset, Range, Traits, Use, Weight, ranges};

/// A weapon (Czech: zbraň): a preset, or one of your own. Its damage follows from its traits.
///
/// ```
/// use drd_k6_combat::{format::CustomWeapon, DamageType, Preset, Weapon, sheet::Weight};
///
/// let table_leg = CustomWeapon::new().weight(Weight::Heavy).crude(true).damage_type(DamageType::Blunt);
/// assert_eq!(Weapon::from(table_leg).traits()?.damage(false), 1);
/// assert_eq!(Preset::BastardSword.traits().damage(true), 3);
/// # Ok::<(), drd_k6_combat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Weapon {
    /// One that the chapter names.
    Preset(Preset),
    /// Trait by trait.
    Custom(CustomWeapon),
}

setup! {
    /// A weapon, trait by trait.
    pub struct CustomWeapon {
        optional {
            /// The preset that gives every trait left out here.
            based_on: Option<Preset> = None,
            /// How heavy it is.
            weight: Option<Weight> = None,
            /// How it is held; one-handed if left out.
            grip: Option<Grip> = None,
            /// How it gets to its target; melee if left out.
            used: Option<Use> = None,
            /// How far it is thrown or shot.
            reach: Option<Range> = None,
            /// Whether it is improvised, primitive or very short: -1, once.
            crude: Option<bool> = None,
            /// The type of damage that it does unless the attacker picks another.
            damage_type: Option<DamageType> = None,
            /// The other types that it can do.
            other_damage_types: Option<Vec<DamageType>> = None,
            /// Whether it strikes an area, as a grenade does, with no penalty for more targets.
            area: bool = false,
            /// Further damage, as of a monster's jaws or a magic blade.
            bonus: i32 {ranges::MODIFIER} = 0,
        }
    }
}

impl Weapon {
    /// The preset that it is, or is based on.
    pub(super) fn preset(&self) -> Option<Preset> {
        match self {
            Self::Preset(preset) => Some(*preset),
            Self::Custom(custom) => custom.based_on,
        }
    }

    /// Checks it, and gives its traits.
    pub fn traits(&self) -> Result<Traits, Error> {
        let own = match self {
            Self::Preset(preset) => return Ok(preset.traits()),
            Self::Custom(custom) => custom,
        };
        if own.based_on.is_none() {
            require(own.weight.is_some(), "weight", Problem::Lacking)?;
            require(own.damage_type.is_some(), "damage_type", Problem::Lacking)?;
        }
        own.check_ranges()?;
        let base = own.based_on.unwrap_or(Preset::Unarmed).traits();
        let other_types = own.other_damage_types.as_ref();
        let traits = Traits {
            weight: own.weight.unwrap_or(base.weight),
            grip: own.grip.unwrap_or(base.grip),
            used: own.used.unwrap_or(base.used),
            reach: own.reach.unwrap_or(base.reach),
            crude: own.crude.unwrap_or(base.crude),
            damage_type: own.damage_type.unwrap_or(base.damage_type),
            area: own.area,
            other_types: other_types.map_or(base.other_types, |types| types.iter().collect()),
            bonus: own.bonus as i8,
        };
        let has_reach = traits.used == Use::Melee || traits.reach != Range::Contact;
        require(has_reach, "reach", Problem::NeededWith { other: "used" }).map(|()| traits)
    }
}

dice_core::preset_or_table!(Weapon, Preset, CustomWeapon);
