use dice_core::in_range;

use crate::fight::{Error, Problem, require};
use crate::rules::{FieldOfFire, Split};
use crate::sheet::ranges;

/// Checks that a split has all the `bullets`, in as many sectors as the arc.
pub(super) fn check_split(split: &[i32], bullets: i32, arc_deg: f64) -> Result<Split, Error> {
    in_range("arc_deg", arc_deg, 1.0..=ranges::MAX_ARC_DEG.into())?;
    let (given, wanted) = (split.len(), FieldOfFire::new(arc_deg, None).sectors().into());
    require(given == wanted, "split", Problem::WrongCount { given, wanted })?;
    split.iter().try_for_each(|share| in_range("split", *share, 0..=bullets))?;
    let given = split.iter().copied().map(i64::from).sum();
    require(given == i64::from(bullets), "split", Problem::SplitMismatch { given, bullets })?;
    Ok(Split(std::array::from_fn(|sector| split.get(sector).map_or(0, |share| *share as u16))))
}
