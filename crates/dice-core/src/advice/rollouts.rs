//! Advice past the budget: the side's decisions in one round are settled one by one, each by playing
//! its options out under the tactics. The plan is then measured afresh, since the trials that picked
//! it flatter it.

use rand_core::{Rng, SeedableRng};

use super::{
    Advice, Adviser, Method, Planned, Rated, Upcoming, Watch,
    plan::Plan,
    probe::{Probed, likeliest},
    race::{Race, Runner},
};
use crate::{
    Game, GameError, Group, Playable, Sampler, Table, game::play_out, known::Known, play::Snapshot,
    table::Generator,
};

/// The steps of a duel that cost as much time as a state of the budget may.
const STEPS_PER_STATE: u64 = 20;
/// The plays in which the likeliest next decision is looked for.
const PROBES: u64 = 400;
/// The standard errors by which an option must trail to be shown worse.
const CLEARLY: f64 = 3.3;

pub(super) fn try_out<G>(
    adviser: &Adviser,
    game: &G,
    here: &Snapshot<G::State>,
    score: &(dyn Fn(&G::State, u32) -> i64 + Sync),
    watch: Watch<'_>,
) -> Result<Advice<G>, GameError>
where
    G: Playable<State: Send + Sync> + Sync,
{
    let mut seeds = Generator::seed_from_u64(adviser.seed);
    let trials = adviser.trials.map_or_else(|| affordable(game, here, adviser), Ok)?;

    let mut race =
        Race { game, score, watch, stream: seeds.next_u64(), trials: 0, is_partial: false };
    let (choosers, mut table) = (adviser.choosers(Group::EMPTY), Table::seeded(seeds.next_u64()));
    let (mut plan, mut next) = (Plan::of(adviser.side), None::<Upcoming<_, _>>);
    // Just after the first decision under the tactics, and after all those that come before any further die.
    let (mut by_tactic, mut by_plan, mut has_thrown) = (here.clone(), here.clone(), false);
    let (mut now, mut probes, to_choose) = (here.clone(), PROBES, trials * 3 / 4);
    while let Some((Probed { stop, state, round, way }, probability)) =
        likeliest(game, &now, &choosers, &mut table, probes)?
    {
        let (at_once, who) = (way.throws().next().is_none(), stop.met.who);
        if next.as_ref().is_some_and(|it| it.round < now.round() + round) || !plan.goes_on(at_once)
        {
            break;
        }
        let after = |chosen: &Known| {
            now.further(state.clone(), round, stop.known.iter().chain([chosen]).cloned())
        };
        // An even share is kept for each who has yet to decide, if that is enough to tell options apart.
        let left = to_choose.saturating_sub(race.trials);
        let share = (left / plan.undecided.len().max(1) as u64).max(left.min(to_choose / 8));
        if !plan.takes(who, at_once) {
            now = after(&stop.moves[0]);
            continue;
        }
        let first = usize::from(!stop.met.is_tactic_allowed);
        let tried = first..stop.moves.len().min(first + Race::<G>::room(share).max(1));
        let mut runners =
            Vec::from_iter(stop.moves[tried.clone()].iter().map(|it| Runner::new(after(it))));
        let best = match runners.len() {
            1 if next.is_some() => 0,
            _ => race.run(&mut runners, (first == 0).then_some(0), share)?,
        };
        let mut choices: Vec<G::Choice> = stop.met.choices()?;
        plan.choices.push(Planned {
            who,
            choice: choices[first + best].clone(),
            is_tactic: first + best == 0,
        });
        has_thrown |= next.is_some() && !at_once;
        if next.is_none() {
            let (round, untried) = (now.round() + round, choices.len() - tried.end);
            let options = rate(choices.drain(tried), &runners, best, first == 0);
            next = Some(Upcoming { who, round, probability, way, options, untried });
            (by_tactic, probes) =
                (after(&stop.moves[0]), 1 + PROBES / adviser.side.len().pow(2) as u64);
        }
        now = runners.swap_remove(best).here;
        if !has_thrown {
            by_plan = now.clone();
        }
    }

    // Where dice come first, the plan counts only as often as it comes up.
    let probability = next.as_ref().map_or(1.0, |it| it.probability);
    let [mut planned, mut unplanned, mut whole] =
        [by_plan, by_tactic, here.clone()].map(Runner::new);
    let mut finalists = vec![&mut planned, &mut unplanned];
    finalists.extend((probability < 1.0).then_some(&mut whole));
    let each = (trials.saturating_sub(race.trials) / finalists.len() as u64).max(2);
    race.stream = seeds.next_u64();
    race.play(&mut finalists, each)?;
    let (gain, error) = planned.lead_over(&unplanned);
    let whole = if probability < 1.0 { &whole } else { &unplanned };
    // They can always follow their tactics, so the plan is worth no less.
    let may_keep_to_them = next.iter().flat_map(|it| &it.options).any(|it| it.is_tactic);
    let shift = probability * if may_keep_to_them { gain.max(0.0) } else { gain };
    let (tactic, value) = (whole.mean(), whole.mean() + shift);
    let (low, high) = if probability < 1.0 {
        let unsure = (probability * (1.0 - probability) / PROBES as f64).sqrt() * gain.abs();
        let ((low, high), reach) = (whole.interval(), 1.96 * (probability * error + unsure));
        (low + shift - reach, high + shift + reach)
    } else {
        planned.interval()
    };
    let (least, most) = [&planned, &unplanned, whole]
        .map(Runner::bounds)
        .into_iter()
        .fold((0.0_f64, 1.0_f64), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let value = value.clamp(least, most);
    let interval = (low.clamp(least, value), high.clamp(value, most));
    let method = Method::Simulated { interval, trials: race.trials, is_partial: race.is_partial };
    Ok(Advice {
        value,
        tactic,
        method,
        next,
        plan: plan.choices,
        departures: Vec::new(),
        policy: None,
    })
}

/// The trials that the budget buys, going by the steps of a few.
fn affordable<G: Game>(
    game: &G,
    here: &Snapshot<G::State>,
    adviser: &Adviser,
) -> Result<u64, GameError> {
    let budget = adviser.states().max(Adviser::BUDGET) as u64;
    let steps = budget * STEPS_PER_STATE / game.tuning().effort as u64;
    let (game, mut sampler, mut played, mut taken) =
        (here.resume(game), Sampler::seeded(adviser.seed), 0, 0);
    while played < 20 && taken <= steps / 100 {
        let mut count = |_: &mut _, _| {
            taken += 1;
            true
        };
        play_out(&game, &mut game.start(), 0, &mut sampler, &mut count)?;
        // Starting and scoring one cost something too.
        (played, taken) = (played + 1, taken + 4);
    }
    Ok((steps * played / taken).min(budget / 2))
}

/// The `best` comes first.
fn rate<C, S: Clone + Eq + std::hash::Hash>(
    choices: impl Iterator<Item = C>,
    runners: &[Runner<S>],
    best: usize,
    has_tactic: bool,
) -> Vec<Rated<C>> {
    let mut options =
        Vec::from_iter(choices.zip(runners).enumerate().map(|(at, (choice, runner))| {
            let (behind, error) = runners[best].lead_over(runner);
            let (value, interval, may_be_best) =
                (runner.mean(), Some(runner.interval()), behind <= CLEARLY * error);
            Rated { choice, value, interval, is_tactic: has_tactic && at == 0, may_be_best }
        }));
    options[..=best].rotate_right(1);
    // Those that dropped out early are known only roughly, and may look better than they are.
    let at_least = |it: &Rated<C>| it.interval.map_or(it.value, |(low, _)| low);
    options[1..].sort_by(|a, b| at_least(b).total_cmp(&at_least(a)));
    options
}
