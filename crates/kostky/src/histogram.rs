use dice_core::{Counter, Tally};

/// Reads one measure off an outcome.
pub(crate) type Read<O> = Box<dyn Fn(&O) -> i64 + Send + Sync>;

/// Counts each measure on its own. Joint outcomes could grow with the trials; these cannot.
pub(crate) struct Histograms<'a, O> {
    measures: &'a [Read<O>],
    each: Vec<Histogram>,
}

impl<'a, O> Histograms<'a, O> {
    pub(crate) fn new(measures: &'a [Read<O>]) -> Self {
        Self { measures, each: vec![Histogram::default(); measures.len()] }
    }

    pub(crate) fn tallies(&self) -> Vec<Tally<i64>> {
        self.each.iter().map(|histogram| histogram.counts().collect()).collect()
    }
}

impl<O> Clone for Histograms<'_, O> {
    fn clone(&self) -> Self {
        Self { measures: self.measures, each: self.each.clone() }
    }
}

impl<O> Counter<O> for Histograms<'_, O> {
    #[inline]
    fn count(&mut self, outcome: O, times: u64) {
        for (read, histogram) in self.measures.iter().zip(&mut self.each) {
            histogram.add(read(&outcome), times);
        }
    }

    fn merge(&mut self, other: Self) {
        for (mine, theirs) in self.each.iter_mut().zip(&other.each) {
            theirs.counts().for_each(|(value, times)| mine.add(value, times));
        }
    }
}

/// Counts of consecutive values. Checked scenarios keep a measure within a narrow range.
#[derive(Clone, Default)]
struct Histogram {
    first: i64,
    counts: Vec<u64>,
}

impl Histogram {
    #[inline]
    fn add(&mut self, value: i64, times: u64) {
        if !(0..self.counts.len() as i64).contains(&(value - self.first)) {
            self.reach(value);
        }
        self.counts[(value - self.first) as usize] += times;
    }

    #[cold]
    fn reach(&mut self, value: i64) {
        if self.counts.is_empty() {
            self.first = value;
        }
        let below = (self.first - value).max(0);
        self.counts.splice(..0, std::iter::repeat_n(0, below as usize));
        self.first -= below;
        self.counts.resize(self.counts.len().max((value - self.first) as usize + 1), 0);
    }

    fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        (self.first..).zip(self.counts.iter().copied())
    }
}
