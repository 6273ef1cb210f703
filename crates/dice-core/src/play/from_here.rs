//! The rest of a play, as a game of its own.

use std::{any::Any, sync::Arc};

use crate::{
    Chance, Decision, Die, Flow, Game, GameError, Group, Hand, Marks, Roll, Who, halt::halt,
    subgame,
};

/// One thing that is already settled in the step in hand.
#[derive(Clone, Debug)]
pub(super) enum Known {
    Faces(Vec<u32>),
    /// The first handfuls of a roll that calls for more.
    Begun(Vec<u32>),
    Successes(u32),
    Move(Arc<dyn Any + Send + Sync>),
    Next(Option<Who>),
}

/// Where a [`Play`](super::Play) stands, with all that has been thrown and chosen in the step in hand.
#[derive(Clone, Debug)]
pub struct Standpoint<S> {
    pub(super) state: S,
    pub(super) round: u32,
    pub(super) is_over: bool,
    pub(super) known: Vec<Known>,
}

impl<S> Standpoint<S> {
    /// The rounds begun.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// The game from here on. It must be the play's own, or one that steps as that does.
    pub fn onward<'a, G: Game<State = S>>(&'a self, game: &'a G) -> FromHere<'a, G> {
        FromHere { game, here: self }
    }
}

/// A game that starts at a [`Standpoint`], with everybody following his tactic from there.
///
/// Its outcome counts the rounds before too. [`Play`](super::Play) has an example.
pub struct FromHere<'a, G: Game> {
    game: &'a G,
    here: &'a Standpoint<G::State>,
}

impl<G: Game> std::fmt::Debug for FromHere<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FromHere").field("round", &self.here.round).finish_non_exhaustive()
    }
}

/// A [`FromHere`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Onward<S> {
    /// The state of the game itself.
    pub state: S,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    StepInHand,
    RoundInHand,
    Later,
}

impl<S: Clone> Clone for Onward<S> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), stage: self.stage }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.stage = source.stage;
    }
}

impl<G: Game> Game for FromHere<'_, G> {
    type State = Onward<G::State>;
    type Outcome = G::Outcome;
    type Event = G::Event;

    fn start(&self) -> Self::State {
        Onward { state: self.here.state.clone(), stage: Stage::StepInHand }
    }

    fn step(&self, now: &mut Self::State, chance: &mut impl Chance<G::Event>) -> Flow {
        let flow = match now.stage {
            Stage::StepInHand if self.here.is_over => Flow::Over,
            Stage::StepInHand => {
                now.stage = Stage::RoundInHand;
                let known = self.here.known.iter();
                self.game.step(&mut now.state, &mut Replay { known, outer: chance })
            }
            _ => self.game.step(&mut now.state, chance),
        };
        if matches!(flow, Flow::NextRound) {
            now.stage = Stage::Later;
        }
        flow
    }

    fn outcome(&self, now: &Self::State, rounds: u32) -> G::Outcome {
        self.game.outcome(&now.state, self.here.round + rounds)
    }

    fn max_rounds(&self) -> u32 {
        self.game.max_rounds().saturating_sub(self.here.round)
    }

    /// What was chosen in this round may yet touch what no tactic would.
    fn forget(&self, now: &mut Self::State) {
        if now.stage == Stage::Later {
            self.game.forget(&mut now.state);
        }
    }

    fn is_trusted(&self) -> bool {
        self.game.is_trusted()
    }

    fn bulk(&self) -> usize {
        self.game.bulk()
    }
}

/// Gives what is known, and then leaves the step to the `outer` source.
struct Replay<'a, C> {
    known: std::slice::Iter<'a, Known>,
    outer: &'a mut C,
}

impl<E, C: Chance<E>> Chance<E> for Replay<'_, C> {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.settled::<E, R>(roll).unwrap_or_else(|| self.outer.roll(roll))
    }

    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> E) -> R::Outcome {
        self.settled::<E, R>(roll).unwrap_or_else(|| self.outer.roll_for(roll, purpose))
    }

    fn tell(&mut self, event: impl FnOnce() -> E) {
        self.outer.tell(event);
    }

    fn decide<D: Decision<E>>(&mut self, decision: D) -> D::Move {
        match self.known.next() {
            None => self.outer.decide(decision),
            Some(Known::Move(chosen)) => chosen.downcast_ref().cloned().unwrap_or_else(differs),
            Some(_) => differs(),
        }
    }

    fn next_to_decide(&mut self, among: Group) -> Option<Who> {
        match self.known.next() {
            None => self.outer.next_to_decide(among),
            Some(Known::Next(next)) => *next,
            Some(_) => differs(),
        }
    }

    fn subgame<G>(&mut self, game: &G, wrap: impl Fn(G::Event) -> E) -> G::Outcome
    where
        G: Game<Outcome: Send + Sync + 'static> + ?Sized,
    {
        match self.known.len() {
            0 => self.outer.subgame(game, wrap),
            _ => subgame::play(self, game, wrap),
        }
    }
}

impl<C> Replay<'_, C> {
    fn settled<E, R: Roll>(&mut self, roll: R) -> Option<R::Outcome>
    where
        C: Chance<E>,
    {
        Some(match self.known.next()? {
            Known::Faces(faces) => roll.throw(&mut Given(faces, |_| differs())),
            // There is only one such roll, so the key has nothing to tell apart.
            Known::Begun(faces) => self.outer.merge((), |outer| {
                let die = |sides| Die::new(sides).unwrap_or_else(|error| halt(error.into()));
                roll.throw(&mut Given(faces, |sides| outer.roll(die(sides)).unsigned_abs()))
            }),
            Known::Successes(successes) => roll.of_successes(*successes).unwrap_or_else(differs),
            Known::Move(_) | Known::Next(_) => differs(),
        })
    }
}

fn differs<T>() -> T {
    halt(GameError::Unrepeatable)
}

/// Some faces, and a die for those after them.
struct Given<'a, F: FnMut(u32) -> u32>(&'a [u32], F);

impl<F: FnMut(u32) -> u32> Hand for Given<'_, F> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        for _ in 0..count {
            read(self.0.split_off_first().copied().unwrap_or_else(|| self.1(sides)));
        }
    }
}
