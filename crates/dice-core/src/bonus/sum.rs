use crate::{Bonus, Invalid};

/// Σ⊞: a sum of bonuses' values, kept unrounded and rounded once.
///
/// Rounding after each ⊞ would stall: once the sum leads by 25, another term adds nothing.
///
/// ```
/// use dice_core::{Bonus, BonusSum};
///
/// let crew: BonusSum = std::iter::repeat_n(Bonus::from(3), 180).collect();
/// assert_eq!(crew.round()?.get(), 48);
/// # Ok::<(), dice_core::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct BonusSum {
    /// The highest term. Measuring from it keeps the sum finite, and the same under any shift.
    top: i32,
    /// The sum, in multiples of the highest term's value; 0 if there are no terms.
    multiple: f64,
}

impl BonusSum {
    /// Adds one more value.
    #[inline]
    pub fn boxplus(self, bonus: Bonus) -> Self {
        self.boxplus_many(bonus, 1)
    }

    /// Adds `count` equal values.
    #[inline]
    pub fn boxplus_many(self, bonus: Bonus, count: u32) -> Self {
        let (bonus, count) = (bonus.get(), f64::from(count));
        let ratio = libm::exp10(-f64::from((self.top - bonus).abs()) / 20.0);
        if self.is_empty() {
            Self { top: bonus, multiple: count }
        } else if bonus > self.top && count > 0.0 {
            Self { top: bonus, multiple: count + self.multiple * ratio }
        } else {
            Self { multiple: self.multiple + count * ratio, ..self }
        }
    }

    /// Whether it has no terms. Such a sum is zero, which has no bonus.
    pub fn is_empty(self) -> bool {
        self.multiple == 0.0
    }

    /// Its bonus. Fails if it is empty, or past [`Bonus::LIMIT`].
    #[inline]
    pub fn round(self) -> Result<Bonus, Invalid> {
        if self.is_empty() { Bonus::of_value(0.0) } else { Bonus::new(self.rounded()) }
    }

    #[inline]
    pub(super) fn rounded(self) -> i32 {
        self.top + (20.0 * libm::log10(self.multiple) + 0.5) as i32
    }
}

impl From<Bonus> for BonusSum {
    #[inline]
    fn from(bonus: Bonus) -> Self {
        Self { top: bonus.get(), multiple: 1.0 }
    }
}

impl FromIterator<Bonus> for BonusSum {
    fn from_iter<I: IntoIterator<Item = Bonus>>(bonuses: I) -> Self {
        bonuses.into_iter().fold(Self::default(), Self::boxplus)
    }
}
