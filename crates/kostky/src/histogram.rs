use dice_core::{Counter, Distribution, Tally};

/// Reads one measure off an outcome.
pub(crate) type Read<O> = Box<dyn Fn(&O) -> i64 + Send + Sync>;

/// Weighs each measure on its own. Joint outcomes could grow with the trials; these cannot.
pub(crate) struct Histograms<'a, O> {
    measures: &'a [Read<O>],
    pub(crate) weights: Weights,
}

impl<'a, O> Histograms<'a, O> {
    pub(crate) fn new(measures: &'a [Read<O>]) -> Self {
        Self { measures, weights: Weights(vec![Histogram::default(); measures.len()]) }
    }

    #[inline]
    pub(crate) fn add(&mut self, outcome: &O, weight: f64) {
        for (read, histogram) in self.measures.iter().zip(&mut self.weights.0) {
            histogram.add(read(outcome), weight);
        }
    }
}

impl<O> Clone for Histograms<'_, O> {
    fn clone(&self) -> Self {
        Self { measures: self.measures, weights: self.weights.clone() }
    }
}

impl<O> Counter<O> for Histograms<'_, O> {
    #[inline]
    fn count(&mut self, outcome: O, times: u64) {
        // Exact, since the most trials are far fewer than 2^53.
        self.add(&outcome, times as f64);
    }

    fn merge(&mut self, other: Self) {
        for (mine, theirs) in self.weights.0.iter_mut().zip(&other.weights.0) {
            theirs.each().for_each(|(value, weight)| mine.add(value, weight));
        }
    }
}

/// The part of [`Histograms`] that is the same for all games.
#[derive(Clone)]
pub(crate) struct Weights(Vec<Histogram>);

impl Weights {
    pub(crate) fn into_tallies(self) -> Vec<Tally<i64>> {
        let tally = |h: &Histogram| h.each().map(|(value, times)| (value, times as u64)).collect();
        self.0.iter().map(tally).collect()
    }

    pub(crate) fn into_odds(self, unresolved: f64, all: &mut Vec<Distribution<i64>>) {
        for histogram in &self.0 {
            all.push(Distribution::from_iter(histogram.each()).with_unresolved(unresolved));
        }
    }
}

/// Weights of consecutive values. Checked scenarios keep a measure within a narrow range.
#[derive(Clone, Default)]
struct Histogram {
    first: i64,
    weights: Vec<f64>,
}

impl Histogram {
    #[inline]
    fn add(&mut self, value: i64, weight: f64) {
        if !(0..self.weights.len() as i64).contains(&(value - self.first)) {
            self.reach(value);
        }
        self.weights[(value - self.first) as usize] += weight;
    }

    #[cold]
    fn reach(&mut self, value: i64) {
        if self.weights.is_empty() {
            self.first = value;
        }
        let below = (self.first - value).max(0);
        self.weights.splice(..0, std::iter::repeat_n(0.0, below as usize));
        self.first -= below;
        self.weights.resize(self.weights.len().max((value - self.first) as usize + 1), 0.0);
    }

    fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.first..).zip(self.weights.iter().copied())
    }
}
