//! The logarithmic bonuses of DrD+.

mod decade;
mod sum;

use std::fmt;

pub use sum::BonusSum;

use crate::{Invalid, in_range};

/// A bonus: 20·log10 of a value, as a whole number.
///
/// The rulebook's plain `+` *multiplies* values, and its ⊞ *adds* them. To keep the two apart there
/// is no `+` here: the first is [`times`](Self::times), and the second [`boxplus`](Self::boxplus).
///
/// ```
/// use dice_core::Bonus;
///
/// let (ten, two) = (Bonus::of_value(10.0)?, Bonus::of_value(2.0)?);
/// assert_eq!((ten.get(), two.get()), (20, 6));
/// assert_eq!(ten.times(two)?.value(), 20.0);
/// assert_eq!(ten.boxplus(two).round()?.value(), 12.0);
/// # Ok::<(), dice_core::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "i32"))]
pub struct Bonus(i16);

impl Bonus {
    /// The bonus of 1.
    pub const ZERO: Self = Self(0);
    /// The highest bonus, which is that of 10^250. The lowest is its negative.
    pub const LIMIT: i32 = 5000;

    /// A bonus within [`Self::LIMIT`] either way.
    #[inline]
    pub fn new(bonus: i32) -> Result<Self, Invalid> {
        in_range("bonus", bonus, -Self::LIMIT..=Self::LIMIT).map(|()| Self(bonus as i16))
    }

    /// β: the bonus of the nearest value in the printed table. A tie takes the higher.
    ///
    /// This is not `round(20·log10(value))`. Zero and negative values have no bonus.
    #[inline]
    pub fn of_value(value: f64) -> Result<Self, Invalid> {
        in_range("value", value, 1e-250..=1e250).map(|()| Self(decade::nearest_row(value) as i16))
    }

    /// The bonus as a number.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0 as i32
    }

    /// τ: its value in the printed table.
    #[inline]
    pub fn value(self) -> f64 {
        let (digits, exponent) = self.digits();
        decade::scale(digits.into(), exponent)
    }

    /// τ without floating point: two digits, and the power of ten to multiply them by.
    #[inline]
    pub const fn digits(self) -> (u8, i32) {
        (decade::DIGITS[self.get().rem_euclid(20) as usize], self.get().div_euclid(20) - 1)
    }

    /// The bonus of the values' product: the rulebook's plain `+`.
    #[inline]
    pub fn times(self, other: Self) -> Result<Self, Invalid> {
        Self::new(self.get() + other.get())
    }

    /// The bonus of the values' quotient: the rulebook's plain `-`.
    #[inline]
    pub fn over(self, other: Self) -> Result<Self, Invalid> {
        Self::new(self.get() - other.get())
    }

    /// ⊞: the sum of the values, which stays unrounded until you [`round`](BonusSum::round) it.
    #[inline]
    pub fn boxplus(self, other: Self) -> BonusSum {
        BonusSum::from(self).boxplus(other)
    }

    /// ⊕: the printed table's sum, which is ⊞ less 5.
    #[inline]
    pub fn oplus(self, other: Self) -> Result<Self, Invalid> {
        Self::new(self.boxplus(other).rounded() - 5)
    }

    /// Half the bonus, which is the root of the value. A half rounds towards +∞.
    #[must_use]
    pub const fn half(self) -> Self {
        Self((self.0 + 1).div_euclid(2))
    }

    /// The bonus divided, to nearest, with halves towards +∞.
    pub fn divided_by(self, divisor: i32) -> Result<Self, Invalid> {
        in_range("divisor", divisor, 1..=Self::LIMIT)?;
        Self::new((2 * self.get() + divisor).div_euclid(2 * divisor))
    }

    /// The bonus nearest to a real number, with halves towards +∞ even if a float just misses one.
    pub fn nearest(bonus: f64) -> Result<Self, Invalid> {
        in_range("bonus", bonus, -f64::from(Self::LIMIT)..=Self::LIMIT.into())?;
        Ok(Self((bonus + 0.5 + 1e-9).floor() as i16))
    }
}

impl From<i8> for Bonus {
    fn from(bonus: i8) -> Self {
        Self(bonus.into())
    }
}

impl TryFrom<i32> for Bonus {
    type Error = Invalid;

    fn try_from(bonus: i32) -> Result<Self, Invalid> {
        Self::new(bonus)
    }
}

/// Always with its sign, as the rulebook writes it: `+3`.
impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+}", self.0))
    }
}
