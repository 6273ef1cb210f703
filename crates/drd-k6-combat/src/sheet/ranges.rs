//! The ranges that several fields share.

use std::ops::RangeInclusive;

pub(crate) const ATTRIBUTE: RangeInclusive<i32> = -10..=100;
pub(crate) const MAX_HP: i32 = 10_000;
pub(crate) const HIT_POINTS: RangeInclusive<i32> = -1_000_000..=MAX_HP;
pub(crate) const ARMOR: RangeInclusive<i32> = 0..=100;
pub(crate) const MODIFIER: RangeInclusive<i32> = -100..=100;
/// In dice or in points.
pub(crate) const DAMAGE: RangeInclusive<i32> = 0..=100;
