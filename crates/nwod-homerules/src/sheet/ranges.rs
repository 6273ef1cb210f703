//! The ranges that several fields share.

use std::ops::RangeInclusive;

pub(crate) const ATTRIBUTE: RangeInclusive<i32> = 1..=20;
pub(crate) const SKILL: RangeInclusive<i32> = 0..=20;
pub(crate) const ARMOR: RangeInclusive<i32> = 0..=50;
/// The most Stamina and the most Size.
pub(crate) const MAX_HEALTH: i32 = 120;
pub(crate) const MODIFIER: RangeInclusive<i32> = -100..=100;
pub(crate) const DAMAGE_DICE: RangeInclusive<i32> = 0..=100;
pub(crate) const WOUND: RangeInclusive<i32> = 0..=1000;
pub(crate) const MAX_ROUNDS: i32 = 1000;
pub(crate) const TURNS: RangeInclusive<i32> = 1..=1000;
pub(crate) const MAX_ARC_DEG: i32 = 360;
pub(crate) const FURTHEST_M: f64 = 100_000.0;
pub(crate) const DISTANCE_M: RangeInclusive<f64> = 0.0..=FURTHEST_M;
pub(crate) const COORDINATE_M: RangeInclusive<f64> = -FURTHEST_M..=FURTHEST_M;
