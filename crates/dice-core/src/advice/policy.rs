//! The solved best play, as a tactic.

use std::{fmt, hash::Hash, sync::Arc};

use super::{
    explore::{Seen, is_unlimited, tuning},
    follower::Follower,
    model::{Model, Values},
};
use crate::{
    Chance, Flow, Game, Playable, Rounds,
    exact::Choosers,
    known::Known,
    play::{Resumed, ResumedState, Snapshot},
    tuning::{Hints, Tuning},
};

/// The best move in every state that can come up, from [`Advice::policy`](super::Advice::policy).
pub struct Policy<S> {
    pub(super) here: Snapshot<S>,
    pub(super) choosers: Arc<Choosers>,
    pub(super) hints: Hints,
    pub(super) seen: Seen<ResumedState<S>>,
    pub(super) model: Model,
    pub(super) values: Values,
}

impl<S: Clone + Eq + Hash> Policy<S> {
    /// The game for which it was solved, with this policy in place of the tactics of the side, and
    /// of any opponents at their best. [`Playable`] has an example.
    pub fn playing<'a, G: Playable<State = S>>(&'a self, game: &'a G) -> Advised<'a, G> {
        Advised { game: self.here.resume(game), policy: self }
    }

    /// The node and the best move of the decision that `known` leads to, in a step from `state`.
    pub(super) fn guide<G: Playable<State = S>>(
        &self,
        game: &Resumed<'_, G>,
        (state, round): (&ResumedState<S>, u32),
        known: &[Known],
    ) -> Option<(u32, usize)> {
        let mut state = state.clone();
        (tuning(game, self.hints).forget_for_advice)(&mut state);
        let first = self.seen.node_of(&state)?;
        let branches = Vec::from_iter(known.iter().filter_map(Known::branch));
        let mut within = self.seen.within.range((first, 0)..=(first, u32::MAX));
        let node = match branches.len() {
            0 => first,
            count => {
                let leads_there = |forks: &[crate::exact::Fork]| {
                    forks.len() == count
                        && forks.iter().zip(&branches).all(|(fork, it)| fork.took(*it))
                };
                within.find(|(_, forks)| leads_there(forks))?.0.1
            }
        };
        Some((node, self.values.best(&self.model, node, round)))
    }
}

impl<S> fmt::Debug for Policy<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("states", &self.model.nodes.len()).finish_non_exhaustive()
    }
}

/// A game played by a [`Policy`]. It can be rolled, simulated and solved as any other.
///
/// The best move may depend on the rounds that are left, so its state has the round too. That
/// makes its exact odds dearer than those under a tactic.
pub struct Advised<'a, G: Playable> {
    game: Resumed<'a, G>,
    policy: &'a Policy<G::State>,
}

impl<G: Playable> fmt::Debug for Advised<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Advised").field(self.policy).finish()
    }
}

impl<G: Playable> Game for Advised<'_, G> {
    type State = (ResumedState<G::State>, u32);
    type Outcome = G::Outcome;
    type Event = G::Event;

    fn start(&self) -> Self::State {
        (self.game.start(), 0)
    }

    fn step(&self, (state, round): &mut Self::State, chance: &mut impl Chance<G::Event>) -> Flow {
        let before = state.clone();
        let guide = |known: &[Known]| self.policy.guide(&self.game, (&before, *round), known);
        let flow =
            self.game.step(state, &mut Follower::new(chance, &self.policy.choosers, &guide, false));
        *round += u32::from(matches!(flow, Flow::NextRound) && !is_unlimited(&self.game));
        flow
    }

    fn outcome(&self, (state, _): &Self::State, rounds: u32) -> G::Outcome {
        self.game.outcome(state, rounds)
    }

    fn rounds(&self) -> Rounds {
        self.game.rounds()
    }

    /// A policy looks at all of a state.
    fn tuning(&self) -> Tuning<'_, Self::State> {
        self.game.tuning().within(|(state, _)| state, |_| None).keeps_growing(false)
    }
}
