//! A check of a game's advice, for its author's tests.

use super::{Advice, Adviser, Contest};
use crate::{
    Chance, Flow, Game, Group, Rounds, Standpoint,
    testing::{Mismatch, failed},
};

/// Solves for the best play with the game's hints and without them, and plays the policy.
///
/// The three must give the same chance to win, and the tactics must give theirs. Use a small game.
/// `C` is what its decisions are answered with.
pub fn check_advice<G: Contest, C: Clone + 'static>(
    game: &G,
    adviser: &Adviser,
) -> Result<(), Mismatch> {
    let [hinted, plain] =
        [true, false].map(|is_trusted| Won { game, side: adviser.side, is_trusted });
    let solve = |game| adviser.solve::<_, C>(game, &Standpoint::start_of(game)).map_err(failed);
    let (Advice { value, tactic, policy, .. }, unhinted) = (solve(&hinted)?, solve(&plain)?);
    let played = policy.ok_or_else(|| failed("no policy"))?.playing(&hinted).odds();
    for (what, solved, found) in [
        ("the best play without hints", value, unhinted.value),
        ("the policy", value, played.map_err(failed)?.exactly(&true)),
        ("the tactics", tactic, hinted.odds().map_err(failed)?.exactly(&true)),
    ] {
        if (solved - found).abs() > 2.0 * adviser.tolerance {
            return Err(failed(format!("the advice says {solved}, but {what} gives {found}")));
        }
    }
    Ok(())
}

/// The game, with whether the side has won for its outcome.
struct Won<'a, G> {
    game: &'a G,
    side: Group,
    is_trusted: bool,
}

impl<G: Contest> Game for Won<'_, G> {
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
        self.game.has_won(self.side, end)
    }

    fn rounds(&self) -> Rounds {
        self.game.rounds()
    }

    fn is_trusted(&self) -> bool {
        self.is_trusted
    }
}

impl<G: Contest> Contest for Won<'_, G> {
    fn has_won(&self, side: Group, end: &G::State) -> bool {
        self.game.has_won(side, end)
    }

    fn opponents(&self, side: Group) -> Group {
        self.game.opponents(side)
    }

    fn forget_for_advice(&self, state: &mut G::State) {
        self.game.forget_for_advice(state);
    }
}
