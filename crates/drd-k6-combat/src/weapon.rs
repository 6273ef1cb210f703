use dice_core::{choice, setup};

use crate::{DamageType, Error, Problem, Range, error::require, ranges, set::Set};

/// A weapon (Czech: zbraň): a preset, or one of your own. Its damage follows from its traits.
///
/// ```
/// use drd_k6_combat::{CustomWeapon, DamageType, Preset, Weapon, Weight};
///
/// let table_leg = CustomWeapon::new().weight(Weight::Heavy).crude(true).damage_type(DamageType::Blunt);
/// assert_eq!(Weapon::from(table_leg).traits()?.damage(false), 1);
/// assert_eq!(Preset::BastardSword.traits().damage(true), 3);
/// # Ok::<(), drd_k6_combat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Weapon {
    /// One that the chapter names.
    Preset(Preset),
    /// Trait by trait.
    Custom(CustomWeapon),
}

choice! {
    /// The weapons that the chapter names.
    pub enum Preset {
        /// Czech: beze zbraně.
        Unarmed = "unarmed",
        /// Czech: nůž.
        Knife = "knife",
        /// Czech: dýka.
        Dagger = "dagger",
        /// Czech: meč. It also stabs.
        Sword = "sword",
        /// Czech: sekera.
        Axe = "axe",
        /// Czech: kladivo.
        Hammer = "hammer",
        /// Czech: jedenapůlruční meč. It also stabs.
        BastardSword = "bastard-sword",
        /// Czech: dvojruční sekera.
        Greataxe = "greataxe",
        /// Czech: hůl.
        Staff = "staff",
        /// Czech: dvojruční kyj.
        Greatclub = "greatclub",
        /// Czech: kopí. It can be thrown.
        Spear = "spear",
        /// Czech: krátký luk.
        ShortBow = "short-bow",
        /// Czech: dlouhý luk.
        LongBow = "long-bow",
        /// Czech: kuše.
        Crossbow = "crossbow",
        /// Czech: vrhací nůž.
        ThrowingKnife = "throwing-knife",
        /// Czech: oštěp.
        Javelin = "javelin",
        /// Czech: vrhací sekera.
        ThrowingAxe = "throwing-axe",
    }
}

choice! {
    /// How heavy a weapon is.
    pub enum Weight {
        /// Bare hands: damage 0.
        None = "none",
        /// Damage 1.
        Light = "light",
        /// Damage 2.
        Heavy = "heavy",
    }
}

choice! {
    /// How a weapon is held.
    pub enum Grip {
        /// In one hand.
        OneHanded = "one-handed",
        /// In both hands, for +1, whenever the other hand is free.
        HandAndAHalf = "hand-and-a-half",
        /// In both hands, for +1.
        TwoHanded = "two-handed",
    }
}

choice! {
    /// How a weapon gets to its target.
    pub enum Use {
        /// In the hand. With a reach, it can also be thrown.
        Melee = "melee",
        /// Thrown.
        Thrown = "thrown",
        /// Shot, every round.
        Bow = "bow",
        /// Shot, after a round of loading.
        Crossbow = "crossbow",
    }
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

/// A checked weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Traits {
    /// How heavy it is.
    pub weight: Weight,
    /// How it is held.
    pub grip: Grip,
    /// How it gets to its target.
    pub used: Use,
    /// How far it is thrown or shot; contact if it is neither.
    pub reach: Range,
    /// Whether it is improvised, primitive or very short.
    pub crude: bool,
    /// Its usual type of damage.
    pub damage_type: DamageType,
    /// Whether it strikes an area.
    pub area: bool,
    other_types: Set<DamageType>,
    bonus: i32,
}

impl Traits {
    /// Its damage, with the `other_hand_free` or not.
    pub fn damage(self, other_hand_free: bool) -> i32 {
        let base = match self.weight {
            Weight::None => 0,
            Weight::Light => 1,
            Weight::Heavy => 2,
        };
        let both_hands = other_hand_free && self.grip != Grip::OneHanded;
        (base + i32::from(both_hands) - i32::from(self.crude) + self.bonus).max(0)
    }

    /// Whether the attacker can pick this type of damage.
    pub fn can_do(self, damage_type: DamageType) -> bool {
        damage_type == self.damage_type || self.other_types.contains(damage_type)
    }

    pub(crate) fn can_be_thrown(self) -> bool {
        matches!(self.used, Use::Melee | Use::Thrown) && self.reach != Range::Contact
    }
}

impl Preset {
    /// Its traits.
    pub const fn traits(self) -> Traits {
        use {
            DamageType::*,
            Grip::*,
            Range::*,
            Use::*,
            Weight::{Heavy, Light},
        };
        let (weight, grip, used, reach, damage_type) = match self {
            Self::Unarmed => (Weight::None, OneHanded, Melee, Contact, Blunt),
            Self::Knife | Self::Dagger => (Light, OneHanded, Melee, Contact, Piercing),
            Self::Sword | Self::Axe => (Heavy, OneHanded, Melee, Contact, Slashing),
            Self::Hammer => (Heavy, OneHanded, Melee, Contact, Blunt),
            Self::BastardSword => (Heavy, HandAndAHalf, Melee, Contact, Slashing),
            Self::Greataxe => (Heavy, TwoHanded, Melee, Contact, Slashing),
            Self::Staff => (Light, TwoHanded, Melee, Contact, Blunt),
            Self::Greatclub => (Heavy, TwoHanded, Melee, Contact, Blunt),
            Self::Spear => (Light, TwoHanded, Melee, Medium, Piercing),
            Self::ShortBow => (Light, TwoHanded, Bow, Medium, Piercing),
            Self::LongBow => (Light, TwoHanded, Bow, Long, Piercing),
            Self::Crossbow => (Heavy, TwoHanded, Crossbow, Medium, Piercing),
            Self::ThrowingKnife => (Light, OneHanded, Thrown, Short, Piercing),
            Self::Javelin => (Light, OneHanded, Thrown, Medium, Piercing),
            Self::ThrowingAxe => (Heavy, OneHanded, Thrown, Short, Slashing),
        };
        let crude = matches!(self, Self::Knife | Self::Staff | Self::Greatclub);
        let other_types = match self {
            Self::Sword | Self::BastardSword => Set::<DamageType>::of(Piercing),
            Self::Knife | Self::Dagger => Set::<DamageType>::of(Slashing),
            _ => Set::EMPTY,
        };
        Traits { weight, grip, used, reach, crude, damage_type, area: false, other_types, bonus: 0 }
    }
}

impl Weapon {
    /// The preset that it is, or is based on.
    pub(crate) fn preset(&self) -> Option<Preset> {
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
        let traits = Traits {
            weight: own.weight.unwrap_or(base.weight),
            grip: own.grip.unwrap_or(base.grip),
            used: own.used.unwrap_or(base.used),
            reach: own.reach.unwrap_or(base.reach),
            crude: own.crude.unwrap_or(base.crude),
            damage_type: own.damage_type.unwrap_or(base.damage_type),
            area: own.area,
            other_types: own.other_damage_types.as_ref().map_or(base.other_types, Set::from_iter),
            bonus: own.bonus,
        };
        let has_reach = traits.used == Use::Melee || traits.reach != Range::Contact;
        require(has_reach, "reach", Problem::NeededWith { other: "used" }).map(|()| traits)
    }
}

impl From<Preset> for Weapon {
    fn from(preset: Preset) -> Self {
        Self::Preset(preset)
    }
}

impl From<CustomWeapon> for Weapon {
    fn from(custom: CustomWeapon) -> Self {
        Self::Custom(custom)
    }
}

dice_core::preset_or_table!(Weapon, Preset, CustomWeapon);
