//! The ranges that several fields share.

use std::ops::RangeInclusive;

use dice_core::Bonus;

pub(crate) const BONUS: RangeInclusive<i32> = -Bonus::LIMIT..=Bonus::LIMIT;
/// A character's property, or the speed of a wind or a current.
pub(crate) const PROPERTY: RangeInclusive<i32> = -1000..=1000;
pub(crate) const LOUDNESS: RangeInclusive<i32> = -2000..=2000;
pub(crate) const DECIBELS: RangeInclusive<f64> = -900.0..=1000.0;
pub(crate) const EARSHOT_M: RangeInclusive<f64> = 0.0..=1e8;
pub(crate) const ABSORPTION: RangeInclusive<f64> = 0.0..=10_000.0;
pub(crate) const OBSTACLE: RangeInclusive<i32> = 0..=2000;
pub(crate) const JOURNEY_KM: RangeInclusive<f64> = 0.001..=1e9;
