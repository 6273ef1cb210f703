//! Checks for rolls and games of your own, to call from your tests. They use fixed seeds.

use std::fmt::{Debug, Display};

use crate::{Chance, Distribution, Game, Roll, Rule, Sampler, Table, Tally, game::play_out};

/// Two chance sources disagree, or one of them failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

fn failed(error: impl Display) -> Mismatch {
    Mismatch(error.to_string())
}

/// Holds a roll's thrown dice against its weights. [`Roll`] has an example.
pub fn check_roll<R: Roll<Outcome: Debug + std::hash::Hash>>(roll: R) -> Result<(), Mismatch> {
    struct Once<R>(R);

    impl<R: Roll<Outcome: std::hash::Hash>> Rule for Once<R> {
        type Outcome = R::Outcome;
        type Event = ();

        fn resolve(&self, chance: &mut impl Chance<()>) -> R::Outcome {
            chance.roll(self.0)
        }
    }

    check_game(&Once(roll), 20_000)
}

/// Holds the three chance sources against each other, over `trials` plays each.
///
/// The table and the bare sampler call neither `forget` nor the keys of `merge`, so this also
/// catches a mistake in those.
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
    let exact = game.odds().map_err(failed)?;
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

    let mut sampler = Sampler::seeded(2);
    let sampled = (0..trials).map(|_| {
        let mut state = game.start();
        let rounds = play_out(game, &mut state, 0, &mut sampler, |_, _| true).map_err(failed)?;
        Ok((game.outcome(&state, rounds), 1))
    });
    check_tally("the sampler", &sampled.collect::<Result<_, _>>()?, &exact)?;

    check_tally("the simulation", &game.simulate(trials * 20, 3).map_err(failed)?, &exact)
}

/// Holds a tally from `source` against exact odds, outcome by outcome and cumulatively.
pub fn check_tally<T: Clone + Ord + Debug>(
    source: &str,
    tally: &Tally<T>,
    exact: &Distribution<T>,
) -> Result<(), Mismatch> {
    let (seen, n) = (tally.distribution(), tally.trials() as f64);
    // Bernstein's bound, which a right answer passes less than once in a billion.
    let agree = |share: f64, p: f64| {
        (share - p).abs() <= (44.0 * (p * (1.0 - p)).max(0.0) / n).sqrt() + 15.0 / n
    };
    if let Some((outcome, _)) = seen.pmf().iter().find(|(x, _)| exact.exactly(x) == 0.0) {
        return Err(Mismatch(format!("{source} gave {outcome:?}, which has no probability")));
    }
    let (mut seen_so_far, mut exact_so_far) = (0.0, 0.0);
    for (outcome, p) in exact.pmf() {
        let share = seen.exactly(outcome);
        (seen_so_far, exact_so_far) = (seen_so_far + share, exact_so_far + p);
        if !agree(share, *p) || !agree(seen_so_far, exact_so_far) {
            return Err(Mismatch(format!(
                "{source} gave {outcome:?} a share of {share} ({seen_so_far} with those below), \
                 but its probability is {p} ({exact_so_far})"
            )));
        }
    }
    Ok(())
}
