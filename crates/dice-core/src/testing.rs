//! Checks for rolls and games of your own, to call from your tests. They use fixed seeds.
//!
//! Once [`check_game`] and [`check_hints`] pass, a game may say that it
//! [is trusted](crate::tuning::Tuning::trusted).

use std::{
    fmt::{Debug, Display},
    hash::Hash,
};

pub use crate::advice::check::check_advice;
use crate::{
    Chance, Distribution, Enumerator, Game, GameError, Roll, Rule, Sampler, Simulation, Table,
    Tally, tuning::Hints, witness,
};

/// Two chance sources disagree, or one of them failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

pub(crate) fn failed(error: impl Display) -> Mismatch {
    Mismatch(error.to_string())
}

/// Holds a roll's thrown dice against its weights. [`Roll`] has an example.
pub fn check_roll<R: Roll<Outcome: Debug + Hash>>(roll: R) -> Result<(), Mismatch> {
    struct Once<R>(R);

    impl<R: Roll<Outcome: Hash>> Rule for Once<R> {
        type Outcome = R::Outcome;
        type Event = ();

        fn resolve(&self, chance: &mut impl Chance<()>) -> R::Outcome {
            chance.roll(self.0)
        }
    }

    check_game(&Once(roll), 20_000)
}

/// Holds every way of playing a game against its exact odds, with all its hints taken.
///
/// The table plays `trials` times, and each play is replayed from its faces. The simulations, one
/// of them [plain](simulate_plainly), play twenty times as often and at least 200,000 times, which
/// shows an error of 0.75 percentage points. Where the game is small enough, this also does
/// [`check_hints`], which is exact.
///
/// ```
/// use dice_core::{Extended, Pool, testing::check_game};
///
/// check_game(&Extended::new(Pool::d10(4), 5)?, 5_000)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_game<G>(game: &G, trials: u64) -> Result<(), Mismatch>
where
    G: Game<State: Sync, Outcome: Debug + Send + Sync> + Sync,
{
    witness::check_repeatable(game).map_err(failed)?;
    let exact = Enumerator::new().distribution(game, Hints::Taken).map_err(failed)?;
    let total = exact.probability(|_| true) + exact.unresolved();
    if (total - 1.0).abs() > 1e-11 {
        return Err(Mismatch(format!("the probabilities add up to {total}")));
    }

    let mut table = Table::seeded(1);
    let rolled = (0..trials).map(|_| {
        let played = table.play(game).map_err(failed)?;
        let replayed = Table::scripted(played.record.faces()).play(game).map_err(failed)?;
        if replayed.state != played.state {
            return Err(Mismatch("the recorded faces replay to another state".into()));
        }
        Ok((played.outcome, 1))
    });
    check_tally("the table", &rolled.collect::<Result<_, _>>()?, &exact)?;

    if let Some(unhinted) = Enumerator::new().without_hints(game).map_err(failed)? {
        check_equal(&exact, &unhinted)?;
    }

    let many = trials.saturating_mul(20).max(200_000);
    let plain = simulate_plainly(game, many, 2).map_err(failed)?;
    check_tally("the plain simulation", &plain, &exact)?;

    let mut sampler = Sampler::new(3, Hints::Taken);
    let sampled = (0..many).map(|_| {
        let mut state = game.start();
        let rounds = sampler.play_on(game, &mut state, game.rounds().at_start()?.0)?;
        Ok((game.outcome(&state, rounds), 1))
    });
    let sampled = crate::halt::catch(|| sampled.collect()).map_err(failed)?;
    check_tally("the sampler", &sampled, &exact)?;

    let prepared = Simulation::new(many, 4).run_as(game, Hints::Taken).map_err(failed)?;
    check_tally("the simulation", &prepared, &exact)
}

/// Solves a game exactly, with its hints and without them, and holds the two against each other.
///
/// The hints are what it [forgets](crate::tuning::Tuning::forget) and the keys of [`Chance::merge`]. Without them there are many
/// more states, so check small instances of a game. One that is past the budget fails.
///
/// ```
/// use dice_core::{Extended, Pool, testing::check_hints};
///
/// check_hints(&Extended::new(Pool::d10(4), 5)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_hints<G: Game<Outcome: Debug> + ?Sized>(game: &G) -> Result<(), Mismatch> {
    witness::check_repeatable(game).map_err(failed)?;
    let solve = |hints| match Enumerator::new().distribution(game, hints) {
        Err(GameError::OverBudget { .. }) => Err(failed("too many states; check a smaller game")),
        solved => solved.map_err(failed),
    };
    check_equal(&solve(Hints::Taken)?, &solve(Hints::Ignored)?)
}

fn check_equal<T: Ord + Debug>(
    hinted: &Distribution<T>,
    unhinted: &Distribution<T>,
) -> Result<(), Mismatch> {
    let slack = hinted.unresolved() + unhinted.unresolved() + 1e-12;
    for (outcome, _) in hinted.pmf().iter().chain(unhinted.pmf()) {
        let [with, without] = [hinted, unhinted].map(|odds| odds.exactly(outcome));
        if (with - without).abs() > slack {
            return Err(Mismatch(format!(
                "{outcome:?} has a probability of {with} with the game's hints, but {without} \
                 without them; `forget` wipes too much, or a `merge` key leaves something out"
            )));
        }
    }
    Ok(())
}

/// Plays a game `trials` times, die by die, on one thread.
///
/// It uses no hint, no roll's weights and no prepared step, so it shares no mistake in those with
/// [`Game::odds`] or [`Game::simulate`].
///
/// ```
/// use dice_core::{Extended, Game, Pool, testing};
///
/// let game = Extended::new(Pool::d10(4), 5)?;
/// let plain = testing::simulate_plainly(&game, 50_000, 1)?;
/// testing::check_tally("the plain simulation", &plain, &game.odds()?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simulate_plainly<G: Game + ?Sized>(
    game: &G,
    trials: u64,
    seed: u64,
) -> Result<Tally<G::Outcome>, GameError> {
    Simulation::new(trials, seed).check()?;
    witness::play_plainly(game, trials, seed, u64::MAX)
}

/// Holds a tally from `source` against exact odds, outcome by outcome and cumulatively.
///
/// A right tally fails a comparison less than once in a billion.
pub fn check_tally<T: Clone + Ord + Debug>(
    source: &str,
    tally: &Tally<T>,
    exact: &Distribution<T>,
) -> Result<(), Mismatch> {
    if let Some((outcome, _)) = tally.counts().find(|(x, _)| exact.exactly(x) == 0.0) {
        return Err(Mismatch(format!("{source} gave {outcome:?}, which has no probability")));
    }
    witness::find_gap(tally, exact, 0.0).map_or(Ok(()), |gap| {
        let witness::Gap { outcome, is_cumulative, share, probability } = gap;
        let or_less = if is_cumulative { " or less" } else { "" };
        Err(Mismatch(format!(
            "{source} gave {outcome:?}{or_less} a share of {share}, but its probability is \
             {probability}"
        )))
    })
}
