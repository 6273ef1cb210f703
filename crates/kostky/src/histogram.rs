use std::collections::BTreeMap;

use dice_core::{Distribution, Tally, sample::Counter};

/// Reads one measure off an outcome.
pub(crate) type Read<O> = Box<dyn Fn(&O) -> i64 + Send + Sync>;

/// Weighs each measure on its own, since joint outcomes could grow with the trials.
pub(crate) struct Histograms<'a, O> {
    measures: &'a [Read<O>],
    each: Vec<Histogram>,
}

impl<'a, O> Histograms<'a, O> {
    pub(crate) fn new(measures: &'a [Read<O>]) -> Self {
        Self { measures, each: vec![Histogram::default(); measures.len()] }
    }

    pub(crate) fn add(&mut self, outcome: &O, weight: f64) {
        for (read, histogram) in self.measures.iter().zip(&mut self.each) {
            histogram.add(read(outcome), weight);
        }
    }

    pub(crate) fn into_tallies(self) -> Vec<Tally<i64>> {
        self.each.iter().map(Histogram::tally).collect()
    }

    pub(crate) fn into_odds(self, unresolved: f64) -> Vec<Distribution<i64>> {
        self.each.iter().map(|it| it.odds(1.0, unresolved)).collect()
    }
}

impl<O> Clone for Histograms<'_, O> {
    fn clone(&self) -> Self {
        Self { measures: self.measures, each: self.each.clone() }
    }
}

impl<O> Counter<O> for Histograms<'_, O> {
    fn count(&mut self, outcome: O, times: u64) {
        // Exact, since the most trials are far fewer than 2^53.
        self.add(&outcome, times as f64);
    }

    fn merge(&mut self, other: Self) {
        self.each.iter_mut().zip(&other.each).for_each(|(own, theirs)| own.merge(theirs));
    }
}

/// The weight of each value. Nearly all are small counts, which are found without a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram {
    small: Vec<f64>,
    others: BTreeMap<i64, f64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: i64, weight: f64) {
        let Ok(at @ ..4096) = usize::try_from(value) else {
            return *self.others.entry(value).or_default() += weight;
        };
        if at >= self.small.len() {
            self.small.resize(at + 1, 0.0);
        }
        self.small[at] += weight;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, weight)| self.add(value, weight));
    }

    pub(crate) fn tally(&self) -> Tally<i64> {
        self.iter().map(|(value, times)| (value, times as u64)).collect()
    }

    /// Its weights and the unresolved, as shares of `total`.
    pub(crate) fn odds(&self, total: f64, unresolved: f64) -> Distribution<i64> {
        let shares = self.iter().map(|(value, weight)| (value, weight / total));
        Distribution::from_iter(shares).with_unresolved(unresolved / total)
    }

    fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        let others = self.others.iter().map(|(value, weight)| (*value, *weight));
        (0..).zip(self.small.iter().copied()).chain(others)
    }
}
