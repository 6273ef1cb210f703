use std::ops::ControlFlow;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::paths::Paths;
use crate::{Flow, Game, GameError};

/// How a step ended, without a foul's payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Leads {
    On,
    ToRound,
    ToEnd,
}

/// Where a step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub(crate) state: u32,
    pub(crate) leads: Leads,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) link: Link,
    pub(crate) weight: f64,
}

/// A game seen as numbered states, so that the algorithms on it are compiled once for all games.
pub(crate) trait Expand {
    /// Appends the edges out of `state`, down to the weight `floor`, and returns the weight dropped.
    fn expand(&mut self, state: u32, floor: f64, edges: &mut Vec<Edge>) -> Result<f64, GameError>;
}

/// The states that a game has been seen to reach, numbered from its start, 0.
pub(crate) struct Graph<'g, G: Game + ?Sized> {
    game: &'g G,
    states: IndexSet<G::State, FixedState>,
    scratch: G::State,
    paths: Paths,
    budget: usize,
}

impl<'g, G: Game + ?Sized> Graph<'g, G> {
    const RUNS_PER_STATE: u64 = 32;

    pub(crate) fn new(game: &'g G, budget: usize) -> Self {
        let mut start = game.start();
        game.forget(&mut start);
        let paths = Paths::new((budget as u64).saturating_mul(Self::RUNS_PER_STATE));
        let states = IndexSet::from_iter([start.clone()]);
        Self { game, states, scratch: start, paths, budget: budget.min(u32::MAX as usize >> 3) }
    }

    pub(crate) fn state(&self, number: u32) -> &G::State {
        &self.states[number as usize]
    }

    /// Whether any step so far has made more than one roll.
    pub(crate) fn is_compound(&self) -> bool {
        self.paths.compound
    }

    pub(crate) fn into_states(self) -> Vec<G::State> {
        self.states.into_iter().collect()
    }
}

impl<G: Game + ?Sized> Expand for Graph<'_, G> {
    fn expand(&mut self, from: u32, floor: f64, edges: &mut Vec<Edge>) -> Result<f64, GameError> {
        let Self { game, states, scratch, paths, budget } = self;
        let first = edges.len();
        let mut failure = GameError::OverBudget { budget: *budget };
        let dropped = paths.each(floor, &mut |paths| {
            scratch.clone_from(&states[from as usize]);
            let flow = game.step(scratch, paths);
            let Some(weight) = paths.weight() else { return ControlFlow::Continue(()) };
            let leads = match flow {
                Flow::Continue => Leads::On,
                Flow::NextRound => Leads::ToRound,
                Flow::Over => Leads::ToEnd,
                Flow::Foul(foul) => {
                    failure = GameError::Foul(foul);
                    return ControlFlow::Break(());
                }
            };
            game.forget(scratch);
            let state = match states.get_index_of(scratch) {
                Some(known) => known,
                None if states.len() < *budget => states.insert_full(scratch.clone()).0,
                None => return ControlFlow::Break(()),
            };
            push_edge(edges, first, Edge { link: Link { state: state as u32, leads }, weight });
            ControlFlow::Continue(())
        });
        merge_edges(edges, first);
        dropped.ok_or(failure)
    }
}

#[inline]
fn push_edge(edges: &mut Vec<Edge>, first: usize, edge: Edge) {
    match edges[first..].last_mut() {
        Some(last) if last.link == edge.link => last.weight += edge.weight,
        _ => {
            // A step of millions of paths to a few states must not take memory for each path.
            if edges.len() == edges.capacity() && edges.len() - first > 1 << 16 {
                merge_edges(edges, first);
                edges.reserve(edges.len() - first);
            }
            edges.push(edge);
        }
    }
}

/// Adds up the edges from `first` on that lead to the same place.
fn merge_edges(edges: &mut Vec<Edge>, first: usize) {
    edges[first..].sort_unstable_by_key(|edge| edge.link);
    let mut kept = first;
    for at in first + 1..edges.len() {
        if edges[at].link == edges[kept].link {
            edges[kept].weight += edges[at].weight;
        } else {
            kept += 1;
            edges[kept] = edges[at];
        }
    }
    edges.truncate(kept + 1);
}
