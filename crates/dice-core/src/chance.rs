use std::hash::Hash;

use crate::Roll;

/// Where a rule gets its rolls, and where it tells what happened, in events of type `E`.
///
/// A rule sees only the summary of each roll. That lets one text run on real faces
/// ([`Table`](crate::Table)), on alias tables ([`Sampler`](crate::Sampler)) and along every branch
/// ([`Enumerator`](crate::Enumerator)). In return it must depend on nothing but its inputs and its
/// rolls.
///
/// ```
/// use dice_core::{Chance, Die, Table};
///
/// fn advantage(chance: &mut impl Chance<&'static str>) -> i32 {
///     let best = chance.roll(Die::D20).max(chance.roll(Die::D20));
///     if best == 20 {
///         chance.tell(|| "critical");
///     }
///     best
/// }
///
/// let played = Table::scripted([3, 20]).run(|chance| advantage(chance))?;
/// assert_eq!(played.outcome, 20);
/// assert!(played.record.events().eq([&"critical"]));
/// # Ok::<(), dice_core::RollError<&'static str>>(())
/// ```
pub trait Chance<E> {
    /// Makes a roll.
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome;

    /// Makes a roll, and says who rolls and what for. Only a table calls `purpose`.
    #[inline]
    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> E) -> R::Outcome {
        let _ = purpose;
        self.roll(roll)
    }

    /// Tells what happened. Only a table calls `event`, so elsewhere it costs nothing.
    #[inline]
    fn tell(&mut self, event: impl FnOnce() -> E) {
        let _ = event;
    }

    /// Runs `rolls`, of which the rule needs only the result.
    ///
    /// The enumerator works that result's distribution out once for each `key`, and then branches
    /// on it alone: 11 ways for the difference of two d6, not 36. So the key must hold everything
    /// that the result depends on, and have a type that no other `merge` uses.
    #[inline]
    fn merge<K, T>(&mut self, key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        let _ = key;
        rolls(self)
    }
}
