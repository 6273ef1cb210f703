use dice_core::choice;
use enumset::{EnumSet, enum_set};

use super::{DamageType, Range};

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
    pub(crate) other_types: EnumSet<DamageType>,
    pub(crate) bonus: i8,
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
        (base + i32::from(both_hands) - i32::from(self.crude) + i32::from(self.bonus)).max(0)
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
        use Weight::{Heavy, Light};
        use {DamageType::*, Grip::*, Range::*, Use::*};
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
            Self::Sword | Self::BastardSword => enum_set!(Piercing),
            Self::Knife | Self::Dagger => enum_set!(Slashing),
            _ => EnumSet::new(),
        };
        Traits { weight, grip, used, reach, crude, damage_type, area: false, other_types, bonus: 0 }
    }
}
