use dice_core::{choice, setup};

use crate::ranges;

macro_rules! damage_types {
    ($($(#[doc = $doc:literal])* $variant:ident $field:ident $name:literal,)*) => {
        choice! {
            /// What kind of damage an attack does (Czech: druh zranění).
            pub enum DamageType { $($(#[doc = $doc])* $variant = $name,)* }
        }

        setup! {
            /// Ratings that replace the general armour against a type of damage: a resistance if
            /// higher, and a weakness if lower.
            pub struct ArmorAgainst {
                optional { $($(#[doc = $doc])* $field: Option<i32> {ranges::ARMOR} = None,)* }
            }
        }

        impl ArmorAgainst {
            /// The rating against one type, if there is one.
            pub const fn get(&self, damage_type: DamageType) -> Option<i32> {
                match damage_type {
                    $(DamageType::$variant => self.$field,)*
                }
            }
        }
    };
}

damage_types! {
    /// Czech: drtivé.
    Blunt blunt "blunt",
    /// Czech: bodné.
    Piercing piercing "piercing",
    /// Czech: sečné.
    Slashing slashing "slashing",
    /// Czech: bleskem.
    Lightning lightning "lightning",
    /// Czech: ohněm.
    Fire fire "fire",
    /// Czech: mrazem.
    Cold cold "cold",
    /// Czech: kyselinou.
    Acid acid "acid",
    /// Czech: posvátné.
    Holy holy "holy",
    /// Any other that armour counts against.
    Magic magic "magic",
    /// Czech: duševní. Armour and shields do not count.
    Psychic psychic "psychic",
    /// Czech: nehmotné. Armour and shields do not count.
    Incorporeal incorporeal "incorporeal",
    /// Czech: jedem. Armour and shields do not count.
    Poison poison "poison",
}

impl DamageType {
    /// Whether armour and a shield count against it.
    pub const fn is_stopped_by_armor(self) -> bool {
        !matches!(self, Self::Psychic | Self::Incorporeal | Self::Poison)
    }
}

choice! {
    /// Armour that is put on.
    pub enum Worn {
        /// None.
        None = "none",
        /// Takes 1 off damage, and 1 off casting.
        Light = "light",
        /// Takes 2 off damage and 2 off casting, and has him roll Physique.
        Heavy = "heavy",
    }
}

/// Armour (Czech: zbroj).
///
/// ```
/// use drd_k6_combat::{Armor, Worn};
///
/// assert_eq!(Armor::from(Worn::Heavy).rating(), Armor::from(2).rating());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Armor {
    /// Put on.
    Worn(Worn),
    /// A monster's own, which hinders nothing.
    Natural(i32),
}

impl Armor {
    /// What it takes off damage.
    pub const fn rating(self) -> i32 {
        match self {
            Self::Worn(Worn::None) => 0,
            Self::Worn(Worn::Light) => 1,
            Self::Worn(Worn::Heavy) => 2,
            Self::Natural(rating) => rating,
        }
    }
}

impl From<Worn> for Armor {
    fn from(worn: Worn) -> Self {
        Self::Worn(worn)
    }
}

impl From<i32> for Armor {
    fn from(rating: i32) -> Self {
        Self::Natural(rating)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Armor {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        use dice_core::declare::Written;
        const ALLOWED: &str = "none, light, heavy or a whole number";
        match Written::<Worn, serde::de::IgnoredAny>::read(from, ALLOWED)? {
            Written::Name(worn) => Ok(Self::Worn(worn)),
            Written::Number(rating) => Ok(Self::Natural(rating)),
            other => Err(other.unwelcome(ALLOWED)),
        }
    }
}

dice_core::schema!(Armor, |generator| dice_core::declare::any_of(&[
    generator.subschema_for::<Worn>(),
    dice_core::declare::whole_number(ranges::ARMOR),
]));
