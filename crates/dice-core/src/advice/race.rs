//! Options played out side by side.
//!
//! All meet the same dice in the same trial, so that their differences show sooner. After each heat
//! the worse half drops out, which spends the trials on those that may be best.

use std::hash::Hash;

use super::Watch;
use crate::{Game, GameError, Sampler, Tally, halt, play::Snapshot, tuning::Hints};

/// The trials between two words with the watch.
const BATCH: u64 = 200;

/// One option, and the score of each of its trials.
pub(super) struct Runner<S> {
    pub(super) here: Snapshot<S>,
    sampler: Sampler,
    scores: Vec<i64>,
}

impl<S: Clone + Eq + Hash> Runner<S> {
    pub(super) fn new(here: Snapshot<S>) -> Self {
        Self { here, sampler: Sampler::new(0, Hints::Ignored), scores: Vec::new() }
    }

    pub(super) fn mean(&self) -> f64 {
        self.scores.iter().map(|it| *it as f64).sum::<f64>() / self.scores.len() as f64
    }

    /// What its mean can be, as far as its scores show.
    pub(super) fn bounds(&self) -> (f64, f64) {
        let is_yes_no = self.scores.iter().all(|it| (0..=1).contains(it));
        if is_yes_no { (0.0, 1.0) } else { (f64::MIN, f64::MAX) }
    }

    /// A 95 % interval for its mean.
    pub(super) fn interval(&self) -> (f64, f64) {
        let tally = Tally::from_iter(self.scores.iter().map(|it| (*it, 1)));
        match self.bounds() == (0.0, 1.0) {
            true => tally.share_interval(|it| *it == 1),
            false => tally.mean_interval(),
        }
    }

    /// Its mean lead over the `other` in the trials that both have had, and the standard error of that.
    pub(super) fn lead_over(&self, other: &Self) -> (f64, f64) {
        let leads =
            self.scores.iter().zip(&other.scores).map(|(own, his)| *own as f64 - *his as f64);
        let (count, sum) = (leads.len() as f64, leads.clone().sum::<f64>());
        // Two more trials that differ, so that a few that happen to agree prove nothing.
        let squares = 2.0 + leads.map(|it| (it - sum / count).powi(2)).sum::<f64>();
        (sum / count, squares.sqrt() / count)
    }
}

pub(super) struct Race<'a, G: Game> {
    pub(super) game: &'a G,
    /// What an ending is worth, given the rounds that the whole game has begun.
    pub(super) score: &'a (dyn Fn(&G::State, u32) -> i64 + Sync),
    pub(super) watch: Watch<'a>,
    /// Its dice follow from this.
    pub(super) stream: u64,
    pub(super) trials: u64,
    pub(super) is_partial: bool,
}

impl<G: Game<State: Send + Sync> + Sync> Race<'_, G> {
    /// The fewest trials that tell anything of an option.
    const FEWEST: u64 = 8;

    /// How many options so many trials can sort out.
    pub(super) fn room(trials: u64) -> usize {
        (1..)
            .take_while(|count| count * Self::FEWEST * heats(*count as usize) <= trials)
            .take(10_000)
            .count()
    }

    /// Gives the place of the winner. The `favourite` never drops out, and wins unless he is clearly beaten.
    pub(super) fn run(
        &mut self,
        runners: &mut [Runner<G::State>],
        favourite: Option<usize>,
        trials: u64,
    ) -> Result<usize, GameError> {
        let (mut left, per_heat) =
            (Vec::from_iter(0..runners.len()), trials / heats(runners.len()));
        loop {
            let is_in = |at: &usize| left.contains(at) || favourite == Some(*at);
            let mut heat = Vec::from_iter(
                runners.iter_mut().enumerate().filter(|(at, _)| is_in(at)).map(|it| it.1),
            );
            let each = (per_heat / heat.len() as u64).max(1);
            self.play(&mut heat, each)?;
            left.sort_by(|a, b| runners[*b].mean().total_cmp(&runners[*a].mean()));
            left.truncate(left.len().div_ceil(2));
            if left.len() == 1 || self.is_partial {
                let holds_out = |favourite: &usize| {
                    let (lead, error) = runners[left[0]].lead_over(&runners[*favourite]);
                    lead <= 2.5 * error
                };
                return Ok(favourite.filter(holds_out).unwrap_or(left[0]));
            }
        }
    }

    /// Gives each so many more trials, or fewer if the watch ends them.
    pub(super) fn play(
        &mut self,
        runners: &mut [&mut Runner<G::State>],
        mut trials: u64,
    ) -> Result<(), GameError> {
        while trials > 0 {
            let (Self { game, score, stream, .. }, batch) = (&*self, trials.min(BATCH));
            let play = |Runner { here, sampler, scores }: &mut &mut Runner<G::State>| {
                let game = here.resume(*game);
                let (start, mut state) = (game.start(), game.start());
                halt::catch(|| {
                    for _ in 0..batch {
                        sampler.reseed(stream ^ scores.len() as u64);
                        state.clone_from(&start);
                        let rounds = sampler.play_on(&game, &mut state, 0)?;
                        scores.push(score(&state.state, here.round() + rounds));
                    }
                    Ok(())
                })
            };
            #[cfg(feature = "parallel")]
            rayon::iter::ParallelIterator::try_for_each(
                rayon::iter::IntoParallelRefMutIterator::par_iter_mut(runners),
                play,
            )?;
            #[cfg(not(feature = "parallel"))]
            runners.iter_mut().try_for_each(play)?;
            let played = batch * runners.len() as u64;
            self.trials += played;
            self.is_partial |= (self.watch)(played).is_break();
            trials = if self.is_partial { 0 } else { trials - batch };
        }
        Ok(())
    }
}

fn heats(runners: usize) -> u64 {
    runners.next_power_of_two().ilog2().max(1).into()
}
