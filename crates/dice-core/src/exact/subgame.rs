use super::{FROM_THE_START, Graph, States, spread, spread::Memo};
use crate::{Distribution, Game, GameError, tuning::Hints};

/// What it costs to begin solving a game, in runs of a step.
const SETTING_UP: u64 = 64;

/// Solves a game that another plays within a step, and takes the work out of `runs_left`.
pub(super) fn solve<G: Game + ?Sized>(
    game: &G,
    hints: Hints,
    floor: f64,
    runs_left: &mut u64,
) -> Result<Distribution<G::Outcome>, GameError> {
    let budget = (*runs_left / Graph::RUNS_PER_STATE) as usize;
    let tuning = game.tuning();
    let mut states = States::new(game, if tuning.is_trusted { Hints::Taken } else { hints });
    let (mut graph, mut memo) = (Graph::new(&mut states, budget, tuning.bulk), Memo::new(budget));
    let (begun, more) = game.rounds().at_start()?;
    let found = spread(FROM_THE_START, more, &mut |state, mass, _, into| {
        memo.follow(&mut graph, state, mass, floor, into)
    })?;
    let spent = SETTING_UP + graph.runs() + memo.spent() * Graph::RUNS_PER_STATE;
    *runs_left = runs_left.saturating_sub(spent);
    let outcomes = found.endings.into_iter().map(|(state, rounds, probability)| {
        (game.outcome(&states.seen[state as usize], begun + rounds), probability)
    });
    Ok(Distribution::from_iter(outcomes).with_unresolved(found.dropped))
}
