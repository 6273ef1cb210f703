//! A check of a game's advice, for its author's tests.

use super::{Advice, Adviser};
use crate::{
    Chance, Enumerator, Flow, Game, Playable, Rounds,
    play::Snapshot,
    testing::{Mismatch, failed},
    tuning::{Hints, Tuning},
};

/// Solves for the best play with the game's hints and without them, and plays the policy.
///
/// The three must give the same chance to win, and the tactics must give theirs. Use a small game.
pub fn check_advice<G: Playable>(game: &G, adviser: &Adviser) -> Result<(), Mismatch> {
    let adviser = &adviser.clone().budget(adviser.states().max(Enumerator::BUDGET));
    let solve = |hints| {
        adviser
            .solve_as(game, &Snapshot::start_of(game), &adviser.winning(game), hints)
            .map_err(failed)
    };
    let (Advice { value, tactic, policy, .. }, unhinted) =
        (solve(Hints::Taken)?, solve(Hints::Ignored)?);
    let (policy, has_won) = (policy.ok_or_else(|| failed("no policy"))?, |end: &G::State| {
        game.has_won(adviser.side, end)
    });
    let by_policy =
        Won { game: &policy.playing(game), has_won: &|(end, _)| has_won(&end.state) }.odds();
    for (what, solved, found) in [
        ("the best play without hints", value, unhinted.value),
        ("the policy", value, by_policy.map_err(failed)?.exactly(&true)),
        (
            "the tactics",
            tactic,
            Won { game, has_won: &has_won }.odds().map_err(failed)?.exactly(&true),
        ),
    ] {
        if (solved - found).abs() > 2.0 * adviser.tolerance {
            return Err(failed(format!("the advice says {solved}, but {what} gives {found}")));
        }
    }
    Ok(())
}

/// The game with nothing forgotten, and with whether the side has won for its outcome.
struct Won<'a, G: Game> {
    game: &'a G,
    has_won: &'a dyn Fn(&G::State) -> bool,
}

impl<G: Game> Game for Won<'_, G> {
    type State = G::State;
    type Outcome = bool;
    type Event = G::Event;

    fn start(&self) -> G::State {
        self.game.start()
    }

    fn step(&self, state: &mut G::State, chance: &mut impl Chance<G::Event>) -> Flow {
        self.game.step(state, chance)
    }

    fn outcome(&self, end: &G::State, _rounds: u32) -> bool {
        (self.has_won)(end)
    }

    fn rounds(&self) -> Rounds {
        self.game.rounds()
    }

    fn tuning(&self) -> Tuning<'_, G::State> {
        Tuning::trusted(true)
    }
}
