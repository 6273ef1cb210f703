//! The chance source that decides as a policy does.

use std::{hash::Hash, sync::Arc};

use crate::{
    Chance, Decision, Game, Group, Roll, Who,
    exact::{Choosers, Met},
    known::{Known, Settled},
    table::Thrower,
};

/// Gives the node of the decision that these things lead to in this step, and its best move.
pub(super) type Guide<'a> = &'a dyn Fn(&[Known]) -> Option<(u32, usize)>;

/// Plays one step on the dice of `outer`, and notes what falls.
pub(super) struct Follower<'a, C> {
    outer: &'a mut C,
    choosers: &'a Choosers,
    guide: Guide<'a>,
    known: Vec<Known>,
    /// Within a `merge`, only its result is noted.
    is_merging: bool,
    /// If it is to stop at the side's first decision, the throwaway dice for the rest of the step.
    throwaway: Option<Thrower>,
    pub(super) stop: Option<Stop>,
}

/// The decision at which a follower has stopped.
pub(super) struct Stop {
    pub(super) met: Met,
    pub(super) node: Option<u32>,
    pub(super) moves: Vec<Known>,
    /// What came before it in its step.
    pub(super) known: Vec<Known>,
}

impl<'a, C> Follower<'a, C> {
    pub(super) fn new(
        outer: &'a mut C,
        choosers: &'a Choosers,
        guide: Guide<'a>,
        stops: bool,
    ) -> Self {
        let throwaway = stops.then(|| Thrower::seeded(0));
        Self { outer, choosers, guide, known: Vec::new(), is_merging: false, throwaway, stop: None }
    }

    fn note<T: Settled + Clone>(&mut self, what: fn(Arc<dyn Settled>) -> Known, value: T) -> T {
        if !self.is_merging {
            self.known.push(what(Arc::new(value.clone())));
        }
        value
    }

    fn throwaway(&mut self) -> Option<&mut Thrower> {
        self.throwaway.as_mut().filter(|_| self.stop.is_some())
    }
}

impl<E, C: Chance<E>> Chance<E> for Follower<'_, C> {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        let outcome = match self.throwaway() {
            Some(dice) => Chance::<E>::roll(dice, roll),
            None => self.outer.roll(roll),
        };
        self.note(Known::Outcome, outcome)
    }

    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> E) -> R::Outcome {
        if self.stop.is_some() {
            return Chance::<E>::roll(self, roll);
        }
        let outcome = self.outer.roll_for(roll, purpose);
        self.note(Known::Outcome, outcome)
    }

    fn tell(&mut self, event: impl FnOnce() -> E) {
        if self.stop.is_none() {
            self.outer.tell(event);
        }
    }

    fn merge<K, T>(&mut self, _key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        let was_merging = std::mem::replace(&mut self.is_merging, true);
        let result = rolls(self);
        self.is_merging = was_merging;
        self.note(Known::Merged, result)
    }

    fn subgame<G>(&mut self, game: &G, wrap: impl Fn(G::Event) -> E) -> G::Outcome
    where
        G: Game<Outcome: Send + Sync + 'static> + ?Sized,
    {
        let outcome = match self.throwaway() {
            Some(dice) => dice.subgame(game, wrap),
            None => self.outer.subgame(game, wrap),
        };
        self.note(Known::Merged, outcome)
    }

    fn decide<D: Decision<Game: Game<Event = E>>>(&mut self, decision: D) -> D::Move {
        let who = decision.who();
        if self.is_merging || self.stop.is_some() || !self.choosers.include(who) {
            return self.note(Known::ByTactic, decision.by_tactic());
        }
        let stops = self.throwaway.is_some() && self.choosers.side.contains(who);
        let (mut moves, met) = self.choosers.moves(&decision, stops);
        // Where the dice have left the paths that were solved, the tactic takes over.
        let found = met.as_ref().and_then(|_| (self.guide)(&self.known));
        if let Some(met) = met.filter(|_| stops) {
            let all = moves.iter().map(|each| Known::Outcome(Arc::new(each.clone()))).collect();
            let (node, known) = (found.map(|(node, _)| node), self.known.clone());
            self.stop = Some(Stop { met, node, moves: all, known });
        }
        let best = found.map_or(0, |(_, best)| best.min(moves.len() - 1));
        self.note(Known::Outcome, moves.swap_remove(best))
    }

    fn next_to_decide(&mut self, among: Group) -> Option<Who> {
        let next = self.choosers.next(among).filter(|_| !self.is_merging);
        self.note(Known::ByTactic, next)
    }
}
