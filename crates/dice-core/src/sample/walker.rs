//! The inner loop of a simulation, which knows no game.
//!
//! Many trials take each step together. One trial's draw then never waits for another's table to
//! come from memory, and no branch has to guess where a trial ends.

use rand_core::Rng;

use super::chain::{Chain, ROUND, WIDTH};
use crate::{GameError, limits::MAX_STEPS, table::Generator};

/// A trial under way: its rounds times [`ROUND`], plus its place.
type Trial = u32;

const PLACE: u32 = ROUND - 1;
/// A trial of more rounds than this leaves the chain, and is played on by the rules.
const MOST_ROUNDS: u32 = u32::MAX / ROUND - 1;
const LANES: usize = 1024;
const MAX_COUNTS: usize = 1 << 17;
/// Each count is kept in several copies, so that a common ending need not wait for itself.
const COPIES: usize = 4;

/// A trial that the walker could not settle by itself.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) state: u32,
    pub(super) rounds: u32,
    /// Whether it only has to be counted, rather than played on.
    pub(super) is_over: bool,
}

/// Which trials stay on the chain.
#[derive(Clone, Copy)]
struct Bounds {
    nodes: u32,
    last: Trial,
}

impl Bounds {
    #[inline]
    fn hold(self, trial: Trial) -> bool {
        (trial & PLACE < self.nodes) & (trial <= self.last)
    }
}

pub(super) struct Walker<'a> {
    chain: &'a Chain,
    max_rounds: u32,
    bounds: Bounds,
    /// Trials ended, by round and then by ending. Their outcomes are worked out once, at the end.
    counts: Vec<[u64; COPIES]>,
    places: Vec<u32>,
    exits: Vec<Exit>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(chain: &'a Chain, max_rounds: u32) -> Self {
        let bounds = Bounds {
            nodes: chain.nodes.len() as u32,
            last: max_rounds.min(MOST_ROUNDS) * ROUND + PLACE,
        };
        Self {
            chain,
            max_rounds,
            bounds,
            counts: Vec::new(),
            places: vec![0; LANES],
            exits: Vec::new(),
        }
    }

    /// Plays `trials` trials as far as the chain goes.
    pub(super) fn walk(&mut self, dice: &mut Generator, trials: u32) -> Result<&[Exit], GameError> {
        self.exits.clear();
        let (mut lanes, mut left, bounds) = ([0; LANES], [0; LANES], self.bounds);
        for begun in (0..trials as usize).step_by(LANES) {
            let (mut live, mut steps) = (LANES.min(trials as usize - begun), 0);
            lanes.fill(self.chain.start);
            let mut staying = if bounds.hold(self.chain.start) { live } else { 0 };
            loop {
                if staying == 0 {
                    break self.settle(&lanes[..live]);
                }
                if staying < live {
                    sift(bounds, &mut lanes, live, &mut left);
                    self.settle(&left[..live - staying]);
                    live = staying;
                }
                // Two trials share a word, so an odd one gets a stand-in for a partner.
                if live % 2 == 1 {
                    lanes[live] = lanes[0];
                }
                step(self.chain, lanes[..live.next_multiple_of(2)].as_chunks_mut().0, dice);
                staying =
                    lanes[..live].iter().map(|trial| u32::from(bounds.hold(*trial))).sum::<u32>()
                        as usize;
                steps += 1;
                if steps > MAX_STEPS {
                    return Err(GameError::Endless);
                }
            }
        }
        Ok(&self.exits)
    }

    /// Tells `count` of each ending's state, its rounds, and how often it came up.
    pub(super) fn endings(&self, count: &mut dyn FnMut(u32, u32, u64)) {
        let Chain { nodes, endings, states, .. } = self.chain;
        for (at, times) in self
            .counts
            .iter()
            .map(|copies| copies.iter().sum())
            .enumerate()
            .filter(|(_, times)| *times > 0)
        {
            count(states[nodes.len() + at % endings], (at / endings) as u32, times);
        }
    }

    #[inline(never)]
    fn settle(&mut self, mut trials: &[Trial]) {
        let (first, endings) = (self.bounds.nodes, self.chain.endings as u32);
        // One that has not ended gets a place past any count. No branch here, so it vectorises.
        let place = |trial: &Trial| {
            let ending = (trial & PLACE).wrapping_sub(first);
            (trial / ROUND * endings).wrapping_add(ending)
                | if ending < endings { 0 } else { u32::MAX }
        };
        let places = &mut self.places[..trials.len()];
        places.iter_mut().zip(trials).for_each(|(at, trial)| *at = place(trial));
        let mut done = 0;
        loop {
            let (counts, places) = (&mut self.counts[..], &self.places[done..done + trials.len()]);
            let mut count = |at: u32, copy: usize| {
                counts.get_mut(at as usize).map(|copies| copies[copy] += 1).is_some()
            };
            let mut fours = places.as_chunks::<COPIES>().0.iter().enumerate();
            let missed = fours.find_map(|(four, places)| {
                (0..COPIES)
                    .find(|copy| !count(places[*copy], *copy))
                    .map(|copy| four * COPIES + copy)
            });
            let last_few = places.len() - places.len() % COPIES..places.len();
            let Some(at) =
                missed.or_else(|| last_few.into_iter().find(|at| !count(places[*at], 0)))
            else {
                return;
            };
            self.exit(trials[at]);
            (trials, done) = (&trials[at + 1..], done + at + 1);
        }
    }

    #[cold]
    fn exit(&mut self, trial: Trial) {
        let Chain { nodes, endings, states, .. } = self.chain;
        let (place, rounds) = ((trial & PLACE) as usize, trial / ROUND);
        let has_ended = (nodes.len()..nodes.len() + endings).contains(&place);
        if has_ended {
            self.counts.resize(((rounds as usize + 1) * endings).min(MAX_COUNTS), [0; COPIES]);
        }
        let is_over = has_ended || rounds > self.max_rounds;
        self.exits.push(Exit {
            state: states[place],
            rounds: rounds.min(self.max_rounds),
            is_over,
        });
    }
}

/// Draws one step for each trial. Its 32 bits pick a column by the lowest four, and a side by all.
#[inline(never)]
fn step(chain: &Chain, pairs: &mut [[Trial; 2]], generator: &mut Generator) {
    // A local copy stays in registers.
    let (mut dice, columns) = (generator.clone(), chain.nodes.as_flattened());
    for pair in pairs {
        let word = dice.next_u64();
        for (trial, bits) in pair.iter_mut().zip([word as u32, (word >> 32) as u32]) {
            let column = &columns[(*trial & PLACE) as usize * WIDTH + bits as usize % WIDTH];
            *trial = (*trial & !PLACE) + column.hops[usize::from(bits >= column.threshold)];
        }
    }
    *generator = dice;
}

/// Moves the trials that stay to the front, and the others to `left`.
#[inline(never)]
fn sift(bounds: Bounds, lanes: &mut [Trial; LANES], live: usize, left: &mut [Trial; LANES]) {
    let mut kept = 0;
    for at in 0..live.min(LANES) {
        let trial = lanes[at];
        (lanes[kept % LANES], left[(at - kept) % LANES]) = (trial, trial);
        kept += usize::from(bounds.hold(trial));
    }
}
