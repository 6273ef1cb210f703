//! One play at a table, as far as the side's first decision.

use super::{
    Choosers, Contest, Policy,
    follower::{Follower, Stop},
};
use crate::{
    Entry, Flow, FromHere, Game, GameError, MAX_STEPS, Onward, Record, RollError, Table,
    play::Known,
};

pub(super) struct Probed<G: Game> {
    pub(super) stop: Stop,
    /// As the step of that decision began, and how many rounds had since been begun.
    pub(super) state: Onward<G::State>,
    pub(super) round: u32,
    pub(super) way: Record<G::Event>,
}

/// `None` if the game ends first. Without a policy, all follow their tactics.
pub(super) fn probe<G: Contest>(
    game: &FromHere<'_, G>,
    choosers: &Choosers,
    policy: Option<&Policy<G::State>>,
    table: &mut Table,
) -> Result<Option<Probed<G>>, GameError> {
    let (mut state, mut round, mut entries) = (game.start(), 0, Vec::new());
    for _ in 0..MAX_STEPS {
        let before = state.clone();
        let guide = |known: &[Known]| policy?.guide(game, (&before, round), known);
        let played = table.run(|dice| {
            let mut follower = Follower::new(dice, choosers, &guide, true);
            (game.step(&mut state, &mut follower), follower.stop)
        });
        let mut played = played.map_err(|error| match error {
            RollError::Game(error) => error,
            _ => GameError::EndlessStep,
        })?;
        entries.append(&mut played.record.entries);
        match played.outcome {
            (_, Some(stop)) => {
                return Ok(Some(Probed { stop, state: before, round, way: Record { entries } }));
            }
            (Flow::Continue, None) => {}
            (Flow::NextRound, None) if round < game.rounds().most() => {
                round += 1;
                entries.push(Entry::Round(game.rounds_before() + round));
            }
            (Flow::NextRound | Flow::Over, None) => return Ok(None),
            (Flow::Foul(foul), None) => return Err(GameError::Foul(foul)),
        }
    }
    Err(GameError::Endless)
}
