use dice_core::choice;

choice! {
    /// What kind of damage an attack does (Czech: druh zranění).
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum DamageType {
        /// Czech: drtivé.
        Blunt = "blunt",
        /// Czech: bodné.
        Piercing = "piercing",
        /// Czech: sečné.
        Slashing = "slashing",
        /// Czech: bleskem.
        Lightning = "lightning",
        /// Czech: ohněm.
        Fire = "fire",
        /// Czech: mrazem.
        Cold = "cold",
        /// Czech: kyselinou.
        Acid = "acid",
        /// Czech: posvátné.
        Holy = "holy",
        /// Any other that armour counts against.
        Magic = "magic",
        /// Czech: duševní. Armour and shields do not count.
        Psychic = "psychic",
        /// Czech: nehmotné. Armour and shields do not count.
        Incorporeal = "incorporeal",
        /// Czech: jedem. Armour and shields do not count.
        Poison = "poison",
    }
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
/// use drd_k6_combat::{sheet::Armor, Worn};
///
/// assert_eq!(Armor::from(Worn::Heavy).rating(), Armor::from(2).rating());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::From)]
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
