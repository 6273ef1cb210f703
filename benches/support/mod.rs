//! What the benchmarks share. Each one asserts its answer before it is timed.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub(crate) mod by_hand;

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput};
use kostky::{Document, Options, Scenario};
use serde_json::Value;

/// Run as a test, a benchmark only checks its answer.
pub(crate) const TRIALS: u64 = if cfg!(debug_assertions) { 1_000_000 } else { 20_000_000 };

pub(crate) fn scenario(value: Value) -> Scenario {
    Document::from(value).check().unwrap()
}

/// A scenario, and the known mean of one of its measures.
pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) scenario: Value,
    pub(crate) measure: &'static str,
    pub(crate) mean: f64,
}

impl Case {
    /// Times `kostky simulate` on one thread, preparation and tally included.
    pub(crate) fn sampled(&self, criterion: &mut Criterion, trials: u64) {
        let scenario = scenario(self.scenario.clone());
        let options = Options::new().seed(1).trials(trials).threads(1);
        slow(criterion, self.name, "sampled", Some(trials), || {
            let found = &scenario.simulate(&options).unwrap().measures[self.measure];
            assert!((found.mean - self.mean).abs() < 5.0 * found.stderr.unwrap(), "{found:?}");
        });
    }

    /// Times `kostky odds`.
    pub(crate) fn exact(&self, criterion: &mut Criterion) {
        let scenario = scenario(self.scenario.clone());
        slow(criterion, self.name, "exact", None, || {
            let found = scenario.odds(&Options::new()).unwrap().measures[self.measure].mean;
            assert!((found - self.mean).abs() < 1e-6 * self.mean.abs().max(1.0), "{found}");
        });
    }
}

/// Times work of milliseconds or more, with few samples.
pub(crate) fn slow<T>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    trials: Option<u64>,
    mut work: impl FnMut() -> T,
) {
    let mut group = criterion.benchmark_group(group);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    if let Some(trials) = trials {
        group.throughput(Throughput::Elements(trials));
    }
    group.bench_function(name, |bencher| bencher.iter(|| black_box(work())));
}
