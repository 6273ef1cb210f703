//! One path through a step's rolls, and the way from it to the next.

use std::{any::Any, sync::Arc};

use super::{Choosers, Met};
use crate::{
    Distribution, GameError,
    halt::{Allowance, halt},
    known::Settled,
};

/// The branches of one roll, likeliest first, so that pruning can stop at the first that is too
/// unlikely.
pub(super) struct Branches {
    /// A `Vec` of the roll's outcomes.
    outcomes: Box<dyn Any + Send + Sync>,
    weights: Vec<f64>,
    /// The weight of each branch together with all after it, and with what the roll cut off.
    rest: Vec<f64>,
}

impl Branches {
    pub(super) fn new<T: Clone + Send + Sync + 'static>(odds: &Distribution<T>) -> Arc<Self> {
        if odds.pmf().is_empty() {
            halt(GameError::Unresolved { unresolved: 1.0, tolerance: 0.0 });
        }
        let mut pmf = odds.pmf().to_vec();
        pmf.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (outcomes, weights): (Vec<T>, Vec<f64>) = pmf.into_iter().unzip();
        let mut rest = vec![odds.unresolved(); weights.len() + 1];
        for at in (0..weights.len()).rev() {
            rest[at] = rest[at + 1] + weights[at];
        }
        Arc::new(Self { outcomes: Box::new(outcomes), weights, rest })
    }

    /// A decision's moves. Whichever is taken is certain.
    pub(super) fn of_moves<T: Send + Sync + 'static>(moves: Vec<T>) -> Arc<Self> {
        let (weights, rest) = (vec![1.0; moves.len()], vec![0.0; moves.len() + 1]);
        Arc::new(Self { outcomes: Box::new(moves), weights, rest })
    }

    #[inline]
    pub(super) fn outcome<T: Clone + 'static>(&self, at: usize) -> T {
        match self.outcomes.downcast_ref::<Vec<T>>() {
            Some(outcomes) => outcomes[at].clone(),
            // An earlier run made another roll here, after the same dice.
            None => halt(GameError::Unrepeatable),
        }
    }

    /// The branch that a uniform `point` from 0 to 1 falls on.
    pub(super) fn at(&self, point: f64) -> usize {
        self.rest[1..].iter().position(|rest| *rest <= point).unwrap_or(0)
    }
}

/// A roll or a decision on the current path, and the branch taken at it.
#[derive(Clone)]
pub(crate) struct Fork {
    branches: Arc<Branches>,
    taken: usize,
    /// The probability of getting this far.
    before: f64,
}

impl Fork {
    pub(super) fn new(branches: Arc<Branches>) -> Self {
        Self { branches, taken: 0, before: 1.0 }
    }

    pub(crate) fn taking(&self, taken: usize) -> Self {
        Self { taken, ..self.clone() }
    }

    pub(crate) fn took(&self, outcome: &dyn Settled) -> bool {
        outcome.is_at(&*self.branches.outcomes, self.taken)
    }
}

#[derive(Default)]
pub(super) struct Walk {
    pub(super) forks: Vec<Fork>,
    /// How many of them all paths share. Probabilities count from there.
    fixed: usize,
    /// Those whose decisions end a path, and whether their moves are to be written down.
    pub(super) choosers: Option<(Arc<Choosers>, bool)>,
    /// The decision at which the current path has ended. Its run is only being let to finish.
    pub(super) decision: Option<(Met, Fork)>,
    /// How many forks the current run has passed.
    pub(super) depth: usize,
    pub(super) floor: f64,
    /// The current run fell far below the floor, and is only being let to finish.
    pub(super) abandoned: bool,
    allowance: Allowance,
}

impl Walk {
    /// Goes to the first of the paths down to `floor`.
    pub(super) fn begin(&mut self, floor: f64) {
        self.forks.truncate(self.fixed);
        self.floor = floor;
        self.rewind();
    }

    /// Has all paths begin with these forks.
    pub(super) fn fix(&mut self, forks: &[Fork]) {
        self.forks.clear();
        self.forks.extend_from_slice(forks);
        self.fixed = forks.len();
    }

    /// Whether the current run has left its path, and goes on on throwaway dice.
    pub(super) fn is_off_path(&self) -> bool {
        self.abandoned || self.decision.is_some()
    }

    fn rewind(&mut self) {
        (self.depth, self.abandoned, self.allowance) = (0, false, Allowance::FOR_A_STEP);
        self.decision = None;
    }

    pub(super) fn probability(&self) -> f64 {
        self.forks[self.fixed..]
            .last()
            .map_or(1.0, |fork| fork.before * fork.branches.weights[fork.taken])
    }

    /// The outcome that an earlier run has already chosen for this fork.
    #[inline]
    pub(super) fn replay<T: Clone + 'static>(&mut self) -> Option<T> {
        let fork = self.forks.get(self.depth)?;
        self.depth += 1;
        Some(fork.branches.outcome(fork.taken))
    }

    /// Opens a new fork at its likeliest branch, unless the run is to be abandoned.
    pub(super) fn open(&mut self, branches: &Arc<Branches>) {
        self.allowance.take(1);
        let before = self.probability();
        // A loop inside one step could follow its likeliest branch for ever.
        self.abandoned = before < self.floor * 1e-6 && self.decision.is_none();
        if !self.is_off_path() {
            self.forks.push(Fork { branches: Arc::clone(branches), taken: 0, before });
            self.depth += 1;
        }
    }

    /// Moves on to the next path, if any, adding what it passes over to `dropped`.
    pub(super) fn advance(&mut self, dropped: &mut f64) -> bool {
        // An earlier run went on rolling after the same dice.
        if self.depth < self.forks.len() {
            halt(GameError::Unrepeatable);
        }
        self.rewind();
        while let Some(fork) = self.forks[self.fixed..].last_mut() {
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
