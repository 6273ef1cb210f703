//! The rest of a play, as a game of its own.

use std::hash::Hash;

use crate::{
    Chance, Decision, Die, Flow, Game, GameError, Group, Roll, Rounds, Who,
    halt::halt,
    known::Known,
    subgame,
    table::{Hand, Marks},
    tuning::Tuning,
};

/// Where a [`Play`](super::Play) stands, with all that has been thrown and chosen in the step in hand.
#[derive(Clone, Debug)]
pub struct Snapshot<S> {
    start: ResumedState<S>,
    round: u32,
    known: Vec<Known>,
}

impl<S> Snapshot<S> {
    /// Where a game stands before its first step.
    pub fn start_of<G: Game<State = S>>(game: &G) -> Self {
        Self {
            start: ResumedState { state: game.start(), stage: Stage::Later },
            round: game.rounds().begun(),
            known: Vec::new(),
        }
    }

    /// In a step of which some is `known`; without that, at the end.
    pub(super) fn new(state: S, round: u32, known: Option<Vec<Known>>) -> Self {
        let stage = if known.is_some() { Stage::StepInHand } else { Stage::Over };
        Self { start: ResumedState { state, stage }, round, known: known.unwrap_or_default() }
    }

    /// A step that comes so many `rounds` on from here, with `more` known of it.
    pub(crate) fn further(
        &self,
        step: ResumedState<S>,
        rounds: u32,
        more: impl Iterator<Item = Known>,
    ) -> Self {
        // The outcome of a roll that was only begun is the first thing in `more`.
        let is_kept =
            |known: &&Known| step.stage == Stage::StepInHand && !matches!(known, Known::Begun(_));
        let mut known = Vec::from_iter(self.known.iter().filter(is_kept).cloned());
        let was_begun = step.stage == Stage::StepInHand && known.len() < self.known.len();
        known.extend(more.enumerate().map(|(at, next)| match next {
            Known::Merged(outcome) if at == 0 && was_begun => Known::Outcome(outcome),
            next => next,
        }));
        Self::new(step.state, self.round + rounds, Some(known))
    }

    /// The same, where a game that is over takes one more step, for what follows its end.
    #[must_use]
    pub fn with_aftermath(mut self) -> Self {
        if self.start.stage == Stage::Over {
            self.start.stage = Stage::Later;
        }
        self
    }

    /// The rounds begun.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// The game from here on. It must be the play's own, or one that steps as that does.
    pub fn resume<'a, G: Game<State = S>>(&'a self, game: &'a G) -> Resumed<'a, G> {
        Resumed { game, here: self }
    }
}

/// A game that starts at a [`Snapshot`], with everybody following his tactic from there.
///
/// Its outcome counts the rounds before too. [`Playable`](crate::Playable) has an example.
pub struct Resumed<'a, G: Game> {
    pub(crate) game: &'a G,
    here: &'a Snapshot<G::State>,
}

impl<G: Game> std::fmt::Debug for Resumed<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Resumed").field("round", &self.here.round).finish_non_exhaustive()
    }
}

impl<G: Game> Resumed<'_, G> {
    pub(crate) const fn rounds_before(&self) -> u32 {
        self.here.round
    }
}

/// A [`Resumed`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ResumedState<S> {
    /// The state of the game itself.
    pub state: S,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Over,
    StepInHand,
    RoundInHand,
    Later,
}

impl<S> ResumedState<S> {
    pub(crate) fn end(&mut self) {
        self.stage = Stage::Over;
    }

    pub(crate) fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }
}

impl<S: Clone> Clone for ResumedState<S> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), stage: self.stage }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.stage = source.stage;
    }
}

impl<G: Game> Game for Resumed<'_, G> {
    type State = ResumedState<G::State>;
    type Outcome = G::Outcome;
    type Event = G::Event;

    fn start(&self) -> Self::State {
        self.here.start.clone()
    }

    fn step(&self, now: &mut Self::State, chance: &mut impl Chance<G::Event>) -> Flow {
        let flow = match now.stage {
            Stage::Over => Flow::Over,
            Stage::StepInHand => {
                now.stage = Stage::RoundInHand;
                let known = self.here.known.iter();
                self.game.step(&mut now.state, &mut Replay { known, outer: chance })
            }
            _ => self.game.step(&mut now.state, chance),
        };
        if matches!(flow, Flow::NextRound | Flow::NextScene) {
            now.stage = Stage::Later;
        }
        flow
    }

    fn outcome(&self, now: &Self::State, rounds: u32) -> G::Outcome {
        self.game.outcome(&now.state, self.here.round + rounds)
    }

    /// It counts only those that begin from here on.
    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.game.rounds().most().saturating_sub(self.here.round)).after_set_up()
    }

    /// What was chosen in this round may yet touch what no tactic would.
    fn tuning(&self) -> Tuning<'_, Self::State> {
        self.game.tuning().within(
            |now| &now.state,
            |now: &mut Self::State| {
                matches!(now.stage, Stage::Later | Stage::Over).then_some(&mut now.state)
            },
        )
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

    fn decide<D: Decision<Game: Game<Event = E>>>(&mut self, decision: D) -> D::Move {
        self.known.next().map_or_else(|| self.outer.decide(decision), value_of)
    }

    fn next_to_decide(&mut self, among: Group) -> Option<Who> {
        self.known.next().map_or_else(|| self.outer.next_to_decide(among), value_of)
    }

    fn merge<K, T>(&mut self, _key: K, rolls: impl Fn(&mut Self) -> T) -> T
    where
        K: Copy + Eq + Hash + Send + Sync + 'static,
        T: Copy + Ord + Send + Sync + 'static,
    {
        self.merged().unwrap_or_else(|| rolls(self))
    }

    fn subgame<G>(&mut self, game: &G, wrap: impl Fn(G::Event) -> E) -> G::Outcome
    where
        G: Game<Outcome: Send + Sync + 'static> + ?Sized,
    {
        match self.known.len() {
            0 => self.outer.subgame(game, wrap),
            _ => self.merged().unwrap_or_else(|| subgame::play(self, game, wrap)),
        }
    }
}

impl<C> Replay<'_, C> {
    fn settled<E, R: Roll>(&mut self, roll: R) -> Option<R::Outcome>
    where
        C: Chance<E>,
    {
        Some(match self.known.next()? {
            // There is only one such roll, so the key has nothing to tell apart.
            Known::Begun(faces) => self.outer.merge((), |outer| {
                let die = |sides| Die::new(sides).unwrap_or_else(|error| halt(error.into()));
                roll.throw(&mut Given(faces, |sides| outer.roll(die(sides)).unsigned_abs()))
            }),
            known => value_of(known),
        })
    }

    fn merged<T: Clone + 'static>(&mut self) -> Option<T> {
        let is_next = matches!(self.known.as_slice(), [Known::Merged(_), ..]);
        is_next.then(|| self.known.next().map(value_of))?
    }
}

fn value_of<T: Clone + 'static>(known: &Known) -> T {
    let value = known.value().and_then(|value| value.downcast_ref());
    value.cloned().unwrap_or_else(|| halt(GameError::Unrepeatable))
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
