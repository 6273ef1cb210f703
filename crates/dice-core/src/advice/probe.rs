//! Plays at a table, as far as the side's first decision.

use super::{
    Policy,
    explore::tuning,
    follower::{Follower, Stop},
};
use crate::{
    Flow, Game, GameError, Playable, Table,
    exact::Choosers,
    known::Known,
    limits::MAX_STEPS,
    play::{Resumed, ResumedState, Snapshot},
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
            (Flow::Continue | Flow::NextScene, None) => {}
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

/// The side's commonest next decision under the tactics, and its chance.
pub(super) fn likeliest<G: Playable>(
    game: &G,
    here: &Snapshot<G::State>,
    choosers: &Choosers,
    table: &mut Table,
    probes: u64,
) -> Result<Option<(Probed<G>, f64)>, GameError> {
    let game = here.resume(game);
    let forget = tuning(&game, game.tuning().hints()).forget_for_advice;
    let mut next = || {
        let found = probe(&game, choosers, None, table)?.map(|probed| {
            let mut state = probed.state.clone();
            forget(&mut state);
            ((probed.round, state, probed.stop.known.clone()), probed)
        });
        Ok::<_, GameError>(found)
    };
    let mut seen = Vec::<(_, Probed<G>, u64)>::new();
    for _ in 0..probes {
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
    for _ in 0..probes {
        times += u32::from(next()?.is_some_and(|(other, _)| other == key));
    }
    Ok(Some((probed, f64::from(times.max(1)) / probes as f64)))
}
