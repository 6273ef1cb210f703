use std::ops::RangeInclusive;

use crate::{Chance, Flow, Game, Invalid, Pool, Rounds, in_range, tuning::Tuning};

/// An extended roll: a pool is rolled again and again until its successes reach a target.
///
/// A dramatic failure does not end it. Each roll is a round, and is announced by the successes
/// gathered before it.
///
/// ```
/// use dice_core::{Extended, Game, Rounds, Pool, Roll};
///
/// let odds = Extended::new(Pool::d10(4), 5)?.at_most(3)?.odds()?;
/// // Three rolls of four dice gather as much as one roll of twelve.
/// let at_once = Pool::d10(12).weights().probability(|rolled| rolled.count() >= 5);
/// assert!((odds.probability(|end| end.success) - at_once).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extended {
    pool: Pool,
    target: i32,
    max_rolls: u32,
}

/// How an [`Extended`] roll went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ExtendedOutcome {
    /// How many rolls were made.
    pub rolls: u32,
    /// Whether they reached the target.
    pub success: bool,
}

impl Extended {
    /// The successes that can be called for.
    pub const TARGET: RangeInclusive<i32> = 1..=1000;
    /// What the rolls can be limited to.
    pub const MAX_ROLLS: RangeInclusive<i32> = 1..=100_000;

    /// Rolls `pool` until it has gathered `target` successes, from 1 to 1,000.
    pub fn new(pool: Pool, target: i32) -> Result<Self, Invalid> {
        in_range("target", target, Self::TARGET)?;
        Ok(Self { pool, target, max_rolls: u32::MAX })
    }

    /// Gives up after `max_rolls` rolls, from 1 to 100,000.
    pub fn at_most(self, max_rolls: i32) -> Result<Self, Invalid> {
        in_range("max_rolls", max_rolls, Self::MAX_ROLLS)?;
        Ok(Self { max_rolls: max_rolls as u32, ..self })
    }
}

impl Game for Extended {
    /// The successes gathered, once the first roll has been called for.
    type State = Option<i32>;
    type Outcome = ExtendedOutcome;
    type Event = i32;

    fn start(&self) -> Option<i32> {
        None
    }

    fn step(&self, state: &mut Option<i32>, chance: &mut impl Chance<i32>) -> Flow {
        let gathered = state.map_or(0, |n| n + chance.roll_for(self.pool, || n).count());
        *state = Some(gathered);
        if gathered >= self.target { Flow::Over } else { Flow::NextRound }
    }

    fn outcome(&self, state: &Option<i32>, rolls: u32) -> ExtendedOutcome {
        ExtendedOutcome { rolls, success: *state >= Some(self.target) }
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.max_rolls).after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, Option<i32>> {
        Tuning::trusted(true)
            .forget(|gathered: &mut Option<i32>| *gathered = (*gathered).min(Some(self.target)))
    }
}
