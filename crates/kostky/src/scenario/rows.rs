//! Trials one by one.

use std::{collections::VecDeque, ops::Range};

use dice_core::{Simulation, Tally, sample::Counter};
use serde::Serialize;
use serde_json::json;

use super::Scenario;
use crate::{
    engine::Engine,
    error::Error,
    input::Version,
    options::Options,
    report::{Measure, Method, Odds},
};

/// The trials of a scenario, from [`Scenario::rows`]. It keeps only a few thousand at a time.
#[derive(Debug)]
pub struct Rows<'a> {
    /// Each version, and the place of each column among its measures.
    versions: Vec<(&'a Scenario, Vec<Option<usize>>)>,
    labels: Vec<String>,
    columns: Vec<String>,
    options: Options,
    batches: Range<u64>,
    ready: VecDeque<Row>,
}

/// One trial.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its number, from 1. Those in which a `given` does not hold are left out.
    pub trial: u64,
    /// Its place among the [versions](Rows::versions), all of which play each trial on the same dice.
    pub version: usize,
    /// Each of the [columns](Rows::columns) that this version has.
    pub values: Vec<Option<i64>>,
}

impl Scenario {
    /// Each trial's measures. A seed gives the same rows on any number of threads, though not the trials of `simulate`.
    ///
    /// ```
    /// use kostky::{Options, Scenario};
    ///
    /// let dice = Scenario::from_notation("2d6")?;
    /// let rows = dice.rows(&Options::new().seed(1).trials(3))?;
    /// assert_eq!(rows.columns(), ["total"]);
    /// assert_eq!(rows.collect::<Result<Vec<_>, _>>()?.len(), 3);
    /// # Ok::<(), kostky::Error>(())
    /// ```
    pub fn rows(&self, options: &Options) -> Result<Rows<'_>, Error> {
        let options = options.clone().seed(options.seed_or_fresh());
        let batches = self
            .worded(&options, || self.chosen(&options).and_then(|_| simulation(&options)))?
            .batches();
        let all = Vec::from_iter([self].into_iter().chain(self.compared.iter().map(|it| &it.0)));
        let names = |it: &'_ Self| {
            Vec::from_iter(it.engine_for(&options).outline().measures.iter().map(|it| it.0.clone()))
        };
        let columns = indexmap::IndexSet::<_>::from_iter(
            all.iter().flat_map(|it| names(it)).filter(|it| options.picks(it)),
        );
        let versions = all.into_iter().map(|version| {
            let own = names(version);
            (version, columns.iter().map(|name| own.iter().position(|it| it == name)).collect())
        });
        let (words, others) = (self.words(options.lang), self.compared.iter().map(|it| &it.1));
        let first =
            (!self.compared.is_empty()).then(|| Version::label_of_the_first(others.clone(), words));
        let labels = first.into_iter().chain(others.map(|it| it.label(words))).collect();
        let (versions, columns) = (versions.collect(), columns.into_iter().collect());
        Ok(Rows { versions, labels, columns, options, batches: 0..batches, ready: VecDeque::new() })
    }

    /// The measures of each trial in some batches.
    pub(super) fn play_trials(
        &self,
        options: &Options,
        batches: Range<u64>,
    ) -> Result<Vec<Option<Vec<i64>>>, Error> {
        let engine: &dyn Engine = self.engine_for(options);
        self.worded(options, || {
            simulation(options)?
                .only_batches(batches)
                .each_trial(|seed| engine.trial(seed, self.words))
        })
    }

    /// Like `simulate`, on the dice of its rows, which any scenario with this seed shares.
    pub(crate) fn simulate_on_shared_dice(&self, options: &Options) -> Result<Odds, Error> {
        let (chosen, mut kept) = (self.worded(options, || self.chosen(options))?, 0);
        let mut tallies = vec![Tally::new(); chosen.len()];
        for batch in 0..simulation(options)?.batches() {
            for row in self.play_trials(options, batch..batch + 1)?.into_iter().flatten() {
                kept += 1;
                let each = tallies.iter_mut().zip(row).zip(&chosen).filter(|it| *it.1);
                each.for_each(|((tally, value), _)| tally.count(value, 1));
            }
        }
        if kept == 0 {
            return Err(self.words(options.lang).error(Error::new(
                "never-holds",
                "given",
                json!({ "trials": options.trials }),
            )));
        }
        let report = self.report(options, &chosen, &tallies, Measure::sampled);
        let (kept, seed) =
            (report.sheet.condition.as_ref().map(|_| kept), options.seed.map(|it| it.to_string()));
        Ok(Odds { method: Some(Method::Simulated), trials: options.trials, seed, kept, ..report })
    }
}

fn simulation(options: &Options) -> Result<Simulation, Error> {
    let trials = options.trials.unwrap_or(Scenario::TRIALS);
    options.check_threads()?;
    Error::check_range("trials", trials as f64, 1.0..=Simulation::MAX_TRIALS as f64)?;
    Ok(Simulation::new(trials, options.seed_or_fresh())
        .threads(options.threads.unwrap_or(usize::MAX)))
}

impl Rows<'_> {
    /// The names of the measures.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The labels of the versions, if it has a `compare`.
    pub fn versions(&self) -> &[String] {
        &self.labels
    }

    /// The seed that repeats them.
    pub fn seed(&self) -> u64 {
        self.options.seed_or_fresh()
    }

    fn play(&mut self, batch: u64) -> Result<(), Error> {
        for (version, (scenario, places)) in self.versions.iter().enumerate() {
            let trials = (batch * Simulation::BATCH + 1..)
                .zip(scenario.play_trials(&self.options, batch..batch + 1)?);
            self.ready.extend(trials.filter_map(|(trial, row)| {
                let row = row?;
                Some(Row {
                    trial,
                    version,
                    values: places.iter().map(|it| row.get((*it)?).copied()).collect(),
                })
            }));
        }
        self.ready.make_contiguous().sort_by_key(|it| it.trial);
        Ok(())
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let batch = self.batches.next()?;
            if let Err(error) = self.play(batch) {
                (self.batches, self.ready) = Default::default();
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
