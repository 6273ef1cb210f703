use dice_core::choice;

use crate::{Error, Loudness, Trap, variant::DEAFNESS};

choice! {
    /// The two degrees of deafness (Czech: ohluchnutí).
    pub enum Deafness {
        /// It passes.
        Temporary = "temporary",
        /// The eardrums burst.
        Permanent = "permanent",
    }
}

/// An affliction (Czech: postižení), in the rulebook's terms. Its size is 1d6.
///
/// ```
/// use drdplus_bonus::Deafness;
///
/// let ringing = Deafness::Temporary.affliction();
/// assert_eq!((ringing.danger, ringing.hearing_loss(4)), (10, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Affliction {
    /// Czech: doména.
    pub domain: &'static str,
    /// Czech: prudkost.
    pub virulence: &'static str,
    /// Czech: zdroj.
    pub source: &'static str,
    /// The property that resists it (Czech: vlastnost).
    pub property: &'static str,
    /// Czech: nebezpečnost.
    pub danger: i32,
    /// Czech: živel.
    pub element: &'static str,
    /// What it takes off Hearing, if that is not its size. The effect holds even on a success.
    pub fixed_loss: Option<i32>,
}

impl Affliction {
    /// What it takes off Hearing at this size.
    pub fn hearing_loss(&self, size: i32) -> i32 {
        self.fixed_loss.unwrap_or(size)
    }
}

impl Deafness {
    /// Its parameters.
    pub const fn affliction(self) -> Affliction {
        let (virulence, source, danger, fixed_loss) = match self {
            Self::Temporary => ("hour", "passive", 10, None),
            Self::Permanent => ("day", "deformation", 15, Some(15)),
        };
        let (domain, property, element) = ("physical", "toughness", "+air");
        Affliction { domain, virulence, source, property, danger, element, fixed_loss }
    }

    /// What Toughness + 2k6+ must reach for no deafness, and for no more than temporary.
    pub const fn thresholds(loudness: Loudness) -> [i32; 2] {
        Self::thresholds_below(loudness, DEAFNESS)
    }

    pub(crate) const fn thresholds_below(
        loudness: Loudness,
        [none, temporary]: [i32; 2],
    ) -> [i32; 2] {
        // To nearest; a fifth is never a half.
        let fifth = loudness.get().saturating_add(2).div_euclid(5);
        [fifth - none, fifth - temporary]
    }

    /// The trap that a sound of this loudness sets for Toughness.
    pub fn trap(loudness: Loudness) -> Result<Trap<Option<Self>>, Error> {
        Self::trap_at(Self::thresholds(loudness))
    }

    pub(crate) fn trap_at([unharmed, temporary]: [i32; 2]) -> Result<Trap<Option<Self>>, Error> {
        Trap::new(Some(Self::Permanent))
            .or_from(temporary, Some(Self::Temporary))?
            .or_from(unharmed, None)
    }
}
