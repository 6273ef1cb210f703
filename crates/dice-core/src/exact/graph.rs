use std::{hash::BuildHasher, ops::ControlFlow};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Memory, paths::Paths};
use crate::{
    Flow, Game, GameError,
    distribution::{gather, push_gathering},
    tuning::{Hints, Tuning},
};

/// How a step ended, without the error of an illegal move.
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

/// A link, and its probability.
pub(crate) type Edge = (Link, f64);

/// All probability is at the game's own start.
pub(crate) const FROM_THE_START: &[(u32, f64)] = &[(0, 1.0)];

/// All that the graph needs of a game. The rest is compiled once for all games.
pub(crate) trait Steps {
    fn hints(&self) -> Hints;

    /// Puts a further start into the scratch state, and gives its probability.
    fn next_start(&mut self) -> Option<f64>;
    /// Steps from the state of this number, into a scratch state.
    fn step(&mut self, from: u32, paths: &mut Paths) -> Flow;
    fn hash_scratch(&self) -> u64;
    fn scratch_is(&self, state: u32) -> bool;
    /// Gives the scratch state the next number, and says how many bytes it takes.
    fn keep_scratch(&mut self) -> usize;
}

/// The states that a game has been seen to reach, numbered from its start, 0.
pub(crate) struct States<'g, G: Game + ?Sized> {
    game: &'g G,
    tuning: Tuning<'g, G::State>,
    hints: Hints,
    pub(crate) seen: Vec<G::State>,
    /// The states that it starts from, if not from the game's own.
    pub(super) starts: Vec<(G::State, f64)>,
    scratch: G::State,
}

impl<'g, G: Game + ?Sized> States<'g, G> {
    pub(crate) fn new(game: &'g G, hints: Hints) -> Self {
        let mut states = Self {
            game,
            tuning: game.tuning(),
            hints,
            seen: Vec::new(),
            starts: Vec::new(),
            scratch: game.start(),
        };
        states.forget();
        states
    }

    fn forget(&mut self) {
        if self.hints == Hints::Taken {
            (self.tuning.forget)(&mut self.scratch);
        }
    }
}

impl<G: Game + ?Sized> Steps for States<'_, G> {
    fn hints(&self) -> Hints {
        self.hints
    }

    fn next_start(&mut self) -> Option<f64> {
        let (start, probability) = self.starts.pop()?;
        self.scratch = start;
        self.forget();
        Some(probability)
    }

    fn step(&mut self, from: u32, paths: &mut Paths) -> Flow {
        self.scratch.clone_from(&self.seen[from as usize]);
        let flow = self.game.step(&mut self.scratch, paths);
        self.forget();
        flow
    }

    fn hash_scratch(&self) -> u64 {
        FixedState::default().hash_one(&self.scratch)
    }

    fn scratch_is(&self, state: u32) -> bool {
        self.seen[state as usize] == self.scratch
    }

    fn keep_scratch(&mut self) -> usize {
        Memory::make_room(&mut self.seen, 1);
        self.seen.push(self.scratch.clone());
        self.tuning.size_of(&self.scratch)
    }
}

/// A game seen as numbered states and the edges between them.
pub(crate) struct Graph<'s> {
    steps: &'s mut dyn Steps,
    /// Each state's hash, folded to 32 bits, and its number.
    numbers: HashTable<(u32, u32)>,
    paths: Paths,
    edges: Vec<Edge>,
    budget: usize,
    most_states: usize,
    pub(super) memory: Memory,
}

impl<'s> Graph<'s> {
    pub(crate) const RUNS_PER_STATE: u64 = 16;

    /// A state that is `bulk` times the usual size counts as that many against the budget.
    pub(crate) fn new(steps: &'s mut dyn Steps, budget: usize, bulk: usize) -> Self {
        let most_states = (budget / bulk.max(1)).min(u32::MAX as usize >> 3);
        let paths = Paths::new(most_states as u64 * Self::RUNS_PER_STATE, budget, steps.hints());
        let (mut numbers, mut memory) = (HashTable::new(), Memory::new(budget));
        number(&mut numbers, steps, 1, &mut memory);
        Self { steps, numbers, paths, edges: Vec::new(), budget, most_states, memory }
    }

    /// The numbers of the states that it starts from, with their probabilities.
    pub(super) fn starts(&mut self) -> Result<Vec<(u32, f64)>, GameError> {
        let mut starts = Vec::new();
        while let Some(probability) = self.steps.next_start() {
            let start = number(&mut self.numbers, self.steps, self.most_states, &mut self.memory);
            starts.push((start.ok_or(GameError::OverBudget { budget: self.budget })?, probability));
        }
        gather(&mut starts);
        Ok(if starts.is_empty() { FROM_THE_START.into() } else { starts })
    }

    /// What it has spent of its budget in states, whether on states or on runs.
    pub(super) fn spent(&self) -> f64 {
        let by_count = self.numbers.len().max((self.runs() / Self::RUNS_PER_STATE) as usize) as f64
            * (self.budget as f64 / self.most_states as f64);
        by_count.max(self.memory.in_states())
    }

    /// How much of its budget of runs it has spent.
    pub(super) fn runs(&self) -> u64 {
        self.most_states as u64 * Self::RUNS_PER_STATE - self.paths.runs_left
    }

    /// The runs that it may still make, for one who has a budget of his own for them.
    pub(crate) fn runs_left(&mut self) -> &mut u64 {
        &mut self.paths.runs_left
    }

    /// Whether any step so far has made more than one roll.
    pub(crate) fn is_compound(&self) -> bool {
        self.paths.compound
    }

    /// The edges out of `from` down to the weight `floor`, and the weight dropped.
    pub(crate) fn expand(&mut self, from: u32, floor: f64) -> Result<(&[Edge], f64), GameError> {
        let Self { steps, numbers, paths, edges, budget, most_states, memory } = self;
        edges.clear();
        let mut failure = GameError::OverBudget { budget: *budget };
        let dropped = paths.each(floor, &mut |paths| {
            let flow = steps.step(from, paths);
            let Some(weight) = paths.weight() else { return ControlFlow::Continue(()) };
            let leads = match flow {
                Flow::Continue | Flow::NextScene => Leads::On,
                Flow::NextRound => Leads::ToRound,
                Flow::Over => Leads::ToEnd,
                Flow::Illegal(illegal) => {
                    failure = GameError::Illegal(illegal);
                    return ControlFlow::Break(());
                }
            };
            let Some(state) = number(numbers, *steps, *most_states, memory) else {
                return ControlFlow::Break(());
            };
            // A step's paths mostly lead to a few places.
            let link = Link { state, leads };
            match edges.iter_mut().rev().take(32).find(|edge| edge.0 == link) {
                Some(edge) => edge.1 += weight,
                None => push_gathering(edges, link, weight),
            }
            ControlFlow::Continue(())
        });
        if edges.len() > 32 {
            gather(edges);
        }
        Ok((edges, dropped.ok_or(failure)?))
    }
}

/// The scratch state's number; `None` if it is new and there are `most` already, or no room.
fn number(
    numbers: &mut HashTable<(u32, u32)>,
    steps: &mut dyn Steps,
    most: usize,
    memory: &mut Memory,
) -> Option<u32> {
    /// Its number, and its places among the frontiers and the known edges.
    const BESIDE_A_STATE: usize = 80;
    let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = steps.hash_scratch() as u32;
    if let Some((_, known)) =
        numbers.find(spread(hash), |(other, state)| *other == hash && steps.scratch_is(*state))
    {
        return Some(*known);
    }
    let next = (numbers.len() < most).then_some(numbers.len() as u32)?;
    numbers.insert_unique(spread(hash), (hash, next), |(hash, _)| spread(*hash));
    memory.take(steps.keep_scratch() + BESIDE_A_STATE).then_some(next)
}
