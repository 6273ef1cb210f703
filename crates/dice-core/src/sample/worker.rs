use super::{Counter, Sampler, chain::Chain, walker::Walker};
use crate::{Game, GameError, Generator, game::play_out};

/// One thread's share of a simulation: the walker, and the game for what that cannot settle.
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
        let walker = Walker::new(chain, game.max_rounds());
        Self { game, states, walker, sampler: Sampler::seeded(0), scratch: game.start(), counter }
    }

    /// Plays one batch.
    pub(super) fn play(&mut self, dice: Generator, trials: u32) -> Result<(), GameError> {
        let Self { game, states, walker, sampler, scratch, counter } = self;
        sampler.generator = dice;
        for exit in walker.walk(&mut sampler.generator, trials)? {
            let (mut state, mut rounds) = (&states[exit.state as usize], exit.rounds);
            if !exit.is_over {
                scratch.clone_from(state);
                rounds = play_out(*game, scratch, rounds, sampler, |_, _| true)?;
                state = scratch;
            }
            counter.count(game.outcome(state, rounds), 1);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> C {
        self.walker.endings(&mut |state, rounds, times| {
            self.counter.count(self.game.outcome(&self.states[state as usize], rounds), times);
        });
        self.counter
    }
}
