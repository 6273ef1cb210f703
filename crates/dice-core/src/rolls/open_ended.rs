use crate::{
    Distribution, Roll,
    table::{Hand, Marks, Summary},
};

/// The open-ended roll of DrD+, 2k6+.
///
/// On a 12, a d6 is rolled again and again, for +1 while it shows 4 to 6. On a 2 likewise, for -1
/// while it shows 1 to 3.
///
/// ```
/// use dice_core::{Chance, OpenEnded, Table};
///
/// let played = Table::scripted([6, 6, 4, 5, 2]).run::<_, ()>(|chance| chance.roll(OpenEnded))?;
/// assert_eq!(played.outcome, 14);
/// # Ok::<(), dice_core::table::RollError<()>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpenEnded;

impl Roll for OpenEnded {
    type Outcome = i32;

    fn throw(&self, hand: &mut impl Hand) -> i32 {
        let mut total = 0;
        hand.wave(2, 6, |face| {
            total += face as i32;
            Marks::NONE
        });
        let (step, mut goes_on) = (if total == 12 { 1 } else { -1 }, total == 12 || total == 2);
        while goes_on {
            hand.wave(1, 6, |face| {
                goes_on = (face >= 4) == (step > 0);
                total += if goes_on { step } else { 0 };
                let mut marks = Marks::NONE;
                (marks.exploded, marks.discarded) = (goes_on, !goes_on);
                (marks.success, marks.failure) = (goes_on && step > 0, goes_on && step < 0);
                marks
            });
        }
        total
    }

    fn weights(&self) -> Distribution<i32> {
        const FURTHEST: i32 = 62;
        let end = |k: i32| 1.0 / (72.0 * (1u64 << k) as f64);
        let middle = (3..=11).map(|sum: i32| (sum, f64::from(6 - (sum - 7).abs()) / 36.0));
        let ends = (0..=FURTHEST).flat_map(|k| [(12 + k, end(k)), (2 - k, end(k))]);
        Distribution::from_iter(middle.chain(ends)).with_unresolved(2.0 * end(FURTHEST))
    }

    fn summary(&self, total: i32) -> Option<Summary> {
        Some(Summary { formula: "2k6+".into(), total: total.into() })
    }
}
