use std::{any::TypeId, hash::Hash, ops::ControlFlow, sync::Arc};

use rand_core::{Rng, SeedableRng};

use super::{
    Choosers, Met, subgame,
    walk::{Branches, Fork, Walk},
};
use crate::{
    Chance, Decision, Distribution, Game, GameError, Group, Roll, Table, Who, cache::Cache,
    chance::unrecorded, distribution::push_gathering, halt::halt, limits::TAIL, roll::weigh,
    table::Generator, tuning::Hints, witness,
};

/// The [`Chance`] that re-runs a rule once for each way in which its rolls can fall.
pub(crate) struct Paths {
    cache: Cache,
    walk: Walk,
    filler: Generator,
    hints: Hints,
    weighed: u32,
    /// The subgames that were played on throwaway dice, past the budget.
    thrown_away: u32,
    /// How many more runs the budget allows.
    pub(crate) runs_left: u64,
    /// That budget as the caller gave it, in states.
    budget: usize,
    /// Whether any run has made more than one roll.
    pub(super) compound: bool,
}

/// A `merge` key, with the type of its closure, which no other `merge` has.
#[derive(PartialEq, Eq, Hash)]
struct Merged<K>(TypeId, K);

impl Paths {
    pub(crate) fn new(runs_left: u64, budget: usize, hints: Hints) -> Self {
        let (cache, walk, filler) =
            (Cache::default(), Walk::default(), Generator::seed_from_u64(0));
        Self {
            cache,
            walk,
            filler,
            hints,
            weighed: 0,
            thrown_away: 0,
            runs_left,
            budget,
            compound: false,
        }
    }

    /// Calls `run` along every path down to `floor`, and returns the probability dropped. It is
    /// `None` if `run` broke off or the budget ran out.
    pub(crate) fn each(
        &mut self,
        floor: f64,
        run: &mut dyn FnMut(&mut Self) -> ControlFlow<()>,
    ) -> Option<f64> {
        self.walk.begin(floor);
        let mut dropped = 0.0;
        loop {
            let flow = run(self);
            self.compound |= self.walk.depth > 1;
            // A step of many rolls is that much more work.
            self.runs_left = self.runs_left.checked_sub(1 + self.walk.depth as u64 / 4)?;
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
    pub(crate) fn weight(&self) -> Option<f64> {
        (!self.walk.abandoned).then(|| self.walk.probability())
    }

    /// From now on, paths begin with these `forks`, and end at any decision of the `choosers`.
    pub(crate) fn try_moves(&mut self, choosers: &Arc<Choosers>, forks: &[Fork], writes: bool) {
        self.walk.choosers = Some((Arc::clone(choosers), writes));
        self.walk.fix(forks);
    }

    /// The decision at which the run just made has ended, and the fork to its moves.
    pub(crate) fn take_decision(&mut self) -> Option<(Met, Fork)> {
        self.walk.decision.take()
    }

    /// The forks of the run just made.
    pub(crate) fn forks(&self) -> &[Fork] {
        &self.walk.forks
    }

    /// Opens a new fork, and returns the place of the branch to take.
    fn open(&mut self, branches: &Arc<Branches>) -> usize {
        self.walk.open(branches);
        if !self.walk.is_off_path() {
            return 0;
        }
        // Random dice end a loop that its likeliest branch would not.
        self.runs_left = self.runs_left.saturating_sub(1);
        branches.at(self.filler.next_u64() as f64 / u64::MAX as f64)
    }

    /// Forks on odds that serve only here.
    fn fork<T: Clone + Send + Sync + 'static>(&mut self, odds: &Distribution<T>) -> T {
        let branches = Branches::new(odds);
        branches.outcome(self.open(&branches))
    }

    /// Forks on odds that are worked out once for each `key`.
    fn fork_by<K: Eq + Hash + Send + Sync + 'static, T: Copy + Send + Sync + 'static>(
        &mut self,
        key: K,
        weigh: impl FnOnce(&mut Self) -> Distribution<T>,
    ) -> T {
        let branches = self.cache.get::<K, Arc<Branches>>(&key).cloned().unwrap_or_else(|| {
            let branches = Branches::new(&weigh(self));
            // Weights that were worked out as the budget ran out are incomplete.
            if self.runs_left > 0 {
                self.cache.put(key, Arc::clone(&branches));
            }
            branches
        });
        branches.outcome(self.open(&branches))
    }

    /// Unless hints are taken, the first few rolls are also thrown, to see that they weigh so.
    fn weigh<R: Roll>(&mut self, roll: R) -> Distribution<R::Outcome> {
        let weights = weigh(roll);
        if self.hints == Hints::Ignored && self.weighed < 64 {
            self.weighed += 1;
            witness::check_weights(roll, &weights).unwrap_or_else(|error| halt(error));
        }
        weights
    }

    /// The odds of what `rolls` returns, down to `floor`.
    fn odds_of<T: Ord>(&mut self, rolls: impl Fn(&mut Self) -> T, floor: f64) -> Distribution<T> {
        let outer = std::mem::take(&mut self.walk);
        let mut results = Vec::new();
        let dropped = self.each(floor, &mut |paths| {
            let result = rolls(paths);
            push_gathering(&mut results, result, paths.weight().unwrap_or(0.0));
            ControlFlow::Continue(())
        });
        self.walk = outer;
        if dropped.is_none() {
            // So that the run around this one fails too, however little it costs.
            self.runs_left = 0;
        }
        Distribution::gathered(results).with_unresolved(dropped.unwrap_or(0.0))
    }
}

impl<E> Chance<E> for Paths {
    #[inline]
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.walk.replay().unwrap_or_else(|| self.fork_by(roll, |paths| paths.weigh(roll)))
    }

    unrecorded!(E);

    #[inline]
    fn merge<K, T>(&mut self, key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        self.walk.replay().unwrap_or_else(|| {
            // A closure that captures nothing has nothing for its key to leave out.
            if self.hints == Hints::Taken || size_of_val(&rolls) == 0 {
                return self
                    .fork_by(Merged(type_of(&rolls), key), |paths| paths.odds_of(rolls, TAIL));
            }
            let floor = (self.walk.floor / self.walk.probability()).min(1e-3);
            let odds = self.odds_of(rolls, floor);
            self.fork(&odds)
        })
    }

    #[inline]
    fn decide<D: Decision>(&mut self, decision: D) -> D::Move {
        let is_tried = |(choosers, _): &&(Arc<Choosers>, bool)| choosers.include(decision.who());
        if self.walk.choosers.as_ref().filter(is_tried).is_none() || self.walk.is_off_path() {
            return decision.by_tactic();
        }
        self.walk.replay().unwrap_or_else(|| {
            let listed =
                self.walk.choosers.as_ref().map(|(all, writes)| all.moves(&decision, *writes));
            match listed.map(|(moves, met)| (Branches::of_moves(moves), met)) {
                Some((moves, Some(met))) => self.walk.decision = Some((met, Fork::new(moves))),
                Some((only_move, None)) => self.walk.open(&only_move),
                None => {}
            }
            decision.by_tactic()
        })
    }

    #[inline]
    fn next_to_decide(&mut self, among: Group) -> Option<Who> {
        self.walk.choosers.as_ref()?.0.next(among)
    }

    fn subgame<G>(&mut self, game: &G, _wrap: impl Fn(G::Event) -> E) -> G::Outcome
    where
        G: Game<Outcome: Send + Sync + 'static> + ?Sized,
    {
        self.walk.replay().unwrap_or_else(|| {
            self.compound = true;
            // What it drops comes on top of what this step drops.
            let floor = (self.walk.floor / 10.0).min(1e-9);
            match subgame::solve(game, self.hints, floor, &mut self.runs_left) {
                Ok(odds) => self.fork(&odds),
                // The run is lost, but ends by itself if it can, since in WebAssembly a halt aborts.
                Err(GameError::OverBudget { .. }) => {
                    (self.runs_left, self.thrown_away) = (0, self.thrown_away + 1);
                    let mut table = Table::seeded(self.filler.next_u64());
                    let played = (self.thrown_away < 1000).then(|| table.play(game).ok()).flatten();
                    played
                        .unwrap_or_else(|| halt(GameError::OverBudget { budget: self.budget }))
                        .outcome
                }
                Err(error) => halt(error),
            }
        })
    }
}

/// Unlike `TypeId::of`, it takes a closure that borrows.
fn type_of<T>(_: &T) -> TypeId {
    typeid::of::<T>()
}
