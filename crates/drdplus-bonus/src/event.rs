use std::fmt;

use dice_core::{Chance, Itemised, OpenEnded, choice};

use crate::Deafness;

/// What the rules tell a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "key", content = "params", rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "DrdPlusEvent"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Event {
    /// The purpose of a roll, with its bonuses.
    Roll { purpose: Purpose, modifiers: Itemised<Source> },
    /// Whether the listener hears the sound.
    Listens { heard: bool },
    /// His ears come to no harm, as his roll has reached what was `needed`.
    Withstands { needed: i32 },
    /// He is deafened: how, the affliction's size, and what it takes off his Hearing.
    Deafened { deafness: Deafness, size: i32, hearing_loss: i32 },
    /// How many of a trap's thresholds the roll has reached.
    Reaches { thresholds: u32 },
}

choice! {
    /// What a roll is for.
    pub enum Purpose {
        /// To hear a sound.
        Hearing = "hearing",
        /// Against the trap of deafness.
        Deafness = "deafness",
        /// The size of an affliction.
        Size = "size",
        /// Against any other trap.
        Trap = "trap",
        /// A chance in six.
        Sixths = "sixths",
    }
}

choice! {
    /// Where a bonus to a roll comes from.
    pub enum Source {
        /// Czech: Sluch.
        Hearing = "hearing",
        /// Czech: Hlučnost.
        Loudness = "loudness",
        /// Czech: Odolnost.
        Toughness = "toughness",
        /// The property that a trap tests.
        Property = "property",
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll { purpose, .. } => write!(f, "a roll for {purpose}"),
            Self::Listens { heard: true } => f.write_str("the sound is heard"),
            Self::Listens { heard: false } => f.write_str("the sound is not heard"),
            Self::Withstands { .. } => f.write_str("his ears come to no harm"),
            Self::Deafened { size, .. } => {
                write!(f, "he is deafened, with an affliction of {size}")
            }
            Self::Reaches { thresholds } => write!(f, "thresholds reached: {thresholds}"),
        }
    }
}

impl Event {
    pub(crate) fn roll(purpose: Purpose, bonuses: &[(Source, i32)]) -> Self {
        Self::Roll { purpose, modifiers: bonuses.iter().copied().collect() }
    }
}

/// Bonuses + 2k6+.
#[inline]
pub(crate) fn roll(
    chance: &mut impl Chance<Event>,
    purpose: Purpose,
    bonuses: &[(Source, i32)],
) -> i32 {
    let rolled = chance.roll_for(OpenEnded, || Event::roll(purpose, bonuses));
    bonuses.iter().fold(rolled, |total, (_, bonus)| total.saturating_add(*bonus))
}
