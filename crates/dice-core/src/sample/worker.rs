use std::ops::ControlFlow;

use rand_core::SeedableRng;

use super::{Counter, Sampler, Tally, chain::Chain, walker::Walker};
use crate::{
    Game, GameError, exact::States, game::play_out, halt, table::Generator, tuning::Hints, witness,
};

/// A game with the steps out of its common states prepared.
pub(super) struct Prepared<'a, G: Game + ?Sized> {
    game: &'a G,
    hints: Hints,
    chain: Chain,
    states: Vec<G::State>,
    /// The rounds begun at the start, which the chain does not count, and how many more may be.
    rounds: (u32, u32),
    /// The steps of one trial, by the bulk of its state.
    pub(super) cost: u64,
}

impl<'a, G: Game + ?Sized> Prepared<'a, G> {
    pub(super) fn new(
        game: &'a G,
        hints: Hints,
        trials: u64,
        watch: &dyn Fn(u64) -> ControlFlow<()>,
    ) -> Result<Self, GameError> {
        let rounds @ (begun, more) = game.rounds().at_start()?;
        let (mut steps, mut sampler) = (1, Sampler::bounded(0, hints));
        // An error that this trial meets is for the simulation itself to meet, or not.
        let _ = halt::catch(|| {
            play_out(game, &mut game.start(), begun, &mut sampler, |_, _| {
                steps += 1;
                true
            })
        });
        let (mut states, bulk) = (States::new(game, hints), game.tuning().bulk);
        let chain = Chain::prepare(&mut states, more, (bulk, steps), trials, watch)?;
        Ok(Self { game, hints, chain, states: states.seen, rounds, cost: steps * bulk as u64 })
    }

    /// Holds a trial batch against plain plays.
    pub(super) fn cross_check(&self, trials: u32) -> Result<(), GameError> {
        // An error that either meets is for the simulation itself to meet, or not.
        let Ok(plain) = witness::testimony(self.game, trials.into()) else { return Ok(()) };
        let mut worker = Worker::new(self, Tally::new());
        if worker.play(&mut Generator::seed_from_u64(0), plain.trials() as u32).is_err() {
            return Ok(());
        }
        witness::confirm(&plain, &worker.finish().distribution(), false)
    }
}

/// One thread's share of a simulation: the walker, and the game for what that cannot settle.
pub(super) struct Worker<'a, G: Game + ?Sized, C> {
    game: &'a G,
    states: &'a [G::State],
    begun: u32,
    walker: Walker<'a>,
    sampler: Sampler,
    scratch: G::State,
    counter: C,
}

impl<'a, G: Game + ?Sized, C: Counter<G::Outcome>> Worker<'a, G, C> {
    pub(super) fn new(prepared: &'a Prepared<'a, G>, counter: C) -> Self {
        let Prepared { game, hints, chain, states, rounds: (begun, more), .. } = prepared;
        let (walker, sampler) = (Walker::new(chain, *more), Sampler::new(0, *hints));
        Self { game, states, begun: *begun, walker, sampler, scratch: game.start(), counter }
    }

    /// Plays one batch, or a part of one.
    pub(super) fn play(&mut self, dice: &mut Generator, trials: u32) -> Result<(), GameError> {
        std::mem::swap(&mut self.sampler.generator, dice);
        let played = halt::catch(|| self.play_trials(trials));
        std::mem::swap(&mut self.sampler.generator, dice);
        played
    }

    fn play_trials(&mut self, trials: u32) -> Result<(), GameError> {
        let Self { game, states, begun, walker, sampler, scratch, counter } = self;
        for exit in walker.walk(&mut sampler.generator, trials)? {
            let (mut state, mut rounds) = (&states[exit.state as usize], *begun + exit.rounds);
            if !exit.is_over {
                scratch.clone_from(state);
                rounds = sampler.play_on(*game, scratch, rounds)?;
                state = scratch;
            }
            counter.count(game.outcome(state, rounds), 1);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> C {
        self.walker.endings(&mut |state, rounds, times| {
            let outcome = self.game.outcome(&self.states[state as usize], self.begun + rounds);
            self.counter.count(outcome, times);
        });
        self.counter
    }
}
