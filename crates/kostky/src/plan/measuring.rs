//! A game's measures, solved and sampled: each on its own, or play by play for questions.

use dice_core::{
    Distribution, Enumerator, Game, Simulation, Tally,
    sample::{Counter, play_trial},
};

use crate::{
    engine::Watch,
    error::Error,
    histogram::{Histograms, Read},
    questions::Answers,
    wording::Words,
};

pub(super) fn solve<G: Game>(
    game: &G,
    measures: &[Read<G::Outcome>],
    enumerator: Enumerator,
    words: Words,
) -> Result<Vec<Distribution<i64>>, Error> {
    let mut histograms = Histograms::new(measures);
    let solved = enumerator.solve_with(game, &mut |outcome, p| histograms.add(&outcome, p));
    Ok(histograms.into_odds(solved.map_err(|error| words.error(error))?))
}

pub(super) fn sample<G: Game<State: Sync> + Sync>(
    game: &G,
    measures: &[Read<G::Outcome>],
    (simulation, watch): (&Simulation, Watch<'_>),
    words: Words,
) -> Result<Vec<Tally<i64>>, Error> {
    let counted = simulation.run_with(game, &Histograms::new(measures), watch);
    counted.map(Histograms::into_tallies).map_err(|error| words.error(error))
}

pub(super) fn trial<G: Game>(
    game: &G,
    measures: &[Read<G::Outcome>],
    seed: u64,
    words: Words,
) -> Result<Option<Vec<i64>>, Error> {
    let outcome = play_trial(game, seed).map_err(|error| words.error(error))?;
    Ok(Some(measures.iter().map(|read| read(&outcome)).collect()))
}

pub(super) fn weigh_plays<G: Game>(
    (game, measures): (&G, &[Read<G::Outcome>]),
    enumerator: Enumerator,
    answers: &mut Answers<'_>,
    words: Words,
) -> Result<f64, Error> {
    let mut add = |outcome, p| answers.add(&|place| measures[place](&outcome), p);
    enumerator.solve_with(game, &mut add).map_err(|error| words.error(error))
}

/// `answers` must still be empty, since each thread starts from a copy.
pub(super) fn count_plays<G: Game<State: Sync> + Sync>(
    (game, measures): (&G, &[Read<G::Outcome>]),
    (simulation, watch): (&Simulation, Watch<'_>),
    answers: &mut Answers<'_>,
    words: Words,
) -> Result<(), Error> {
    let counted = simulation.run_with(game, &Plays(measures, answers.clone()), watch);
    counted.map(|Plays(_, all)| *answers = all).map_err(|error| words.error(error))
}

struct Plays<'a, 'q, O>(&'a [Read<O>], Answers<'q>);

impl<O> Clone for Plays<'_, '_, O> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

impl<O> Counter<O> for Plays<'_, '_, O> {
    fn count(&mut self, outcome: O, times: u64) {
        self.1.add(&|place| self.0[place](&outcome), times as f64);
    }

    fn merge(&mut self, other: Self) {
        self.1.merge(other.1);
    }
}
