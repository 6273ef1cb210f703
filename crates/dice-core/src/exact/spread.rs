use std::ops::Range;

use super::{Edge, Expand, Leads};
use crate::{GameError, MAX_STEPS};

/// Probability waiting at numbered states.
#[derive(Default)]
pub(crate) struct Frontier {
    mass: Vec<f64>,
    /// The states that have any, in the order in which they got it.
    occupied: Vec<u32>,
}

impl Frontier {
    #[inline]
    fn add(&mut self, state: u32, mass: f64) {
        let at = state as usize;
        if at >= self.mass.len() {
            self.mass.resize(at + 1024, 0.0);
        }
        if self.mass[at] == 0.0 {
            self.occupied.push(state);
        }
        self.mass[at] += mass;
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (u32, f64)> {
        let mass = &mut self.mass;
        self.occupied.drain(..).map(|state| (state, std::mem::take(&mut mass[state as usize])))
    }
}

/// Where probability goes after a step: one frontier for each of [`Leads`].
#[derive(Default)]
pub(crate) struct Targets([Frontier; 3]);

impl Targets {
    #[inline]
    pub(crate) fn send(&mut self, edges: &[Edge], mass: f64) {
        for edge in edges {
            self.0[edge.link.leads as usize].add(edge.link.state, mass * edge.weight);
        }
    }
}

/// Pours all probability in at the start, and moves it on a step at a time, finishing each round
/// before the next so that equal states meet.
///
/// `follow` sends a state's mass on and returns what it dropped, and `reach` takes the states that
/// ended in each round. Returns all that was dropped.
pub(crate) fn spread<G>(
    graph: &mut G,
    max_rounds: u32,
    mut follow: impl FnMut(&mut G, u32, f64, &mut Targets) -> Result<f64, GameError>,
    mut reach: impl FnMut(&G, &mut Frontier, u32),
) -> Result<f64, GameError> {
    let (mut targets, mut wave) = (Targets::default(), Vec::from([(0, 1.0)]));
    let (mut rounds, mut dropped) = (0, 0.0);
    for _ in 0..MAX_STEPS {
        for (state, mass) in wave.drain(..) {
            dropped += follow(graph, state, mass, &mut targets)?;
        }
        wave.extend(targets.0[Leads::On as usize].drain());
        if !wave.is_empty() {
            continue;
        }
        reach(graph, &mut targets.0[Leads::ToEnd as usize], rounds);
        let waiting = &mut targets.0[Leads::ToRound as usize];
        if rounds == max_rounds || waiting.occupied.is_empty() {
            reach(graph, waiting, rounds);
            return Ok(dropped);
        }
        rounds += 1;
        wave.extend(waiting.drain());
    }
    Err(GameError::Endless)
}

#[derive(Clone)]
struct Known {
    edges: Range<u32>,
    floor: f64,
    dropped: f64,
}

/// The edges of the states seen so far, each followed as deep as its mass has called for.
pub(super) struct Memo {
    known: Vec<Known>,
    edges: Vec<Edge>,
    budget: usize,
    /// Edges followed. A few states can keep probability circling for very long.
    work: u64,
}

impl Memo {
    const UNKNOWN: Known = Known { edges: 0..0, floor: f64::INFINITY, dropped: 1.0 };
    const EDGES_PER_STATE: usize = 16;
    const WORK_PER_STATE: u64 = 1000;

    pub(super) fn new(budget: usize) -> Self {
        Self { known: Vec::new(), edges: Vec::new(), budget, work: 0 }
    }

    /// Sends `mass` on from `state` along every path that carries `floor` or more, and returns the
    /// mass dropped.
    pub(super) fn follow(
        &mut self,
        graph: &mut dyn Expand,
        state: u32,
        mass: f64,
        floor: f64,
        into: &mut Targets,
    ) -> Result<f64, GameError> {
        if mass < floor {
            return Ok(mass);
        }
        let at = state as usize;
        if at >= self.known.len() {
            self.known.resize(at + 1024, Self::UNKNOWN);
        }
        let wanted = floor / mass;
        // The slack spares a state whose mass creeps up from being expanded in every round.
        if self.known[at].dropped > 0.0 && self.known[at].floor > 8.0 * wanted {
            if self.edges.len() > self.budget.saturating_mul(Self::EDGES_PER_STATE).min(1 << 30) {
                self.edges.clear();
                self.known.fill(Self::UNKNOWN);
            }
            let first = self.edges.len() as u32;
            let dropped = graph.expand(state, wanted, &mut self.edges)?;
            self.known[at] =
                Known { edges: first..self.edges.len() as u32, floor: wanted, dropped };
        }
        let Known { edges, dropped, .. } = &self.known[at];
        self.work += edges.len() as u64;
        if self.work / Self::WORK_PER_STATE > self.budget as u64 {
            return Err(GameError::OverBudget { budget: self.budget });
        }
        into.send(&self.edges[edges.start as usize..edges.end as usize], mass);
        Ok(mass * dropped)
    }
}
