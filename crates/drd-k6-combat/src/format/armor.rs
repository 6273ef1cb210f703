use dice_core::setup;

use crate::sheet::{Armor, DamageType, ranges};

setup! {
    /// Ratings that replace the general armour against a type of damage: a resistance if
    /// higher, and a weakness if lower.
    pub struct ArmorAgainst {
        optional {
            /// Czech: drtivé.
            blunt: Option<i32> {ranges::ARMOR} = None,
            /// Czech: bodné.
            piercing: Option<i32> {ranges::ARMOR} = None,
            /// Czech: sečné.
            slashing: Option<i32> {ranges::ARMOR} = None,
            /// Czech: bleskem.
            lightning: Option<i32> {ranges::ARMOR} = None,
            /// Czech: ohněm.
            fire: Option<i32> {ranges::ARMOR} = None,
            /// Czech: mrazem.
            cold: Option<i32> {ranges::ARMOR} = None,
            /// Czech: kyselinou.
            acid: Option<i32> {ranges::ARMOR} = None,
            /// Czech: posvátné.
            holy: Option<i32> {ranges::ARMOR} = None,
            /// Any other that armour counts against.
            magic: Option<i32> {ranges::ARMOR} = None,
            /// Czech: duševní. Armour and shields do not count.
            psychic: Option<i32> {ranges::ARMOR} = None,
            /// Czech: nehmotné. Armour and shields do not count.
            incorporeal: Option<i32> {ranges::ARMOR} = None,
            /// Czech: jedem. Armour and shields do not count.
            poison: Option<i32> {ranges::ARMOR} = None,
        }
    }
}

impl ArmorAgainst {
    /// The rating against one type, if there is one.
    pub const fn get(&self, damage_type: DamageType) -> Option<i32> {
        match damage_type {
            DamageType::Blunt => self.blunt,
            DamageType::Piercing => self.piercing,
            DamageType::Slashing => self.slashing,
            DamageType::Lightning => self.lightning,
            DamageType::Fire => self.fire,
            DamageType::Cold => self.cold,
            DamageType::Acid => self.acid,
            DamageType::Holy => self.holy,
            DamageType::Magic => self.magic,
            DamageType::Psychic => self.psychic,
            DamageType::Incorporeal => self.incorporeal,
            DamageType::Poison => self.poison,
        }
    }

    /// What is soaked of each type of damage, with the general `armor` where no rating replaces it.
    pub(super) fn soaks(&self, armor: Armor) -> [u8; DamageType::ALL.len()] {
        std::array::from_fn(|at| {
            let damage_type = DamageType::ALL[at];
            let general = if damage_type.is_stopped_by_armor() { armor.rating() } else { 0 };
            self.get(damage_type).unwrap_or(general) as u8
        })
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Armor {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        use dice_core::declare::Written;
        const ALLOWED: &str = "none, light, heavy or a whole number";
        match Written::<crate::sheet::Worn, serde::de::IgnoredAny>::read(from, ALLOWED)? {
            Written::Name(worn) => Ok(Self::Worn(worn)),
            Written::Number(rating) => Ok(Self::Natural(rating)),
            other => Err(other.unwelcome(ALLOWED)),
        }
    }
}

dice_core::schema!(Armor, |generator| dice_core::declare::any_of(&[
    generator.subschema_for::<crate::sheet::Worn>(),
    dice_core::declare::whole_number(ranges::ARMOR),
]));
