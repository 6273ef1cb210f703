use std::{any::Any, hash::Hash, marker::PhantomData, ops::ControlFlow, sync::Arc};

use rand_core::{Rng, SeedableRng};

use crate::{
    Chance, Distribution, Generator, Roll, TAIL, cache::Cache, distribution::push_gathering,
};

/// The branches of one roll, likeliest first, so that pruning can stop at the first that is too
/// unlikely.
struct Branches {
    /// A `Vec` of the roll's outcomes.
    outcomes: Box<dyn Any + Send + Sync>,
    weights: Vec<f64>,
    /// The weight of each branch together with all after it, and with what the roll cut off.
    rest: Vec<f64>,
}

impl Branches {
    fn new<T: Copy + Send + Sync + 'static>(distribution: &Distribution<T>) -> Arc<Self> {
        let mut pmf = distribution.pmf().to_vec();
        pmf.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (outcomes, weights): (Vec<T>, Vec<f64>) = pmf.into_iter().unzip();
        let mut rest = vec![distribution.unresolved(); weights.len() + 1];
        for at in (0..weights.len()).rev() {
            rest[at] = rest[at + 1] + weights[at];
        }
        Arc::new(Self { outcomes: Box::new(outcomes), weights, rest })
    }

    #[inline]
    fn outcome<T: Copy + 'static>(&self, at: usize) -> T {
        let outcomes = self.outcomes.downcast_ref::<Vec<T>>();
        outcomes.expect("a rule must make the same rolls when the dice fall the same")[at]
    }
}

/// A roll on the current path, and the branch taken at it.
struct Fork {
    branches: Arc<Branches>,
    taken: usize,
    /// The probability of getting this far.
    before: f64,
}

#[derive(Default)]
struct Walk {
    forks: Vec<Fork>,
    /// How many forks the current run has passed.
    depth: usize,
    floor: f64,
    /// The current run fell far below the floor, and is only being let to finish.
    abandoned: bool,
}

impl Walk {
    fn probability(&self) -> f64 {
        self.forks.last().map_or(1.0, |fork| fork.before * fork.branches.weights[fork.taken])
    }

    /// Moves on to the next path, if any, adding what it passes over to `dropped`.
    fn advance(&mut self, dropped: &mut f64) -> bool {
        (self.depth, self.abandoned) = (0, false);
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            match fork.branches.weights.get(fork.taken) {
                Some(weight) if fork.before * weight >= self.floor => return true,
                _ => *dropped += fork.before * fork.branches.rest[fork.taken],
            }
            self.forks.pop();
        }
        false
    }
}

/// The [`Chance`] that re-runs a rule once for each way in which its rolls can fall.
pub(crate) struct Paths {
    cache: Cache,
    walk: Walk,
    filler: Generator,
    /// How many more runs the budget allows.
    pub(super) fuel: u64,
    /// Whether any run has made more than one roll.
    pub(super) compound: bool,
}

/// Keeps a `merge` key apart from a roll of the same type.
type Merged<K, T> = (K, PhantomData<T>);

impl Paths {
    pub(super) fn new(fuel: u64) -> Self {
        let filler = Generator::seed_from_u64(0);
        Self { cache: Cache::default(), walk: Walk::default(), filler, fuel, compound: false }
    }

    /// Calls `run` along every path down to `floor`, and returns the probability dropped. It is
    /// `None` if `run` broke off or the fuel ran out.
    pub(super) fn each(
        &mut self,
        floor: f64,
        run: &mut dyn FnMut(&mut Self) -> ControlFlow<()>,
    ) -> Option<f64> {
        self.walk.forks.clear();
        (self.walk.depth, self.walk.floor, self.walk.abandoned) = (0, floor, false);
        let mut dropped = 0.0;
        loop {
            let flow = run(self);
            self.compound |= self.walk.depth > 1;
            // A step of many rolls is that much more work.
            self.fuel = self.fuel.checked_sub(1 + self.walk.depth as u64 / 4)?;
            if flow.is_break() {
                return None;
            }
            if self.walk.abandoned {
                dropped += self.walk.probability();
            }
            if !self.walk.advance(&mut dropped) {
                return Some(dropped);
            }
        }
    }

    /// The probability of the run just made, unless it was abandoned.
    #[inline]
    pub(super) fn weight(&self) -> Option<f64> {
        (!self.walk.abandoned).then(|| self.walk.probability())
    }

    /// The outcome that an earlier run has already chosen for this fork.
    #[inline]
    fn replay<T: Copy + 'static>(&mut self) -> Option<T> {
        let fork = self.walk.forks.get(self.walk.depth)?;
        self.walk.depth += 1;
        Some(fork.branches.outcome(fork.taken))
    }

    /// Opens a new fork, and returns the place of the branch to take.
    fn open(&mut self, branches: &Arc<Branches>) -> usize {
        let before = self.walk.probability();
        // A loop inside one step could follow its likeliest branch for ever. Random dice end it.
        if before < self.walk.floor * 1e-6 {
            self.walk.abandoned = true;
            self.fuel = self.fuel.saturating_sub(1);
            let point = self.filler.next_u64() as f64 / u64::MAX as f64;
            return branches.rest[1..].iter().position(|rest| *rest <= point).unwrap_or(0);
        }
        self.walk.forks.push(Fork { branches: Arc::clone(branches), taken: 0, before });
        self.walk.depth += 1;
        0
    }

    fn branch<K: Eq + Hash + Send + Sync + 'static, T: Copy + Send + Sync + 'static>(
        &mut self,
        key: K,
        weigh: impl FnOnce(&mut Self) -> Distribution<T>,
    ) -> T {
        let branches = self.cache.get::<K, Arc<Branches>>(&key).cloned().unwrap_or_else(|| {
            let branches = Branches::new(&weigh(self));
            // Weights that were worked out as the fuel ran dry are incomplete.
            if self.fuel > 0 {
                self.cache.put(key, Arc::clone(&branches));
            }
            branches
        });
        branches.outcome(self.open(&branches))
    }
}

impl<E> Chance<E> for Paths {
    #[inline]
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.replay().unwrap_or_else(|| self.branch(roll, |_| roll.weights()))
    }

    #[inline]
    fn merge<K, T>(&mut self, key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        self.replay().unwrap_or_else(|| {
            self.branch::<Merged<K, T>, T>((key, PhantomData), |paths| {
                let outer = std::mem::take(&mut paths.walk);
                let mut results = Vec::new();
                let dropped = paths.each(TAIL, &mut |paths| {
                    let result = rolls(paths);
                    push_gathering(&mut results, result, paths.weight().unwrap_or(0.0));
                    ControlFlow::Continue(())
                });
                paths.walk = outer;
                Distribution::gathered(results).with_unresolved(dropped.unwrap_or(0.0))
            })
        })
    }
}
