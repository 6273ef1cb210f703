//! One trial with dice of its own, which two versions of a game can share.

use rand_core::{Rng, SeedableRng};

use crate::{
    Chance, Game, GameError, Roll,
    chance::{by_the_tactics, unrecorded},
    game::play_out,
    halt::{self, Allowance},
    table::{Generator, Thrower},
};

/// Plays once, with no record, on the dice that `seed` gives within one release.
///
/// Two versions of a game get the same dice for as long as they can: each round starts from a
/// stream of its own, and so does each roll in it, so that a larger pool only adds dice. Their
/// difference then shows in few trials. [`Simulation::each_trial`](crate::Simulation::each_trial) has an example.
pub fn play_trial<G: Game + ?Sized>(game: &G, seed: u64) -> Result<G::Outcome, GameError> {
    let mut rounds = Generator::seed_from_u64(seed);
    let mut dice = Streams {
        rolls: Generator::seed_from_u64(rounds.next_u64()),
        allowance: Allowance::FOR_A_STEP,
    };
    halt::catch(|| {
        let (mut state, (begun, _)) = (game.start(), game.rounds().at_start()?);
        let played = play_out(game, &mut state, begun, &mut dice, |dice, round| {
            dice.allowance = Allowance::FOR_A_STEP;
            if round.is_some() {
                dice.rolls = Generator::seed_from_u64(rounds.next_u64());
            }
            true
        })?;
        Ok(game.outcome(&state, played))
    })
}

struct Streams {
    rolls: Generator,
    allowance: Allowance,
}

impl<E> Chance<E> for Streams {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        let mut hand = Thrower::seeded(self.rolls.next_u64());
        let outcome = roll.throw(&mut hand);
        self.allowance.take(hand.work as u32);
        outcome
    }

    unrecorded!(E);
    by_the_tactics!(E);
}
