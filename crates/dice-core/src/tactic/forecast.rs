//! What a rule of a few rolls comes to on average, for a tactic to rate its choices by.

use std::{cell::RefCell, hash::Hash};

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::{Enumerator, Rule, tuning::Hints};

/// The mean outcomes of a family of rules, each worked out exactly when it is first asked for. After
/// that, asking costs less than a roll.
///
/// ```
/// use dice_core::{Chance, Die, Rule, tactic::Forecasts};
///
/// struct Chop {
///     armor: i32,
/// }
///
/// impl Rule for Chop {
///     type Outcome = u32;
///     type Event = ();
///
///     fn resolve(&self, chance: &mut impl Chance<()>) -> u32 {
///         (chance.roll(Die::D6) - self.armor).max(0).unsigned_abs()
///     }
/// }
///
/// thread_local!(static CHOPS: Forecasts<i32> = Forecasts::default());
///
/// let harm = |armor, hit_points| CHOPS.with(|all| all.mean(armor, hit_points, || Chop { armor }));
/// assert_eq!([harm(3, 9), harm(3, 1)], [1.0, 0.5]);
/// ```
#[derive(Debug)]
pub struct Forecasts<K>(RefCell<HashMap<K, Means, FixedState>>);

impl<K> Default for Forecasts<K> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash> Forecasts<K> {
    /// Past this many it starts afresh, which keeps memory flat and changes no result.
    const CAPACITY: usize = 1 << 14;

    /// The mean outcome of a `rule`, counting no more than `most` of each, as damage past the last hit
    /// point is wasted. The `key` must hold all that the rule depends on.
    ///
    /// # Panics
    /// If the rule has too many rolls to be solved.
    #[inline(always)]
    pub fn mean<R: Rule<Outcome = u32>>(&self, key: K, most: u32, rule: impl FnOnce() -> R) -> f32 {
        let known = self.0.borrow().get(&key).map(|means| means.up_to(most));
        known.unwrap_or_else(|| self.work_out(key, most, &rule()))
    }

    #[cold]
    fn work_out(&self, key: K, most: u32, rule: &impl Rule<Outcome = u32>) -> f32 {
        let (means, mut all) = (Means::of(rule), self.0.borrow_mut());
        if all.len() == Self::CAPACITY {
            all.clear();
        }
        all.entry(key).or_insert(means).up_to(most)
    }
}

/// The mean for each cap, from 0 to the greatest outcome.
#[derive(Debug)]
struct Means(Box<[f32]>);

impl Means {
    fn of(rule: &impl Rule<Outcome = u32>) -> Self {
        let odds = Enumerator::new().distribution(rule, Hints::Taken);
        let odds = odds.expect("a forecast is of a few rolls");
        let greatest = odds.pmf().last().map_or(0, |(outcome, _)| *outcome);
        let means = (1..=greatest).scan(0.0, |mean, cap| {
            *mean += odds.at_least(&cap);
            Some(*mean as f32)
        });
        Self([0.0].into_iter().chain(means).collect())
    }

    #[inline]
    fn up_to(&self, most: u32) -> f32 {
        self.0[(most as usize).min(self.0.len() - 1)]
    }
}
