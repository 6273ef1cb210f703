//! One play at a table, as far as the side's first decision.

use super::{
    Policy,
    follower::{Follower, Stop},
};
use crate::{
    Flow, Game, GameError, Playable, Table,
    exact::Choosers,
    known::Known,
    limits::MAX_STEPS,
    play::{Resumed, ResumedState},
    table::{Entry, Record, RollError},
};

pub(super) struct Probed<G: Game> {
    pub(super) stop: Stop,
    /// As the step of that decision began, and how many rounds had since been begun.
    pub(super) state: ResumedState<G::State>,
    pub(super) round: u32,
    pub(super) way: Record<G::Event>,
}

/// `None` if the game ends first. Without a policy, all follow their tactics.
pub(super) fn probe<G: Playable>(
    game: &Resumed<'_, G>,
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
            (Flow::Illegal(illegal), None) => return Err(GameError::Illegal(illegal)),
        }
    }
    Err(GameError::Endless)
}
