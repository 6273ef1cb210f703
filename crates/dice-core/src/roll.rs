use std::{any::type_name, hash::Hash};

use crate::{
    Distribution, GameError,
    halt::halt,
    table::{Hand, Summary},
};

/// A whole roll, such as a pool of dice: a small value that can be thrown and weighed.
///
/// This is the only thing that is written twice, so hold the two halves against each other with
/// [`check_roll`](crate::testing::check_roll).
///
/// ```
/// use dice_core::{Distribution, table::{Hand, Marks}, Roll, testing::check_roll};
///
/// /// The better of two d6.
/// #[derive(Clone, Copy, PartialEq, Eq, Hash)]
/// struct Better;
///
/// impl Roll for Better {
///     type Outcome = u32;
///
///     fn throw(&self, hand: &mut impl Hand) -> u32 {
///         let mut best = 0;
///         hand.wave(2, 6, |face| {
///             best = best.max(face);
///             Marks::NONE
///         });
///         best
///     }
///
///     fn weights(&self) -> Distribution<u32> {
///         (1..=6).map(|best| (best, f64::from(2 * best - 1) / 36.0)).collect()
///     }
/// }
///
/// check_roll(Better)?;
/// # Ok::<(), dice_core::testing::Mismatch>(())
/// ```
pub trait Roll: Copy + Eq + Hash + Send + Sync + 'static {
    /// What a rule learns from the roll.
    type Outcome: Copy + Ord + Send + Sync + 'static;

    /// Throws the dice, one wave at a time.
    fn throw(&self, hand: &mut impl Hand) -> Self::Outcome;

    /// The probability of each outcome. An open end is cut off near [`TAIL`](crate::limits::TAIL).
    ///
    /// With the unresolved they must come to 1, or the play ends in [`GameError::Weights`].
    fn weights(&self) -> Distribution<Self::Outcome>;

    /// How a record shows this roll, if it has a formula and a number.
    fn summary(&self, outcome: Self::Outcome) -> Option<Summary> {
        let _ = outcome;
        None
    }

    /// The outcome with this many successes, if the roll counts them and can have so many. A player
    /// may then give these in place of the faces.
    fn of_successes(&self, successes: u32) -> Option<Self::Outcome> {
        let _ = successes;
        None
    }

    /// The outcome for one uniformly random word, for a roll so plain that this beats a table.
    ///
    /// This is a [hint](crate::tuning::Tuning::trusted).
    #[inline]
    fn pick(&self, word: u64) -> Option<Self::Outcome> {
        let _ = word;
        None
    }
}

/// A roll's weights, once they are seen to be probabilities.
pub(crate) fn weigh<R: Roll>(roll: R) -> Distribution<R::Outcome> {
    let weights = roll.weights();
    let total = weights.probability(|_| true) + weights.unresolved();
    // Loose enough for weights that were worked out in `f32`.
    if (total - 1.0).abs() <= 1e-6 && weights.unresolved() >= -1e-6 {
        return weights;
    }
    halt(GameError::Weights { roll: type_name::<R>(), total })
}
