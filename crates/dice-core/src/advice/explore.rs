//! From a game to its [`Model`], by trying every move along every branch.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, Hash},
    ops::ControlFlow,
    sync::Arc,
};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::model::{Decider, Model, Move, Node};
use crate::{
    Flow, Game, GameError, Playable,
    distribution::gather,
    exact::{Choosers, Edge, Fork, Graph, Leads, Link, Memory, Met, Paths},
    limits::MAX_STEPS,
    play::{Resumed, ResumedState},
    tuning::{Hints, Tuning},
};

type State<G> = ResumedState<<G as Game>::State>;

/// The states that have been seen, each with its node.
pub(super) struct Seen<S> {
    states: Vec<(S, u32)>,
    /// Each state's hash, and its place.
    places: HashTable<(u64, u32)>,
    /// For each node, the place of the state in which its step begins.
    origins: Vec<u32>,
    /// The branches from there to each decision that does not open its step, by that state's node.
    pub(super) within: BTreeMap<(u32, u32), Vec<Fork>>,
}

impl<S: Clone + Eq + Hash> Seen<S> {
    pub(super) fn node_of(&self, state: &S) -> Option<u32> {
        self.find(FixedState::default().hash_one(state), state)
    }

    fn find(&self, hash: u64, state: &S) -> Option<u32> {
        let is_it =
            |(own, place): &(u64, u32)| *own == hash && self.states[*place as usize].0 == *state;
        self.places.find(hash, is_it).map(|(_, place)| self.states[*place as usize].1)
    }

    /// The state in which a node's step begins, and the branches from there to the node.
    pub(super) fn origin(&self, node: u32) -> (&S, &[Fork]) {
        let (state, first) = &self.states[self.origins[node as usize] as usize];
        (state, self.within.get(&(*first, node)).map_or(&[], Vec::as_slice))
    }
}

pub(super) struct Explorer<'g, G: Playable> {
    game: &'g Resumed<'g, G>,
    tuning: Tuning<'g, State<G>>,
    choosers: Arc<Choosers>,
    paths: Paths,
    floor: f64,
    budget: usize,
    memory: Memory,
    /// The bytes taken since `memory` was last told.
    uncounted: usize,
    scratch: State<G>,
    edges: Vec<Edge>,
    pub(super) seen: Seen<State<G>>,
    pub(super) model: Model,
}

/// Whether no play can last for as many rounds as the game allows.
pub(super) fn is_unlimited(game: &impl Game) -> bool {
    game.rounds().most() >= MAX_STEPS
}

/// The game's tuning, by which the solver forgets nothing unless hints are taken.
pub(super) fn tuning<G: Game>(game: &G, hints: Hints) -> Tuning<'_, G::State> {
    if hints == Hints::Taken { game.tuning() } else { game.tuning().forget_for_advice(|_| {}) }
}

impl<'g, G: Playable> Explorer<'g, G> {
    /// A round whose states outnumber those of the one before so many times over is taken for the
    /// start of a hopeless growth, once it has had a fortieth of the budget.
    const HOPELESS_GROWTH: usize = 100;

    /// The bytes of its entries in the tables, and of its values in twenty rounds.
    const BESIDE_A_NODE: usize = 300;

    /// Paths within a step that are less likely than `floor` are dropped.
    pub(super) fn new(
        game: &'g Resumed<'g, G>,
        hints: Hints,
        choosers: Arc<Choosers>,
        floor: f64,
        budget: usize,
    ) -> Self {
        let (states, places, origins, within) = Default::default();
        let mut explorer = Self {
            paths: Paths::new(0, budget, hints),
            memory: Memory::new(budget),
            uncounted: 0,
            scratch: game.start(),
            tuning: tuning(game, hints),
            edges: Vec::new(),
            seen: Seen { states, places, origins, within },
            model: Model::default(),
            game,
            choosers,
            floor,
            budget,
        };
        (explorer.tuning.forget_for_advice)(&mut explorer.scratch);
        explorer.node_of_scratch();
        explorer
    }

    /// Expands every node that can come up, round by round.
    pub(super) fn explore(&mut self) -> Result<(), GameError> {
        let most = (self.budget / self.tuning.bulk).min(u32::MAX as usize >> 8);
        let mut runs_left = most as u64 * Graph::RUNS_PER_STATE / self.tuning.effort as u64;
        let (mut waiting, mut later, mut new_before) = (vec![0], Vec::new(), 0);
        for round in 0..=self.game.rounds().most() {
            let known = self.model.nodes.len();
            let is_last = round == self.game.rounds().most() || is_unlimited(self.game);
            let most_new =
                if is_last { most } else { (most / 40).max(new_before * Self::HOPELESS_GROWTH) };
            self.paths.runs_left = runs_left.min(most_new as u64 * Graph::RUNS_PER_STATE);
            runs_left -= self.paths.runs_left;
            while let Some(node) = waiting.pop() {
                let first = self.model.edges.len();
                if self.model.moves_of(node).is_empty() {
                    self.expand(node)?;
                }
                let has_room = self.memory.take(std::mem::take(&mut self.uncounted));
                if !has_room || self.model.nodes.len() > most.min(known + most_new) {
                    return Err(GameError::OverBudget { budget: self.budget });
                }
                for (link, _) in &self.model.edges[first..] {
                    let queue = if link.leads == Leads::On { &mut waiting } else { &mut later };
                    queue.extend(self.model.moves_of(link.state).is_empty().then_some(link.state));
                }
            }
            runs_left += self.paths.runs_left;
            let new = self.model.nodes.len() - known;
            // The next round would not fit, even if it grew by much less than this one has.
            let growth = (new as f64 / new_before.max(1) as f64).sqrt();
            if !is_last && growth > 1.0 && (known + new) as f64 + new as f64 * growth > most as f64
            {
                return Err(GameError::OverBudget { budget: self.budget });
            }
            new_before = new;
            self.model.by_round.push((self.model.expanded.len(), self.model.nodes.len()));
            std::mem::swap(&mut waiting, &mut later);
            if waiting.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn expand(&mut self, node: u32) -> Result<(), GameError> {
        let first = self.model.moves.len() as u32;
        let mut forks = self.seen.origin(node).1.to_vec();
        if self.model.nodes[node as usize].is_over {
            self.model.moves.push(Move { edges: 0..0, dropped: 0.0 });
        } else if let Some((met, fork)) = self.follow(node, &forks)? {
            let (who, is_tactic_allowed) = (met.who, met.is_tactic_allowed);
            let is_opponent = !self.choosers.side.contains(who);
            self.model.nodes[node as usize].decider =
                Some(Decider { who, is_opponent, is_tactic_allowed });
            for place in 0..met.moves {
                forks.push(fork.taking(place));
                self.follow(node, &forks)?;
                forks.pop();
            }
        }
        self.model.nodes[node as usize].moves = first..self.model.moves.len() as u32;
        self.model.expanded.push(node);
        Ok(())
    }

    /// Adds the move that leads on from these `forks` of a node's step, unless they lead to the
    /// node's own decision, which is then returned.
    fn follow(&mut self, node: u32, forks: &[Fork]) -> Result<Option<(Met, Fork)>, GameError> {
        let mut paths = std::mem::replace(&mut self.paths, Paths::new(0, 0, Hints::Taken));
        let is_at_node = forks.len() == self.seen.origin(node).1.len();
        let mut own = None;
        let mut failure = GameError::OverBudget { budget: self.budget };
        paths.try_moves(&self.choosers, forks, false);
        let dropped = paths.each(self.floor, &mut |paths| {
            self.scratch.clone_from(self.seen.origin(node).0);
            let flow = self.game.step(&mut self.scratch, paths);
            let Some(weight) = paths.weight() else { return ControlFlow::Continue(()) };
            let (state, leads) = match (paths.take_decision(), flow) {
                (Some(met), _) if is_at_node && paths.forks().len() == forks.len() => {
                    own = Some(met);
                    return ControlFlow::Continue(());
                }
                (Some(_), _) => (self.node_within(node, paths.forks()), Leads::On),
                (None, Flow::Illegal(illegal)) => {
                    failure = GameError::Illegal(illegal);
                    return ControlFlow::Break(());
                }

                (None, flow) => {
                    if matches!(flow, Flow::Over) {
                        self.scratch.end();
                    }
                    let is_new_round = matches!(flow, Flow::NextRound) && !is_unlimited(self.game);
                    (self.tuning.forget_for_advice)(&mut self.scratch);
                    (self.node_of_scratch(), if is_new_round { Leads::ToRound } else { Leads::On })
                }
            };
            self.edges.push((Link { state, leads }, weight));
            ControlFlow::Continue(())
        });
        self.paths = paths;
        let dropped = dropped.ok_or(failure)?;
        if own.is_none() {
            let first = self.model.edges.len() as u32;
            gather(&mut self.edges);
            self.uncounted += size_of_val(&self.edges[..]) + size_of::<Move>();
            Memory::make_room(&mut self.model.edges, self.edges.len());
            self.model.edges.append(&mut self.edges);
            self.model.moves.push(Move { edges: first..self.model.edges.len() as u32, dropped });
        }
        Ok(own)
    }

    fn node_of_scratch(&mut self) -> u32 {
        let hash = FixedState::default().hash_one(&self.scratch);
        self.seen.find(hash, &self.scratch).unwrap_or_else(|| {
            let Seen { states, places, origins, .. } = &mut self.seen;
            let (node, place) = (self.model.nodes.len() as u32, states.len() as u32);
            places.insert_unique(hash, (hash, place), |(hash, _)| *hash);
            self.uncounted += self.tuning.size_of(&self.scratch) + Self::BESIDE_A_NODE;
            Memory::make_room(states, 1);
            states.push((self.scratch.clone(), node));
            origins.push(place);
            self.model.nodes.push(Node { is_over: self.scratch.is_over(), ..Node::default() });
            node
        })
    }

    /// A new node for a decision that these forks lead to, in the same step as `other`.
    fn node_within(&mut self, other: u32, forks: &[Fork]) -> u32 {
        let (node, place) = (self.model.nodes.len() as u32, self.seen.origins[other as usize]);
        self.seen.within.insert((self.seen.states[place as usize].1, node), forks.to_vec());
        self.uncounted += size_of_val(forks) + Self::BESIDE_A_NODE;
        self.seen.origins.push(place);
        self.model.nodes.push(Node::default());
        node
    }

    /// The moves of a node's decision, as choices.
    pub(super) fn choices(&mut self, node: u32) -> Result<Vec<G::Choice>, GameError> {
        let (state, forks) = self.seen.origin(node);
        let mut found = None;
        self.paths.runs_left = u64::MAX;
        self.paths.try_moves(&self.choosers, forks, true);
        self.paths.each(self.floor, &mut |paths| {
            self.game.step(&mut state.clone(), paths);
            found = paths.take_decision();
            ControlFlow::Break(())
        });
        found.ok_or(GameError::Unrepeatable)?.0.choices()
    }
}
