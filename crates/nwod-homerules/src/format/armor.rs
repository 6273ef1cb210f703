use dice_core::{choice, in_range};

use crate::fight::Error;
use crate::sheet::{ArmorRatings, ranges};

/// What a character wears (Czech: zbroj).
///
/// ```
/// use nwod_homerules::{format::Armor, ArmorPreset};
///
/// assert_eq!(Armor::from(ArmorPreset::Kevlar).ratings().ballistic, 2);
/// assert!(!Armor::from(3).ratings().bulletproof);
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Armor {
    /// One number for both ratings; not bulletproof.
    Plain(i32),
    /// From the core book.
    Preset(ArmorPreset),
    /// Rating by rating.
    Custom(ArmorRatings),
}

choice! {
    /// The core book's armour, all of which is bulletproof.
    pub enum ArmorPreset {
        /// No armour.
        None = "none",
        /// 1/2.
        Kevlar = "kevlar",
        /// 2/3.
        FlakJacket = "flak-jacket",
        /// 3/4.
        RiotGear = "riot-gear",
    }
}

impl Armor {
    /// What it stops.
    pub fn ratings(&self) -> ArmorRatings {
        let (general, ballistic, bulletproof) = match self {
            Self::Plain(rating) => (*rating, *rating, false),
            Self::Preset(ArmorPreset::None) => (0, 0, false),
            Self::Preset(ArmorPreset::Kevlar) => (1, 2, true),
            Self::Preset(ArmorPreset::FlakJacket) => (2, 3, true),
            Self::Preset(ArmorPreset::RiotGear) => (3, 4, true),
            Self::Custom(ratings) => return ratings.clone(),
        };
        ArmorRatings { general, ballistic, bulletproof }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let ArmorRatings { general, ballistic, .. } = self.ratings();
        let is_table = matches!(self, Self::Custom(_));
        in_range(if is_table { "armor.general" } else { "armor" }, general, ranges::ARMOR)?;
        in_range("armor.ballistic", ballistic, ranges::ARMOR)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Armor {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        use dice_core::declare::Written;
        Ok(match Written::read(from, "a whole number, a preset or a table")? {
            Written::Number(rating) => Self::Plain(rating),
            Written::Name(preset) => Self::Preset(preset),
            Written::Table(ratings) => Self::Custom(ratings),
        })
    }
}

dice_core::schema!(Armor, |generator| dice_core::declare::any_of(&[
    dice_core::declare::whole_number(ranges::ARMOR),
    generator.subschema_for::<ArmorPreset>(),
    generator.subschema_for::<ArmorRatings>(),
]));
