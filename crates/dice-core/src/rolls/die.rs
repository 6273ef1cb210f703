use crate::{
    Distribution, Invalid, Roll, in_range,
    table::{Hand, Marks, Summary},
};

/// One fair die (Czech: kostka), numbered from 1.
///
/// ```
/// use dice_core::{Die, Roll};
///
/// assert_eq!(Die::new(12)?.weights().pmf().len(), 12);
/// # Ok::<(), dice_core::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(u32);

impl Die {
    /// A four-sided die.
    pub const D4: Self = Self(4);
    /// A six-sided die.
    pub const D6: Self = Self(6);
    /// An eight-sided die.
    pub const D8: Self = Self(8);
    /// A ten-sided die.
    pub const D10: Self = Self(10);
    /// A twelve-sided die.
    pub const D12: Self = Self(12);
    /// A twenty-sided die.
    pub const D20: Self = Self(20);
    /// A percentile die.
    pub const D100: Self = Self(100);

    /// A die of 1 to 10,000 sides.
    pub fn new(sides: u32) -> Result<Self, Invalid> {
        in_range("sides", sides, 1..=10_000).map(|()| Self(sides))
    }

    /// How many sides it has.
    pub const fn sides(self) -> u32 {
        self.0
    }

    /// One with a face for each of a few things.
    #[inline]
    pub(crate) const fn for_each_of(count: usize) -> Self {
        Self(count as u32)
    }
}

impl Roll for Die {
    type Outcome = i32;

    fn throw(&self, hand: &mut impl Hand) -> i32 {
        let mut shown = 0;
        hand.wave(1, self.0, |face| {
            shown = face as i32;
            Marks::NONE
        });
        shown
    }

    fn weights(&self) -> Distribution<i32> {
        (1..=self.0 as i32).map(|face| (face, 1.0 / f64::from(self.0))).collect()
    }

    fn summary(&self, face: i32) -> Option<Summary> {
        Some(Summary { formula: format!("1d{}", self.0), total: face.into() })
    }

    #[inline]
    fn pick(&self, word: u64) -> Option<i32> {
        Some(((u128::from(word) * u128::from(self.0)) >> 64) as i32 + 1)
    }
}
