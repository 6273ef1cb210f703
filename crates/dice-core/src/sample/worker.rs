use rand_core::Rng;

use super::{
    Counter, Sampler,
    chain::{Chain, WIDTH},
};
use crate::{Game, GameError, Generator, MAX_STEPS, game::play_out};

/// One thread's share of a simulation.
pub(super) struct Worker<'a, G: Game + ?Sized, C> {
    game: &'a G,
    states: &'a [G::State],
    walker: Walker<'a>,
    sampler: Sampler,
    scratch: G::State,
    counter: C,
}

impl<'a, G: Game + ?Sized, C: Counter<G::Outcome>> Worker<'a, G, C> {
    pub(super) fn new(game: &'a G, chain: &'a Chain, states: &'a [G::State], counter: C) -> Self {
        let walker = Walker { chain, max_rounds: game.max_rounds(), counts: Vec::new() };
        Self { game, states, walker, sampler: Sampler::seeded(0), scratch: game.start(), counter }
    }

    /// Plays one batch.
    pub(super) fn play(&mut self, dice: Generator, mut trials: u32) -> Result<(), GameError> {
        self.sampler.generator = dice;
        while let Some(exit) = self.walker.walk(&mut self.sampler.generator, &mut trials) {
            let (place, rounds) = match exit {
                Exit::Ended { place, rounds } => {
                    self.count(place, rounds, 1);
                    continue;
                }
                Exit::Unprepared { place, rounds } => (place, rounds),
                Exit::Endless => return Err(GameError::Endless),
            };
            self.scratch.clone_from(self.state_at(place));
            let rounds =
                play_out(self.game, &mut self.scratch, rounds, &mut self.sampler, |_, _| {})?;
            self.counter.count(self.game.outcome(&self.scratch, rounds), 1);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> C {
        let Chain { nodes, endings, .. } = self.walker.chain;
        for (at, times) in std::mem::take(&mut self.walker.counts).into_iter().enumerate() {
            if times > 0 {
                self.count(nodes.len() + at % endings, (at / endings) as u32, times);
            }
        }
        self.counter
    }

    fn state_at(&self, place: usize) -> &'a G::State {
        &self.states[self.walker.chain.states[place] as usize]
    }

    fn count(&mut self, place: usize, rounds: u32, times: u64) {
        self.counter.count(self.game.outcome(self.state_at(place), rounds), times);
    }
}

/// A trial that the walker could not settle by itself.
enum Exit {
    Ended { place: usize, rounds: u32 },
    Unprepared { place: usize, rounds: u32 },
    Endless,
}

/// The inner loop, which knows no game.
struct Walker<'a> {
    chain: &'a Chain,
    max_rounds: u32,
    /// Trials ended, by round and then by ending. Their outcomes are worked out once, at the end.
    counts: Vec<u64>,
}

impl Walker<'_> {
    const MAX_COUNTS: usize = 1 << 18;

    /// Plays trials until they are used up, or one needs the game.
    fn walk(&mut self, generator: &mut Generator, trials: &mut u32) -> Option<Exit> {
        let Chain { nodes, endings, start, .. } = self.chain;
        // Local copies stay in registers.
        let (mut dice, mut left) = (generator.clone(), *trials);
        let exit = 'trials: loop {
            if left == 0 {
                break None;
            }
            left -= 1;
            let (mut place, mut rounds) = ((start >> 1) as usize, start & 1);
            let mut steps = MAX_STEPS;
            while let Some(node) = nodes.get(place).filter(|_| rounds <= self.max_rounds) {
                let word = dice.next_u64();
                let column = &node[word as usize % WIDTH];
                let hop = column.hops[usize::from((word >> 32) as u32 >= column.threshold)];
                (place, rounds) = ((hop >> 1) as usize, rounds + (hop & 1));
                steps -= 1;
                if steps == 0 {
                    break 'trials Some(Exit::Endless);
                }
            }
            if rounds > self.max_rounds {
                break Some(Exit::Ended { place, rounds: self.max_rounds });
            }
            let ending = place - nodes.len();
            if ending >= *endings {
                break Some(Exit::Unprepared { place, rounds });
            }
            let at = (rounds as usize).saturating_mul(*endings).saturating_add(ending);
            match self.counts.get_mut(at) {
                Some(count) => *count += 1,
                None => {
                    self.counts.resize(at.saturating_add(1).min(Self::MAX_COUNTS), 0);
                    break Some(Exit::Ended { place, rounds });
                }
            }
        };
        (*generator, *trials) = (dice, left);
        exit
    }
}
