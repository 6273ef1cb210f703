//! Advice past the budget: each option of one decision is played out under the tactics.
//!
//! All options meet the same dice in the same trial, so that their differences show sooner. An
//! option drops out once it is clearly worse than the leader. The leader is then measured afresh,
//! since the trials that made it the leader flatter it.

use rand_core::{Rng, SeedableRng};

use super::{
    Advice, Adviser, Method, Rated, Upcoming, Watch,
    explore::tuning,
    probe::{Probed, probe},
};
use crate::{
    Game, GameError, Group, Playable, Sampler, Table, Tally, exact::Choosers, halt, play::Snapshot,
    table::Generator, tuning::Hints,
};

/// The trials that each option gets between two looks at the race.
const BATCH: u64 = 200;
/// The standard errors by which an option must trail to drop out. One that is as good as the
/// leader does so about once in 2,000 looks.
const CLEARLY: f64 = 3.3;
/// The plays in which the likeliest next decision is looked for.
const PROBES: u64 = 2000;

pub(super) fn try_out<G>(
    adviser: &Adviser,
    game: &G,
    here: &Snapshot<G::State>,
    watch: Watch<'_>,
) -> Result<Advice<G>, GameError>
where
    G: Playable<State: Send + Sync> + Sync,
{
    let mut seeds = Generator::seed_from_u64(adviser.seed);
    let mut race = Race {
        game,
        side: adviser.side,
        watch,
        trials: 0,
        is_partial: false,
        stream: seeds.next_u64(),
    };
    let (choosers, fresh) = (adviser.choosers(Group::EMPTY), adviser.trials / 8);
    let Some((Probed { stop, state, round, way }, probability)) =
        likeliest(game, here, &choosers, Table::seeded(seeds.next_u64()))?
    else {
        let alone = race.afresh(vec![here.clone()], fresh)?.remove(0);
        return Ok(race.advice(alone.share(), alone.share(), alone.interval(), None));
    };
    let after = |chosen: &crate::known::Known| {
        here.further(state.clone(), round, stop.known.iter().chain([chosen]).cloned())
    };
    let (who, is_tactic_allowed) = (stop.met.who, stop.met.is_tactic_allowed);
    let mut runners = Vec::from_iter(stop.moves.iter().map(|each| Runner::new(after(each))));
    runners[0].is_in = is_tactic_allowed;
    let leader = race.run(&mut runners, adviser.trials - 3 * fresh)?;

    // Where dice come first, the decision counts only as often as it comes up.
    let mut finalists = vec![runners[leader].here.clone(), runners[0].here.clone()];
    finalists.extend((probability < 1.0).then(|| here.clone()));
    let measured = race.afresh(finalists, fresh)?;
    let [best, by_tactic, whole] = [0, 1, measured.len() - 1].map(|at| &measured[at]);
    let (gain, tactic) = (best.share() - by_tactic.share(), whole.share());
    // He can always follow his tactic, so the best option is worth no less.
    let value = tactic + probability * if is_tactic_allowed { gain.max(0.0) } else { gain };
    let (low, high) = if probability < 1.0 {
        let unsure = 1.96 * (probability * (1.0 - probability) / PROBES as f64).sqrt() * gain.abs();
        let (shift, reach) =
            (value - tactic, probability * best.reach_of_lead_over(by_tactic) + unsure);
        (whole.interval().0 + shift - reach, whole.interval().1 + shift + reach)
    } else {
        best.interval()
    };
    let value = value.clamp(0.0, 1.0);
    let interval = (low.clamp(0.0, value), high.clamp(value, 1.0));

    let rated =
        stop.met.choices()?.into_iter().zip(&runners).zip(0..).map(|((choice, runner), at)| {
            let (value, interval) = (runner.share(), Some(runner.interval()));
            Rated { choice, value, interval, is_tactic: at == 0, may_be_best: runner.is_in }
        });
    let mut options = Vec::from_iter(rated.skip((!is_tactic_allowed).into()));
    options.sort_by(|a, b| b.may_be_best.cmp(&a.may_be_best).then(b.value.total_cmp(&a.value)));
    let next = Upcoming { who, round: here.round() + round, probability, way, options };
    Ok(race.advice(value, tactic, interval, Some(next)))
}

/// The side's commonest next decision under the tactics, and its chance.
fn likeliest<G: Playable>(
    game: &G,
    here: &Snapshot<G::State>,
    choosers: &Choosers,
    mut table: Table,
) -> Result<Option<(Probed<G>, f64)>, GameError> {
    let game = here.resume(game);
    let forget = tuning(&game, game.tuning().hints()).forget_for_advice;
    let mut next = || {
        let found = probe(&game, choosers, None, &mut table)?.map(|probed| {
            let mut state = probed.state.clone();
            forget(&mut state);
            ((probed.round, state, probed.stop.known.clone()), probed)
        });
        Ok::<_, GameError>(found)
    };
    let mut seen = Vec::<(_, Probed<G>, u64)>::new();
    for _ in 0..PROBES {
        match next()? {
            Some((_, probed)) if probed.way.throws().next().is_none() => {
                return Ok(Some((probed, 1.0)));
            }
            Some((key, probed)) => match seen.iter_mut().find(|(known, ..)| *known == key) {
                Some((.., times)) => *times += 1,
                None => seen.push((key, probed, 1)),
            },
            None => {}
        }
    }
    let Some((key, probed, _)) = seen.into_iter().rev().max_by_key(|(.., times)| *times) else {
        return Ok(None);
    };
    // The plays that made it the commonest flatter it too.
    let mut times = 0;
    for _ in 0..PROBES {
        times += u32::from(next()?.is_some_and(|(other, _)| other == key));
    }
    Ok(Some((probed, f64::from(times.max(1)) / PROBES as f64)))
}

/// One option, and whether each of its trials was won.
struct Runner<S> {
    here: Snapshot<S>,
    sampler: Sampler,
    wins: Vec<bool>,
    is_in: bool,
}

impl<S: Clone + Eq + std::hash::Hash> Runner<S> {
    fn new(here: Snapshot<S>) -> Self {
        Self { here, sampler: Sampler::new(0, Hints::Ignored), wins: Vec::new(), is_in: true }
    }

    fn play<G: Playable<State = S>>(
        &mut self,
        game: &G,
        side: Group,
        stream: u64,
        trials: u64,
    ) -> Result<(), GameError> {
        let game = self.here.resume(game);
        let (start, mut state) = (game.start(), game.start());
        halt::catch(|| {
            for _ in 0..trials {
                self.sampler.reseed(stream ^ self.wins.len() as u64);
                state.clone_from(&start);
                self.sampler.play_on(&game, &mut state, 0)?;
                self.wins.push(game.game.has_won(side, &state.state));
            }
            Ok(())
        })
    }

    fn tally(&self) -> Tally<bool> {
        let won = self.wins.iter().filter(|won| **won).count() as u64;
        [(true, won), (false, self.wins.len() as u64 - won)].into_iter().collect()
    }

    fn share(&self) -> f64 {
        self.tally().share(|won| *won)
    }

    fn interval(&self) -> (f64, f64) {
        self.tally().share_interval(|won| *won)
    }

    /// The trials that only it has won, and those that only the `other` has.
    fn against(&self, other: &Self) -> (f64, f64) {
        let only =
            |a: &Self, b: &Self| a.wins.iter().zip(&b.wins).filter(|(a, b)| a > b).count() as f64;
        (only(self, other), only(other, self))
    }

    fn reach_of_lead_over(&self, other: &Self) -> f64 {
        let (ahead, behind) = self.against(other);
        1.96 * (ahead + behind + 2.0).sqrt() / self.wins.len() as f64
    }
}

struct Race<'a, G> {
    game: &'a G,
    side: Group,
    watch: Watch<'a>,
    stream: u64,
    trials: u64,
    is_partial: bool,
}

impl<G: Playable<State: Send + Sync> + Sync> Race<'_, G> {
    /// Gives the place of the leader, once it is alone or the trials are spent.
    fn run(&mut self, runners: &mut [Runner<G::State>], trials: u64) -> Result<usize, GameError> {
        loop {
            let left =
                |runners: &[Runner<_>]| runners.iter().filter(|runner| runner.is_in).count() as u64;
            // Looks grow rarer as the trials mount, since each is a chance to err.
            let done = runners.iter().map(|runner| runner.wins.len() as u64).max().unwrap_or(0);
            let room = trials.saturating_sub(self.trials) / left(runners);
            self.play(runners, (done / 2).max(BATCH).min(room).max(1))?;
            let still_in = (0..runners.len())
                .filter(|at| runners[*at].is_in)
                .map(|at| (at, runners[at].share()));
            let leader = still_in
                .reduce(|best, next| if next.1 > best.1 { next } else { best })
                .map_or(0, |it| it.0);
            for at in 0..runners.len() {
                let (ahead, behind) = runners[leader].against(&runners[at]);
                runners[at].is_in &= ahead - behind <= CLEARLY * (ahead + behind).sqrt();
            }
            let is_decided = left(runners) == 1 && done >= 10 * BATCH;
            if is_decided || self.is_partial || self.trials + left(runners) > trials {
                return Ok(leader);
            }
        }
    }

    /// Plays from each of these on dice that have not been seen yet.
    fn afresh(
        &mut self,
        from: Vec<Snapshot<G::State>>,
        trials: u64,
    ) -> Result<Vec<Runner<G::State>>, GameError> {
        self.stream = Generator::seed_from_u64(self.stream).next_u64();
        let mut runners = Vec::from_iter(from.into_iter().map(Runner::new));
        self.play(&mut runners, if self.is_partial { trials.min(BATCH) } else { trials })?;
        Ok(runners)
    }

    /// Gives each that is still in so many more trials, or fewer if the watch ends them.
    fn play(&mut self, runners: &mut [Runner<G::State>], mut trials: u64) -> Result<(), GameError> {
        let (game, side, stream) = (self.game, self.side, self.stream);
        let mut runners = Vec::from_iter(runners.iter_mut().filter(|runner| runner.is_in));
        while trials > 0 {
            let batch = trials.min(BATCH);
            let play = |runner: &mut &mut Runner<G::State>| runner.play(game, side, stream, batch);
            #[cfg(feature = "parallel")]
            rayon::iter::ParallelIterator::try_for_each(
                rayon::iter::IntoParallelRefMutIterator::par_iter_mut(&mut runners),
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

    fn advice(
        &self,
        value: f64,
        tactic: f64,
        interval: (f64, f64),
        next: Option<Upcoming<G::Event, G::Choice>>,
    ) -> Advice<G> {
        let method =
            Method::Simulated { interval, trials: self.trials, is_partial: self.is_partial };
        Advice { value, tactic, method, next, departures: Vec::new(), policy: None }
    }
}
