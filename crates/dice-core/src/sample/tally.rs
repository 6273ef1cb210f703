use std::collections::BTreeMap;

use crate::Distribution;

/// What a simulation counts outcomes into.
///
/// [`Tally`] keeps each different outcome. Where there are too many of those, write a counter that
/// keeps only what you need. The order of the calls must not change its result.
pub trait Counter<O> {
    /// Notes that `outcome` came up `times` more times.
    fn count(&mut self, outcome: O, times: u64);

    /// Adds in what another counter has counted.
    fn merge(&mut self, other: Self);
}

/// How often each outcome came up in a simulation.
///
/// ```
/// use dice_core::{Extended, Game, Pool};
///
/// let tally = Extended::new(Pool::d10(4), 5)?.simulate(100_000, 1)?;
/// let rolls = tally.map(|end| end.rolls);
/// assert!((rolls.mean() - 4.208).abs() < 4.0 * rolls.stderr());
///
/// let (low, high) = tally.share_interval(|end| end.rolls > 60);
/// assert!(low == 0.0 && high > 0.0, "never seen is not impossible");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tally<T> {
    counts: BTreeMap<T, u64>,
}

/// Standard errors on either side of a 95 % interval.
const Z95: f64 = 1.959_963_984_540_054;

impl<T> Tally<T> {
    /// A tally of no trials.
    pub const fn new() -> Self {
        Self { counts: BTreeMap::new() }
    }

    /// How many trials it holds.
    pub fn trials(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Each outcome seen and how often, in rising order.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (&T, u64)> {
        self.counts.iter().map(|(outcome, times)| (outcome, *times))
    }

    /// The tally of something read off the outcome.
    pub fn map<U: Ord>(&self, mut read: impl FnMut(&T) -> U) -> Tally<U> {
        self.counts().map(|(outcome, times)| (read(outcome), times)).collect()
    }

    /// The share of the trials in which `event` held.
    pub fn share(&self, mut event: impl FnMut(&T) -> bool) -> f64 {
        let times: u64 = self.counts().filter(|(x, _)| event(x)).map(|(_, times)| times).sum();
        times as f64 / self.trials() as f64
    }

    /// A 95 % interval for the probability of `event`, sound also when it is rare or never seen.
    ///
    /// It is Wilson's score interval with the continuity correction.
    pub fn share_interval(&self, event: impl FnMut(&T) -> bool) -> (f64, f64) {
        let (share, n) = (self.share(event), self.trials() as f64);
        let bound = |p: f64, side: f64| {
            let spread = Z95 * (p * (1.0 - p) / n + Z95 * Z95 / (4.0 * n * n)).sqrt();
            (p + Z95 * Z95 / (2.0 * n) + side * spread) / (1.0 + Z95 * Z95 / n)
        };
        let low = if share > 0.0 { bound(share - 0.5 / n, -1.0) } else { 0.0 };
        let high = if share < 1.0 { bound(share + 0.5 / n, 1.0) } else { 1.0 };
        (low, high)
    }
}

impl<T: Clone + Ord> Tally<T> {
    /// The share of each outcome.
    pub fn distribution(&self) -> Distribution<T> {
        let trials = self.trials() as f64;
        self.counts().map(|(outcome, times)| (outcome.clone(), times as f64 / trials)).collect()
    }
}

impl<T: Copy + Ord + Into<i64>> Tally<T> {
    /// The mean outcome.
    pub fn mean(&self) -> f64 {
        self.distribution().mean()
    }

    /// The standard error of the mean. One trial has none to show, and gives 0.
    pub fn stderr(&self) -> f64 {
        self.distribution().sd() / (self.trials().max(2) as f64 - 1.0).sqrt()
    }

    /// A 95 % interval for the mean.
    ///
    /// The usual interval collapses when nearly every trial ends alike. So each bound is taken
    /// after adding four made-up trials (z², as Agresti and Coull do) at that end of the range
    /// seen, or one step past it if all trials agree.
    pub fn mean_interval(&self) -> (f64, f64) {
        let shares = self.distribution();
        let (mean, sd, n) = (shares.mean(), shares.sd(), self.trials() as f64);
        let end = |seen: Option<&(T, f64)>| seen.map_or(mean, |(x, _)| (*x).into() as f64);
        let (least, most) = (end(shares.pmf().first()), end(shares.pmf().last()));
        let step = if least == most { 1.0 } else { 0.0 };
        let bound = |extreme: f64, side: f64| {
            let (added, gap) = (Z95 * Z95 / (n + Z95 * Z95), extreme - mean);
            let variance = (1.0 - added) * (sd * sd + added * gap * gap);
            mean + added * gap / 2.0 + side * Z95 * (variance / (n + Z95 * Z95)).sqrt()
        };
        let low = bound(least - step, -1.0);
        // A count that was never seen below 0 is not reported as perhaps negative.
        (if least >= 0.0 { low.max(0.0) } else { low }, bound(most + step, 1.0))
    }
}

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> Counter<T> for Tally<T> {
    #[inline]
    fn count(&mut self, outcome: T, times: u64) {
        *self.counts.entry(outcome).or_insert(0) += times;
    }

    fn merge(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(outcome, times)| self.count(outcome, times));
    }
}

/// Collects outcomes with their counts, as [`Tally::counts`] lists them.
impl<T: Ord> FromIterator<(T, u64)> for Tally<T> {
    fn from_iter<I: IntoIterator<Item = (T, u64)>>(counts: I) -> Self {
        let mut tally = Self::new();
        let seen = counts.into_iter().filter(|(_, times)| *times > 0);
        seen.for_each(|(outcome, times)| tally.count(outcome, times));
        tally
    }
}
