use std::ops::{Add, Sub};

/// The probability of each outcome, and the probability that was cut off.
///
/// What is cut off from an open-ended roll stays apart as [`unresolved`](Self::unresolved), and is
/// never folded into an outcome.
///
/// ```
/// use dice_core::{Die, Roll};
///
/// let d6 = Die::D6.weights();
/// let two = &d6 + &d6;
/// assert!((two.mean() - 7.0).abs() < 1e-12);
/// assert!((two.at_least(&10) - 6.0 / 36.0).abs() < 1e-12);
///
/// // How likely is a double, given that the sum is 10 or more?
/// let pairs = d6.combine(&d6, |a, b| (*a, *b));
/// let high = pairs.given(|(a, b)| a + b >= 10).unwrap();
/// assert!((high.probability(|(a, b)| a == b) - 1.0 / 3.0).abs() < 1e-12);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use]
pub struct Distribution<T> {
    pmf: Vec<(T, f64)>,
    unresolved: f64,
}

impl<T> Distribution<T> {
    /// An outcome that is sure.
    pub fn certain(outcome: T) -> Self {
        Self { pmf: vec![(outcome, 1.0)], unresolved: 0.0 }
    }

    /// The same outcomes, with `unresolved` as the probability that was cut off.
    pub fn with_unresolved(self, unresolved: f64) -> Self {
        Self { unresolved, ..self }
    }

    /// Each possible outcome with its probability, in rising order.
    pub fn pmf(&self) -> &[(T, f64)] {
        &self.pmf
    }

    /// The probability that was cut off.
    pub fn unresolved(&self) -> f64 {
        self.unresolved
    }

    /// The probability of an outcome for which `event` holds.
    pub fn probability(&self, mut event: impl FnMut(&T) -> bool) -> f64 {
        self.pmf.iter().filter(|(outcome, _)| event(outcome)).fold(0.0, |sum, (_, p)| sum + p)
    }

    /// The distribution of something read off the outcome.
    pub fn map<U: Ord>(&self, mut read: impl FnMut(&T) -> U) -> Distribution<U> {
        let pmf = self.pmf.iter().map(|(outcome, p)| (read(outcome), *p));
        Distribution::from_iter(pmf).with_unresolved(self.unresolved)
    }

    /// The distribution of something read off this outcome and an independent one.
    pub fn combine<U, V: Ord>(
        &self,
        other: &Distribution<U>,
        mut read: impl FnMut(&T, &U) -> V,
    ) -> Distribution<V> {
        let mut joint = Vec::new();
        for (a, p) in &self.pmf {
            for (b, q) in &other.pmf {
                push_gathering(&mut joint, read(a, b), p * q);
            }
        }
        let unresolved = self.unresolved + other.unresolved * (1.0 - self.unresolved);
        Distribution::gathered(joint).with_unresolved(unresolved)
    }

    /// The odds once `condition` is known to hold, or `None` if it never does.
    ///
    /// It may hold for all that is unresolved, so that share grows with the rest.
    pub fn given(&self, mut condition: impl FnMut(&T) -> bool) -> Option<Self>
    where
        T: Clone,
    {
        let mut pmf: Vec<_> = self.pmf.iter().filter(|(x, _)| condition(x)).cloned().collect();
        let total = pmf.iter().map(|(_, p)| p).sum::<f64>() + self.unresolved;
        pmf.iter_mut().for_each(|(_, p)| *p /= total);
        (!pmf.is_empty()).then(|| Self { pmf, unresolved: self.unresolved / total })
    }

    /// The lowest outcome at or below which a share `q` of the resolved probability lies.
    ///
    /// `None` unless `q` is from 0 to 1.
    pub fn quantile(&self, q: f64) -> Option<&T> {
        // The slack keeps a sum such as 1/6 + 1/6 + 1/6 from falling short of one half.
        let wanted = q * self.probability(|_| true) * (1.0 - 1e-12);
        let mut below = 0.0;
        let found = self.pmf.iter().find(|(_, p)| {
            below += p;
            below >= wanted && q < 1.0
        });
        found.or(self.pmf.last()).filter(|_| (0.0..=1.0).contains(&q)).map(|(x, _)| x)
    }
}

impl<T: Ord> Distribution<T> {
    /// Like `from_iter`, for outcomes that are in a list already.
    pub(crate) fn gathered(mut pmf: Vec<(T, f64)>) -> Self {
        gather(&mut pmf);
        Self { pmf, unresolved: 0.0 }
    }

    /// The probability of exactly `outcome`.
    pub fn exactly(&self, outcome: &T) -> f64 {
        self.pmf.binary_search_by(|(x, _)| x.cmp(outcome)).map_or(0.0, |at| self.pmf[at].1)
    }

    /// The probability of `outcome` or more.
    pub fn at_least(&self, outcome: &T) -> f64 {
        self.probability(|x| x >= outcome)
    }

    /// The probability of `outcome` or less.
    pub fn at_most(&self, outcome: &T) -> f64 {
        self.probability(|x| x <= outcome)
    }
}

impl<T: Copy + Into<i64>> Distribution<T> {
    /// The mean of the resolved outcomes. For yes or no, it is the probability of yes.
    pub fn mean(&self) -> f64 {
        self.mode() as f64 + self.moment(|offset| offset)
    }

    /// The standard deviation of the resolved outcomes.
    pub fn sd(&self) -> f64 {
        let mean = self.moment(|offset| offset);
        self.moment(|offset| (offset - mean) * (offset - mean)).sqrt()
    }

    fn mode(&self) -> i64 {
        let likeliest = self.pmf.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        likeliest.map_or(0, |(outcome, _)| (*outcome).into())
    }

    /// Measures from the mode, so that `1d6 + 10^18` keeps its spread.
    fn moment(&self, of: impl Fn(f64) -> f64) -> f64 {
        let mode = i128::from(self.mode());
        let terms = self.pmf.iter().map(|(x, p)| p * of((i128::from((*x).into()) - mode) as f64));
        terms.sum::<f64>() / self.probability(|_| true)
    }
}

/// Collects outcomes with their probabilities, adding up those of equal outcomes. They are taken
/// as they are, so with the unresolved they should come to 1.
impl<T: Ord> FromIterator<(T, f64)> for Distribution<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(outcomes: I) -> Self {
        let mut pmf = Vec::new();
        outcomes.into_iter().for_each(|(outcome, p)| push_gathering(&mut pmf, outcome, p));
        Self::gathered(pmf)
    }
}

/// The sum of two independent outcomes. It overflows as `T` does.
impl<T: Copy + Ord + Add<Output = T>> Add for &Distribution<T> {
    type Output = Distribution<T>;

    fn add(self, other: Self) -> Distribution<T> {
        self.combine(other, |a, b| *a + *b)
    }
}

/// The difference of two independent outcomes. It overflows as `T` does.
impl<T: Copy + Ord + Sub<Output = T>> Sub for &Distribution<T> {
    type Output = Distribution<T>;

    fn sub(self, other: Self) -> Distribution<T> {
        self.combine(other, |a, b| *a - *b)
    }
}

/// Sorts weighted items, adds up the weights of equal ones, and leaves out those of no weight.
pub(crate) fn gather<T: Ord>(items: &mut Vec<(T, f64)>) {
    items.sort_by(|a, b| a.0.cmp(&b.0));
    items.dedup_by(|later, first| {
        let is_same = later.0 == first.0;
        first.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    items.retain(|(_, weight)| *weight > 0.0);
}

/// Adds an item to a list that is [`gather`]ed whenever it is full, so that millions of paths to a
/// few results take little memory.
#[inline]
pub(crate) fn push_gathering<T: Ord>(items: &mut Vec<(T, f64)>, item: T, weight: f64) {
    if items.len() == items.capacity() && items.len() >= 1 << 12 {
        gather(items);
        items.reserve(items.len());
    }
    items.push((item, weight));
}
