//! The verbs of a sweep, and how its points are shared among threads.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::{Grid, Point, Sweep, places};
use crate::{
    engine::Watch,
    error::Error,
    names::picks,
    options::Options,
    report::{Measure, Odds},
    scenario::Scenario,
    wording::Lang,
};

type Verb<'a> = &'a (dyn Fn(&Scenario, &Options, Watch<'_>) -> Result<Odds, Error> + Sync);

impl Sweep {
    /// What needs no dice, at every point.
    pub fn calc(&self, options: &Options) -> Result<Grid, Error> {
        self.run(options, &go_on, &|scenario, options, _| Ok(scenario.calc(options).into()))
    }

    /// The exact odds at every point.
    pub fn odds(&self, options: &Options) -> Result<Grid, Error> {
        self.odds_watched(options, &go_on)
    }

    /// The same, telling `watch` of the points done. If it breaks, those begun are finished, and
    /// the grid is `partial`.
    pub fn odds_watched(&self, options: &Options, watch: Watch<'_>) -> Result<Grid, Error> {
        self.run(
            &options.clone().seed(options.seed_or_fresh()),
            watch,
            &|scenario, options, watch| {
                let odds = scenario.odds(options)?;
                // `run` has seen the answer, and this point is done either way.
                let _ = watch(1);
                Ok(odds)
            },
        )
    }

    /// Simulates every point with one seed, so that each gives what it would give on its own.
    pub fn simulate(&self, options: &Options) -> Result<Grid, Error> {
        self.simulate_watched(options, &go_on)
    }

    /// The same, telling `watch` of the trials done. If it breaks, the grid is `partial`.
    pub fn simulate_watched(&self, options: &Options, watch: Watch<'_>) -> Result<Grid, Error> {
        let seed = options.seed_or_fresh();
        let grid = self.run(&options.clone().seed(seed), watch, &Scenario::simulate_watched)?;
        Ok(Grid { seed: Some(seed.to_string()), ..grid })
    }

    /// Chances of your own at every point, such as those of an [`Advice`](crate::report::Advice). Each
    /// becomes a measure of the name that you give it.
    pub fn chances(
        &self,
        options: &Options,
        of: impl Fn(&Scenario) -> Result<Vec<(String, f64)>, Error> + Sync,
    ) -> Result<Grid, Error> {
        self.run(options, &go_on, &|scenario, options, _| {
            let each = of(scenario)?.into_iter().map(|(name, chance)| {
                let odds = [(0, 1.0 - chance), (1, chance)].into_iter().collect();
                (name.clone(), Measure::exact(name, true, &odds))
            });
            Ok(Odds { measures: each.collect(), ..scenario.calc(options).into() })
        })
    }

    /// How many trials `simulate` will play in all, unless a precision decides that.
    pub fn planned_trials(&self, options: &Options) -> Option<u64> {
        Some(self.first.planned_trials(options)?.saturating_mul(self.size() as u64))
    }

    fn run(&self, options: &Options, watch: Watch<'_>, verb: Verb<'_>) -> Result<Grid, Error> {
        self.check(options).map_err(|error| error.in_language(options.lang))?;
        let workers = options.threads.unwrap_or(usize::MAX).min(self.size());
        let mut shared = options.clone();
        shared.threads = options.threads.map(|threads| threads / workers);

        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let watch = |done| {
            if watch(done).is_break() {
                stopped.store(true, Relaxed);
            }
            if stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // Points are taken in order, so the first to fail is the same on any number of threads.
        let mut done = share_out(workers, &|| {
            let mut done = Vec::new();
            while watch(0).is_continue() {
                let at = next.fetch_add(1, Relaxed);
                let Some(scenario) = &(at < self.size()).then(|| self.scenario(at)) else { break };
                let mut own = shared.clone();
                own.measures.retain(|wanted| knows(scenario, wanted));
                let mut odds = match own.measures.is_empty() && !shared.measures.is_empty() {
                    true => Ok(scenario.calc(&own).into()),
                    false => verb(scenario, &own, &watch),
                };
                let measures = odds.iter_mut().flat_map(|odds| odds.measures.values_mut());
                measures.filter(|_| !self.keeps_distributions).for_each(|it| it.pmf = Vec::new());
                stopped.fetch_or(odds.is_err(), Relaxed);
                done.push((at, odds));
            }
            done
        });
        done.sort_by_key(|(at, _)| *at);

        let axes = self.grid_axes(options.lang);
        let point = |(at, odds): (usize, Result<Odds, Error>)| {
            Ok(Point::new(&axes, places(&axes, at), odds?, options))
        };
        let points = done.into_iter().map(point).collect::<Result<Vec<_>, Error>>()?;
        let partial = points.len() < self.size() || points.iter().any(|point| point.odds.partial);
        let (kind, words) = (self.first.kind(), self.first.words(Lang::En));
        let seed = points.iter().find_map(|point| point.odds.seed.clone());
        Ok(Grid { kind, axes, points, seed, partial, words, spreadsheet: Lang::En })
    }

    fn check(&self, options: &Options) -> Result<(), Error> {
        options.check_threads()?;
        let mut unknown = options.clone();
        unknown.measures.retain(|wanted| !self.names.iter().any(|name| picks(wanted, name)));
        self.first.chosen(&unknown).map(drop)
    }
}

fn go_on(_done: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn knows(scenario: &Scenario, wanted: &str) -> bool {
    scenario.names().any(|name| picks(wanted, name))
}

#[cfg(feature = "parallel")]
fn share_out<T: Send>(workers: usize, work: &(dyn Fn() -> Vec<T> + Sync)) -> Vec<T> {
    use rayon::prelude::*;
    let workers = workers.min(rayon::current_num_threads());
    (0..workers).into_par_iter().with_max_len(1).flat_map_iter(|_| work()).collect()
}

#[cfg(not(feature = "parallel"))]
fn share_out<T>(_workers: usize, work: &dyn Fn() -> Vec<T>) -> Vec<T> {
    work()
}
