//! A second opinion on a game, from plain plays that share no shortcut with the first.

use std::{
    any::{TypeId, type_name},
    mem::discriminant,
};

use crate::{
    Die, Distribution, Flow, Game, GameError, OpenEnded, Pool, Roll, Tally, game::play_out, halt,
    sample::Counter, table::Thrower,
};

/// The logarithm of the odds against a false alarm in one comparison: over a billion to one.
const SURE: f64 = 22.0;

/// Checks that a game always starts alike, and that a step depends only on its state and its dice.
///
/// The game's first steps are played, and then again backwards and forwards. Whatever it counts on
/// the side has moved on by then, and no period of that count fits both orders.
pub(crate) fn check_repeatable<G: Game + ?Sized>(game: &G) -> Result<(), GameError> {
    const WORK: u64 = 1000;
    halt::catch(|| {
        let (mut dice, mut steps) = (Thrower::seeded(0), Vec::new());
        let (mut state, mut rounds, (_, more)) = (game.start(), 0, game.rounds().at_start()?);
        while dice.work < WORK {
            let before = (state.clone(), dice.clone());
            let flow = game.step(&mut state, dice.begin_step());
            steps.push((before, (state.clone(), discriminant(&flow), dice.work)));
            match flow {
                Flow::Continue | Flow::NextScene => {}
                Flow::NextRound if rounds < more => rounds += 1,
                _ => (state, rounds) = (game.start(), 0),
            }
        }
        let repeats = steps.iter().rev().chain(&steps).all(|(before, after)| {
            let (mut state, mut dice) = before.clone();
            let flow = game.step(&mut state, dice.begin_step());
            (state, discriminant(&flow), dice.work) == *after
        });
        let start = game.start();
        if repeats && (0..32).all(|_| game.start() == start) {
            Ok(())
        } else {
            Err(GameError::Unrepeatable)
        }
    })
}

/// Holds a roll that is not one of ours against its `weights`, by throwing it.
pub(crate) fn check_weights<R: Roll>(
    roll: R,
    weights: &Distribution<R::Outcome>,
) -> Result<(), GameError> {
    const DICE: u64 = 200_000;
    let ours = [TypeId::of::<Die>(), TypeId::of::<Pool>(), TypeId::of::<OpenEnded>()];
    if ours.contains(&TypeId::of::<R>()) {
        return Ok(());
    }
    let (mut dice, mut tally) = (Thrower::seeded(0), Tally::new());
    while dice.work < DICE {
        tally.count(roll.throw(dice.begin_step()), 1);
    }
    find_gap(&tally, weights, weights.unresolved() + 1e-6).map_or(Ok(()), |gap| {
        let Gap { probability, share, .. } = gap;
        Err(GameError::Misweighed { roll: type_name::<R>(), probability, share })
    })
}

/// Plays `trials` times die by die, or fewer once `most_work` steps and dice have gone into it.
pub(crate) fn play_plainly<G: Game + ?Sized>(
    game: &G,
    trials: u64,
    seed: u64,
    most_work: u64,
) -> Result<Tally<G::Outcome>, GameError> {
    halt::catch(|| {
        let (mut dice, mut tally) = (Thrower::seeded(seed), Tally::new());
        let (begun, _) = game.rounds().at_start()?;
        for _ in 0..trials {
            let mut state = game.start();
            let rounds = play_out(game, &mut state, begun, dice.begin_step(), |dice, _| {
                dice.begin_step();
                true
            })?;
            tally.count(game.outcome(&state, rounds), 1);
            if dice.work > most_work {
                break;
            }
        }
        Ok(tally)
    })
}

/// Plain plays to hold a result against. A long game gets fewer, so that the check stays brief.
pub(crate) fn testimony<G: Game + ?Sized>(
    game: &G,
    trials: u64,
) -> Result<Tally<G::Outcome>, GameError> {
    play_plainly(game, trials, 1, trials * 500)
}

/// Fails if the `plain` plays contradict `odds`, which are exact or else from as many trials.
pub(crate) fn confirm<T: Ord>(
    plain: &Tally<T>,
    odds: &Distribution<T>,
    is_exact: bool,
) -> Result<(), GameError> {
    // Hoeffding's bound on how far a tally's shares may be from their probabilities.
    let slack =
        if is_exact { odds.unresolved() } else { (SURE / 2.0 / plain.trials() as f64).sqrt() };
    // Where outcomes are many, each is too rare to tell by, but those with no probability add up.
    let share = plain.share(|outcome| odds.exactly(outcome) == 0.0);
    if is_exact && is_wide(share, 0.0, slack, plain.trials()) {
        return Err(GameError::Contradicted { probability: 0.0, share });
    }
    find_gap(plain, odds, slack).map_or(Ok(()), |Gap { probability, share, .. }| {
        Err(GameError::Contradicted { probability, share })
    })
}

/// Outcomes that came up much more or less often than they should.
pub(crate) struct Gap<'a, T> {
    pub(crate) outcome: &'a T,
    /// Whether those below it are counted in.
    pub(crate) is_cumulative: bool,
    pub(crate) share: f64,
    pub(crate) probability: f64,
}

/// Holds a tally against odds that may be off by `slack`, outcome by outcome and cumulatively.
pub(crate) fn find_gap<'a, T: Ord>(
    tally: &'a Tally<T>,
    odds: &'a Distribution<T>,
    slack: f64,
) -> Option<Gap<'a, T>> {
    let n = tally.trials() as f64;
    let shares = tally.counts().map(|(outcome, times)| (outcome, times as f64 / n, 0.0));
    let mut both: Vec<_> = shares.chain(odds.pmf().iter().map(|(x, p)| (x, 0.0, *p))).collect();
    both.sort_by_key(|(outcome, ..)| *outcome);
    let (mut shares_so_far, mut probability_so_far) = (0.0, 0.0);
    both.chunk_by(|a, b| a.0 == b.0).find_map(|equal| {
        let outcome = equal[0].0;
        let share: f64 = equal.iter().map(|(_, share, _)| share).sum();
        let probability: f64 = equal.iter().map(|(.., probability)| probability).sum();
        shares_so_far += share;
        probability_so_far += probability;
        let alone = Gap { outcome, is_cumulative: false, share, probability };
        let (share, probability) = (shares_so_far, probability_so_far);
        [alone, Gap { outcome, is_cumulative: true, share, probability }]
            .into_iter()
            .find(|gap| is_wide(gap.share, gap.probability, slack, tally.trials()))
    })
}

/// Whether a share of so many trials is too far from `probability`, by Bernstein's bound.
fn is_wide(share: f64, probability: f64, slack: f64, trials: u64) -> bool {
    let n = trials as f64;
    let variance = (probability + slack).min(1.0) * (1.0 - probability + slack).clamp(0.0, 1.0);
    (share - probability).abs() > slack + (2.0 * SURE * variance / n).sqrt() + 2.0 / 3.0 * SURE / n
}
