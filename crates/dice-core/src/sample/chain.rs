//! The steps out of a game's common states, each prepared as one draw.
//!
//! A trial still goes from state to state. Where it reaches a state that was not prepared, the
//! rules take over and play it to the end.

use std::ops::ControlFlow;

use super::{NEGLIGIBLE, alias};
use crate::{
    GameError,
    distribution::gather,
    exact::{Edge, FROM_THE_START, Graph, Leads, Link, Steps, Targets, spread},
    halt,
};

/// Columns in a node. Further edges share the last column, which leads to a node of their own, so
/// that rare branches take no room in the processor's cache.
pub(super) const WIDTH: usize = 16;

/// Paths less likely than this within one step are never drawn.
const FLOOR: f64 = 1e-16;
/// Running a step along one branch takes about as long as playing so many steps.
const STEPS_PER_RUN: f64 = 6.0;
/// The runs for each trial that preparing may spend before it has saved anything, if states are small.
const RUNS_ON_CREDIT: u64 = 2;
/// The most states that preparing may look at, which keeps memory flat however many trials run.
const MAX_STATES: u64 = 250_000;
/// More trials than this prepare no more, so that the budget goes to the common states of all rounds.
const MAX_TRIALS: u64 = 4_000_000;

/// A place in the chain, and with [`ROUND`] added if getting there begins a round.
pub(super) type Hop = u32;
pub(super) const ROUND: Hop = 1 << 20;

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub(super) threshold: u32,
    pub(super) hops: [Hop; 2],
}

/// Places are numbered nodes first, then endings, then states that were not prepared.
pub(super) struct Chain {
    pub(super) nodes: Vec<[Column; WIDTH]>,
    pub(super) endings: usize,
    /// The graph's number for the state at each place.
    pub(super) states: Vec<u32>,
    pub(super) start: Hop,
}

impl Chain {
    /// Prepares a game for `trials` trials.
    ///
    /// The chain depends on nothing else, so neither threads nor batches change a result.
    pub(super) fn prepare(
        steps: &mut dyn Steps,
        max_rounds: u32,
        (bulk, steps_of_a_trial): (usize, u64),
        trials: u64,
        watch: &dyn Fn(u64) -> ControlFlow<()>,
    ) -> Result<Self, GameError> {
        let mut graph = Graph::new(steps, MAX_STATES as usize, bulk);
        let trials = trials.min(MAX_TRIALS);
        *graph.runs_left() = trials * RUNS_ON_CREDIT / bulk.max(1).pow(2) as u64;
        let (trials, steps_ahead) = (trials as f64, steps_of_a_trial as f64 / 2.0);
        let steps_per_run = STEPS_PER_RUN * bulk.clamp(1, 2) as f64;
        let mut survey =
            Survey { trials, steps_ahead, runs: 16.0, steps_per_run, ..Survey::default() };
        let mut followed = 0_u64;
        let surveyed = halt::catch(|| {
            spread(FROM_THE_START, max_rounds, &mut |state, mass, _, into| {
                followed += 1;
                if followed.is_multiple_of(4096) && watch(0).is_break() {
                    return Err(GameError::Endless);
                }
                survey.follow(&mut graph, state, mass, into)
            })
        });

        // A spent budget or a `watch` only ends the preparing, and an illegal move will be met in play if it matters.
        if let Err(error @ (GameError::Misweighed { .. } | GameError::Unrepeatable)) = surveyed {
            return Err(error);
        }

        // One draw for a whole game of several rolls would be a draw from its exact odds, and
        // would check nothing.
        if graph.is_compound() && survey.is_one_draw() {
            survey.edges.clear();
        }
        let chain = survey.into_chain();
        Ok(if chain.states.len() < ROUND as usize { chain } else { Survey::default().into_chain() })
    }
}

/// Finds the common states, and their edges.
#[derive(Default)]
struct Survey {
    trials: f64,
    /// What a trial that leaves the chain has still to play, on average.
    steps_ahead: f64,
    /// Twice as many for large states, which no longer fit in the processor's cache.
    steps_per_run: f64,
    /// What preparing a state has cost of late.
    runs: f64,
    /// By state; empty for one that is not prepared.
    edges: Vec<Vec<Edge>>,
    visits: Vec<f64>,
    work: u64,
}

impl Survey {
    fn follow(
        &mut self,
        graph: &mut Graph<'_>,
        state: u32,
        mass: f64,
        into: &mut Targets,
    ) -> Result<f64, GameError> {
        let at = state as usize;
        if at >= self.edges.len() {
            self.edges.resize(at + 1, Vec::new());
            self.visits.resize(at + 1, 0.0);
        }
        self.visits[at] += mass;
        // A state is prepared once the trials that would leave the chain there repay the work.
        let least =
            (self.runs * self.steps_per_run / self.steps_ahead).clamp(1.0, 16.0) / self.trials;
        if self.visits[at] < least || mass < least / 64.0 {
            return Ok(mass);
        }
        if self.edges[at].is_empty() {
            let runs_before = *graph.runs_left();
            let (edges, unresolved) = graph.expand(state, FLOOR)?;
            if unresolved > NEGLIGIBLE {
                return Err(GameError::Unresolved { unresolved, tolerance: NEGLIGIBLE });
            }
            self.edges[at] = edges.to_vec();
            self.runs += ((runs_before - *graph.runs_left()) as f64 - self.runs) / 64.0;
        }
        // Half of what the trials save here may go to preparing more.
        let earned = (mass * self.trials / self.steps_per_run / 2.0) as u64;
        *graph.runs_left() = (*graph.runs_left() + earned).min(MAX_STATES * Graph::RUNS_PER_STATE);
        self.work += self.edges[at].len() as u64;
        if self.work > 80 * MAX_STATES {
            return Err(GameError::Endless);
        }
        into.send(&self.edges[at], mass);
        Ok(0.0)
    }

    fn edges_of(&self, state: u32) -> &[Edge] {
        self.edges.get(state as usize).map_or(&[], Vec::as_slice)
    }

    /// Passes over steps that have only one way out.
    fn shortcut(&self, mut link: Link) -> Link {
        // Bounded, since such steps may go round in a circle.
        for _ in 0..64 {
            match self.edges_of(link.state) {
                [(only, _)] if link.leads == Leads::On => link = *only,
                _ => break,
            }
        }
        link
    }

    /// A state's edges, likeliest first. One with a single way on takes over those of the next.
    fn row(&self, mut state: u32) -> Vec<Edge> {
        for _ in 0..64 {
            match self.edges_of(state) {
                [(Link { state: next, leads: Leads::On }, _)]
                    if !self.edges_of(*next).is_empty() =>
                {
                    state = *next
                }
                _ => break,
            }
        }
        let mut edges: Vec<Edge> = self
            .edges_of(state)
            .iter()
            .map(|(link, weight)| (self.shortcut(*link), *weight))
            .collect();
        gather(&mut edges);
        edges.sort_by(|a, b| b.1.total_cmp(&a.1));
        edges
    }

    fn start(&self) -> Link {
        self.shortcut(Link { state: 0, leads: Leads::On })
    }

    fn is_one_draw(&self) -> bool {
        let edges = self.edges_of(self.start().state);
        edges.iter().all(|(link, _)| self.shortcut(*link).leads == Leads::ToEnd)
    }

    fn into_chain(self) -> Chain {
        let prepared = (0..self.edges.len() as u32).filter(|s| !self.edges_of(*s).is_empty());
        let rows: Vec<(u32, Vec<Edge>)> = prepared.map(|state| (state, self.row(state))).collect();

        let start = self.start();
        let links = || rows.iter().flat_map(|(_, edges)| edges).map(|edge| edge.0).chain([start]);
        let mut places = Places::default();
        for (state, edges) in &rows {
            places.number(Link { state: *state, leads: Leads::On });
            // Room for the nodes that hold its rarer edges.
            let more = edges.len().saturating_sub(2) / (WIDTH - 1);
            places.states.extend(std::iter::repeat_n(*state, more));
        }
        let node_count = places.states.len();
        links().filter(|link| link.leads == Leads::ToEnd).for_each(|link| _ = places.number(link));
        let endings = places.states.len() - node_count;

        let mut nodes = Vec::with_capacity(node_count);
        for (_, edges) in &rows {
            let hops: Vec<_> =
                edges.iter().map(|(link, weight)| (places.number(*link), *weight)).collect();
            push_nodes(&mut nodes, &hops);
        }
        Chain { nodes, endings, start: places.number(start), states: places.states }
    }
}

/// Gives each state a place, and another as an ending.
#[derive(Default)]
struct Places {
    states: Vec<u32>,
    by_state: Vec<[Option<u32>; 2]>,
}

impl Places {
    fn number(&mut self, link: Link) -> Hop {
        let at = link.state as usize;
        if at >= self.by_state.len() {
            self.by_state.resize(at + 1, [None; 2]);
        }
        let place = self.by_state[at][usize::from(link.leads == Leads::ToEnd)];
        let place = place.unwrap_or_else(|| {
            self.states.push(link.state);
            self.states.len() as u32 - 1
        });
        self.by_state[at][usize::from(link.leads == Leads::ToEnd)] = Some(place);
        place + if link.leads == Leads::ToRound { ROUND } else { 0 }
    }
}

/// Appends the nodes that draw among `hops`, which come likeliest first.
fn push_nodes(nodes: &mut Vec<[Column; WIDTH]>, mut hops: &[(Hop, f64)]) {
    while !hops.is_empty() {
        let (here, rarer) = hops.split_at(if hops.len() > WIDTH { WIDTH - 1 } else { hops.len() });
        let mut choices = [(here[0].0, 0.0); WIDTH];
        choices[..here.len()].copy_from_slice(here);
        if !rarer.is_empty() {
            let next_node = nodes.len() as u32 + 1;
            choices[WIDTH - 1] = (next_node, rarer.iter().map(|(_, weight)| weight).sum());
        }
        let columns = alias::columns(&choices.map(|(_, weight)| weight));
        nodes.push(std::array::from_fn(|at| Column {
            // Its lowest four bits stay clear, since those of a draw pick the column.
            threshold: ((columns[at].keep * f64::from(1 << 28)).round() as u32).saturating_mul(16),
            hops: [choices[at].0, choices[columns[at].alias].0],
        }));
        hops = rarer;
    }
}
