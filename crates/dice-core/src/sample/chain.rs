//! The steps out of a game's common states, each prepared as one draw.
//!
//! A trial still goes from state to state. Where it reaches a state that was not prepared, the
//! rules take over and play it to the end.

use super::alias;
use crate::{
    Game, GameError,
    exact::{Edge, Expand, Frontier, Graph, Leads, Link, Targets, spread},
};

/// Columns in a node. Further edges share the last column, which leads to a node of their own, so
/// that rare branches take no room in the processor's cache.
pub(super) const WIDTH: usize = 16;

/// Paths less likely than this within one step are never drawn.
const FLOOR: f64 = 1e-16;
/// A state is prepared if about this many trials will pass through it, which repays the work.
const VISITS: f64 = 16.0;
/// The most states that preparing may look at, which keeps memory flat however many trials run.
const MAX_STATES: u64 = 200_000;

/// A place in the chain, and in the lowest bit whether getting there begins a round.
pub(super) type Hop = u32;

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
    /// Prepares `game` for `trials` trials, and returns its states by number beside the chain.
    ///
    /// The chain depends on nothing else, so neither threads nor batches change a result.
    pub(super) fn prepare<G: Game + ?Sized>(game: &G, trials: u64) -> (Self, Vec<G::State>) {
        let mut graph = Graph::new(game, (trials / 8).min(MAX_STATES) as usize);
        let mut survey = Survey { least: VISITS / trials as f64, ..Survey::default() };
        let follow = |graph: &mut Graph<'_, G>, state, mass, into: &mut Targets| {
            survey.follow(graph, state, mass, into)
        };
        let discard = |_: &Graph<'_, G>, ended: &mut Frontier, _| ended.drain().for_each(drop);
        // A spent budget only ends the preparing. A foul will be met in play, if it matters.
        let _ = spread(&mut graph, game.max_rounds(), follow, discard);

        // One draw for a whole game of several rolls would be a draw from its exact odds, and
        // would check nothing.
        if graph.is_compound() && survey.is_one_draw() {
            survey.edges.clear();
        }
        (survey.into_chain(), graph.into_states())
    }
}

/// Finds the common states, and their edges.
#[derive(Default)]
struct Survey {
    least: f64,
    /// By state; empty for one that is not prepared.
    edges: Vec<Vec<Edge>>,
    visits: Vec<f64>,
    work: u64,
}

impl Survey {
    fn follow(
        &mut self,
        graph: &mut dyn Expand,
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
        if self.visits[at] < self.least || mass < self.least / 64.0 {
            return Ok(mass);
        }
        if self.edges[at].is_empty() {
            let mut edges = Vec::new();
            graph.expand(state, FLOOR, &mut edges)?;
            self.edges[at] = edges;
        }
        self.work += self.edges[at].len() as u64;
        if self.work > 100 * MAX_STATES {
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
                [only] if link.leads == Leads::On => link = only.link,
                _ => break,
            }
        }
        link
    }

    fn start(&self) -> Link {
        self.shortcut(Link { state: 0, leads: Leads::On })
    }

    fn is_one_draw(&self) -> bool {
        let edges = self.edges_of(self.start().state);
        edges.iter().all(|edge| self.shortcut(edge.link).leads == Leads::ToEnd)
    }

    fn into_chain(self) -> Chain {
        let prepared = (0..self.edges.len() as u32).filter(|s| !self.edges_of(*s).is_empty());
        let mut rows: Vec<(u32, Vec<Edge>)> =
            prepared.map(|state| (state, self.edges_of(state).to_vec())).collect();
        for (_, edges) in &mut rows {
            edges.iter_mut().for_each(|edge| edge.link = self.shortcut(edge.link));
            edges.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        }

        let start = self.start();
        let links = || rows.iter().flat_map(|(_, edges)| edges).map(|e| e.link).chain([start]);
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
            let hops: Vec<_> = edges.iter().map(|e| (places.number(e.link), e.weight)).collect();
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
        place << 1 | u32::from(link.leads == Leads::ToRound)
    }
}

/// Appends the nodes that draw among `hops`, which come likeliest first.
fn push_nodes(nodes: &mut Vec<[Column; WIDTH]>, mut hops: &[(Hop, f64)]) {
    while !hops.is_empty() {
        let (here, rarer) = hops.split_at(if hops.len() > WIDTH { WIDTH - 1 } else { hops.len() });
        let mut choices = [(here[0].0, 0.0); WIDTH];
        choices[..here.len()].copy_from_slice(here);
        if !rarer.is_empty() {
            let next_node = (nodes.len() as u32 + 1) << 1;
            choices[WIDTH - 1] = (next_node, rarer.iter().map(|(_, weight)| weight).sum());
        }
        let columns = alias::columns(&choices.map(|(_, weight)| weight));
        nodes.push(std::array::from_fn(|at| Column {
            threshold: (columns[at].keep * 4_294_967_296.0).round() as u32,
            hops: [choices[at].0, choices[columns[at].alias].0],
        }));
        hops = rarer;
    }
}
