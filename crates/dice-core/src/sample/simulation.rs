use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use rand_core::{Rng, SeedableRng};

use super::{
    Counter, Tally,
    worker::{Prepared, Worker},
};
use crate::{Game, GameError, Invalid, in_range, table::Generator, tuning::Hints, witness};

/// Plays a game many times and counts the outcomes.
///
/// Trials run in fixed batches, each seeded from the seed and its own number. So within one
/// release, the same trials and seed give the same tally on any number of threads or machines.
///
/// ```
/// use dice_core::{sample::Counter, Extended, Pool, Simulation};
///
/// let game = Extended::new(Pool::d10(4), 5)?;
/// let plan = Simulation::new(100_000, 7);
///
/// // Two machines could take a part each.
/// let mut parts = plan.clone().only_batches(0..10).run(&game)?;
/// parts.merge(plan.clone().only_batches(10..plan.batches()).run(&game)?);
/// assert_eq!(parts, plan.run(&game)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Simulation {
    trials: u64,
    seed: u64,
    threads: usize,
    only: Range<u64>,
}

impl Simulation {
    /// The trials in a batch.
    pub const BATCH: u64 = 4096;
    /// The most trials in one simulation.
    pub const MAX_TRIALS: u64 = 1_000_000_000_000;

    /// A plan for `trials` trials, from 1 to [`Self::MAX_TRIALS`].
    pub const fn new(trials: u64, seed: u64) -> Self {
        Self { trials, seed, threads: usize::MAX, only: 0..u64::MAX }
    }

    /// Uses at most this many of rayon's threads. Without the `parallel` feature, there is one.
    pub const fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Runs only these of the plan's batches.
    pub const fn only_batches(mut self, batches: Range<u64>) -> Self {
        self.only = batches;
        self
    }

    /// How many batches the whole plan has.
    pub const fn batches(&self) -> u64 {
        self.trials.div_ceil(Self::BATCH)
    }

    /// Runs the plan.
    pub fn run<G>(&self, game: &G) -> Result<Tally<G::Outcome>, GameError>
    where
        G: Game<State: Sync, Outcome: Send + Sync> + Sync + ?Sized,
    {
        self.run_with(game, &Tally::new(), &|_| ControlFlow::Continue(()))
    }

    /// Runs the plan into copies of the `empty` counter, and merges them.
    ///
    /// After each batch, or each part of one where trials are costly, `watch` is told how many more
    /// are done. If it breaks, the run ends early with the trials finished by then.
    ///
    /// ```
    /// use dice_core::{Extended, Pool, Simulation, Tally};
    /// use std::ops::ControlFlow;
    ///
    /// let game = Extended::new(Pool::d10(4), 5)?;
    /// let plan = Simulation::new(1_000_000, 7).threads(1);
    /// let tally = plan.run_with(&game, &Tally::new(), &|_| ControlFlow::Break(()))?;
    /// assert_eq!(tally.trials(), Simulation::BATCH);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_with<G, C>(
        &self,
        game: &G,
        empty: &C,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<C, GameError>
    where
        G: Game<State: Sync> + Sync + ?Sized,
        C: Counter<G::Outcome> + Clone + Send + Sync,
    {
        self.check()?;
        if game.tuning().is_trusted {
            return self.count(
                &Prepared::new(game, Hints::Taken, self.trials, watch)?,
                empty,
                watch,
            );
        }
        witness::check_repeatable(game)?;
        let prepared = Prepared::new(game, Hints::Ignored, self.trials, watch)?;
        prepared.cross_check(self.trials.min(Self::BATCH) as u32)?;
        self.count(&prepared, empty, watch)
    }

    /// What `trial` makes of each trial's own seed, in order, on any number of threads.
    ///
    /// ```
    /// use dice_core::{Extended, Pool, Simulation, sample::play_trial};
    ///
    /// // The rolls that a fifth die saves, on the same dice.
    /// let [four, five] = [Extended::new(Pool::d10(4), 5)?, Extended::new(Pool::d10(5), 5)?];
    /// let saved = Simulation::new(1000, 7).each_trial(|seed| {
    ///     Ok::<_, dice_core::GameError>(i64::from(play_trial(&four, seed)?.rolls) - i64::from(play_trial(&five, seed)?.rolls))
    /// })?;
    /// assert!(saved.iter().sum::<i64>() > 500);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_trial<T: Send, E: Send + From<Invalid>>(
        &self,
        trial: impl Fn(u64) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        self.check()?;
        let first = self.only.start.saturating_mul(Self::BATCH).min(self.trials);
        let count =
            (self.only.end.saturating_mul(Self::BATCH).clamp(first, self.trials) - first) as usize;
        let stream = self.stream();
        let play = |at: usize| trial(stream ^ (first + at as u64));
        #[cfg(feature = "parallel")]
        if self.threads > 1 {
            use rayon::prelude::*;
            let least = if self.threads < rayon::current_num_threads() {
                count.div_ceil(self.threads)
            } else {
                1
            };
            // The first error is the same on any number of threads.
            return (0..count)
                .into_par_iter()
                .with_min_len(least)
                .map(play)
                .collect::<Vec<_>>()
                .into_iter()
                .collect();
        }
        (0..count).map(play).collect()
    }

    /// Scrambling first keeps neighbouring seeds from sharing dice.
    fn stream(&self) -> u64 {
        Generator::seed_from_u64(self.seed).next_u64()
    }

    /// Runs the plan without any check of the game.
    pub(crate) fn run_as<G>(&self, game: &G, hints: Hints) -> Result<Tally<G::Outcome>, GameError>
    where
        G: Game<State: Sync, Outcome: Send + Sync> + Sync,
    {
        let go_on = |_| ControlFlow::Continue(());
        self.count(&Prepared::new(game, hints, self.trials, &go_on)?, &Tally::new(), &go_on)
    }

    fn count<G, C>(
        &self,
        prepared: &Prepared<'_, G>,
        empty: &C,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<C, GameError>
    where
        G: Game<State: Sync> + Sync + ?Sized,
        C: Counter<G::Outcome> + Clone + Send + Sync,
    {
        self.share_out(watch, |batches| {
            let mut worker = Worker::new(prepared, empty.clone());
            batches.each(prepared.cost, &mut |generator, trials| worker.play(generator, trials))?;
            Ok(worker.finish())
        })
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        in_range("trials", self.trials as f64, 1.0..=Self::MAX_TRIALS as f64)?;
        in_range("threads", self.threads.min(1 << 16) as f64, 1.0..=65_536.0)
    }

    /// Has each thread `work` through the batches that it can get, and merges what they counted.
    pub(crate) fn share_out<O, C: Counter<O> + Send, E: Send>(
        &self,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
        work: impl Fn(&Batches<'_>) -> Result<C, E> + Sync,
    ) -> Result<C, E> {
        let batches = Batches {
            next: AtomicU64::new(self.only.start.min(self.batches())),
            end: self.only.end.min(self.batches()),
            trials: self.trials,
            stream: self.stream(),
            stop: AtomicBool::new(false),
            watch,
        };
        #[cfg(feature = "parallel")]
        if self.threads > 1 && self.batches() > 1 {
            use rayon::prelude::*;
            let threads = self.threads.min(rayon::current_num_threads());
            let shares = (0..threads).into_par_iter().with_max_len(1).map(|_| work(&batches));
            let merged = shares.try_reduce_with(|mut all, share| {
                all.merge(share);
                Ok(all)
            });
            if let Some(merged) = merged {
                return merged;
            }
        }
        work(&batches)
    }
}

/// The batches that no thread has taken yet.
pub(crate) struct Batches<'a> {
    next: AtomicU64,
    end: u64,
    trials: u64,
    stream: u64,
    stop: AtomicBool,
    watch: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
}

impl Batches<'_> {
    /// Calls `play` with the dice and the size of each batch that this thread gets. If a trial's
    /// `cost` is high, in dice or the like, a batch is played in parts, so that it can be stopped.
    pub(crate) fn each<E>(
        &self,
        cost: u64,
        play: &mut dyn FnMut(&mut Generator, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        /// Some hundredths of a second.
        const COST_OF_A_PART: u64 = 1 << 20;
        let part = (COST_OF_A_PART / cost.max(1)).max(1);
        while !self.stop.load(Relaxed) {
            let batch = self.next.fetch_add(1, Relaxed);
            if batch >= self.end {
                break;
            }
            let mut left = Simulation::BATCH.min(self.trials - batch * Simulation::BATCH);
            let mut dice = Generator::seed_from_u64(self.stream ^ batch);
            while left > 0 {
                let trials = left.min(part);
                let played = play(&mut dice, trials as u32);
                if played.is_err() || (self.watch)(trials).is_break() {
                    self.stop.store(true, Relaxed);
                }
                played?;
                left = if self.stop.load(Relaxed) { 0 } else { left - trials };
            }
        }
        Ok(())
    }
}
