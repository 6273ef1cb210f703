use std::ops::Range;

use super::{Edge, Graph, Memory};
use crate::{GameError, limits::MAX_STEPS};

/// Probability waiting at numbered states.
#[derive(Default)]
struct Frontier {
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

    fn drain(&mut self) -> impl Iterator<Item = (u32, f64)> {
        let mass = &mut self.mass;
        self.occupied.drain(..).map(|state| (state, std::mem::take(&mut mass[state as usize])))
    }
}

/// Where probability goes after a step: one frontier for each of [`Leads`](super::Leads), in its order.
/// Beside them, the bytes of the endings that have not been counted yet.
#[derive(Default)]
pub(crate) struct Targets([Frontier; 3], usize);

impl Targets {
    #[inline]
    pub(crate) fn send(&mut self, edges: &[Edge], mass: f64) {
        for (link, weight) in edges {
            self.0[link.leads as usize].add(link.state, mass * weight);
        }
    }
}

/// Where all the probability came to rest.
#[derive(Default)]
pub(crate) struct Spread {
    /// Each last state, with the rounds begun and its probability.
    pub(crate) endings: Vec<(u32, u32, f64)>,
    pub(crate) dropped: f64,
}

/// Sends a state's mass on in a round, and returns what it dropped.
type Follow<'a> = &'a mut dyn FnMut(u32, f64, u32, &mut Targets) -> Result<f64, GameError>;

/// Puts all probability at its `starts`, and moves it on a step at a time, finishing each round
/// before the next so that equal states meet.
pub(crate) fn spread(
    starts: &[(u32, f64)],
    max_rounds: u32,
    follow: Follow<'_>,
) -> Result<Spread, GameError> {
    let (mut targets, mut wave) = (Targets::default(), starts.to_vec());
    let (mut rounds, mut found) = (0, Spread::default());
    for _ in 0..MAX_STEPS {
        for (state, mass) in wave.drain(..) {
            found.dropped += follow(state, mass, rounds, &mut targets)?;
        }
        let [on, waiting, ended] = &mut targets.0;
        wave.extend(on.drain());
        if !wave.is_empty() {
            continue;
        }
        Memory::make_room(&mut found.endings, ended.occupied.len());
        targets.1 += ended.occupied.len() * size_of::<(u32, u32, f64)>();
        found.endings.extend(ended.drain().map(|(state, mass)| (state, rounds, mass)));
        wave.extend(waiting.drain());
        if rounds == max_rounds || wave.is_empty() {
            found.endings.extend(wave.into_iter().map(|(state, mass)| (state, rounds, mass)));
            return Ok(found);
        }
        rounds += 1;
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
    const EDGES_PER_STATE: usize = 8;
    const WORK_PER_STATE: u64 = 250;

    pub(super) fn new(budget: usize) -> Self {
        Self { known: Vec::new(), edges: Vec::new(), budget, work: 0 }
    }

    /// The work so far, as the share of a budget of states that it has taken.
    pub(super) fn spent(&self) -> u64 {
        self.work / Self::WORK_PER_STATE
    }

    /// Sends `mass` on from `state` along every path that carries `floor` or more, and returns the
    /// mass dropped.
    pub(super) fn follow(
        &mut self,
        graph: &mut Graph<'_>,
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
            let (edges, dropped) = graph.expand(state, wanted)?;
            let room = self.edges.capacity();
            Memory::make_room(&mut self.edges, edges.len());
            self.edges.extend_from_slice(edges);
            if !graph.memory.take((self.edges.capacity() - room) * size_of::<Edge>()) {
                return Err(GameError::OverBudget { budget: self.budget });
            }
            self.known[at] =
                Known { edges: first..self.edges.len() as u32, floor: wanted, dropped };
        }
        let Known { edges, dropped, .. } = &self.known[at];
        self.work += edges.len() as u64;
        if self.spent() > self.budget as u64 || !graph.memory.take(std::mem::take(&mut into.1)) {
            return Err(GameError::OverBudget { budget: self.budget });
        }
        into.send(&self.edges[edges.start as usize..edges.end as usize], mass);
        Ok(mass * dropped)
    }
}
