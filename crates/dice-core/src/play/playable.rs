use std::marker::PhantomData;

use crate::{Chance, Contest, Flow, Foul, Game, Group, NameError, Rounds, Who};

/// A [`Game`] as a [`Play`](super::Play) needs it: one that can be written down, and taken up again.
///
/// A play writes the game down as each round begins, and goes on from what it wrote. So a saved
/// play holds no `State`, and your states are free to change from one release to the next.
/// [`AsItIs`] does all this for a game whose state may be stored.
pub trait Playable: Game<Event: Clone + PartialEq> + Clone {
    /// What all its [decisions](crate::Decision) are answered with.
    type Choice: Clone + PartialEq + 'static;
    /// The game as it stands, in the terms in which a game master would change it.
    type Scene: Clone + PartialEq;
    /// Whatever else lasts from one round to the next.
    type Notes: Clone;

    /// Writes down the scene, at the start of any step.
    fn scene(&self, state: &Self::State) -> Self::Scene;

    /// Writes down the rest.
    fn notes(&self, state: &Self::State) -> Self::Notes;

    /// The game as the round of this number has just begun; for 0, as it starts. It has the
    /// tactics of this one. What it is given may come from a damaged file.
    fn resume(
        &self,
        scene: &Self::Scene,
        notes: &Self::Notes,
        round: u32,
    ) -> Result<(Self, Self::State), Foul>;

    /// The game with its scene changed, at the start of a step in this round or after the last.
    ///
    /// Write this if your scene and notes leave out how far a round has come.
    fn amend(
        &self,
        state: &Self::State,
        scene: &Self::Scene,
        round: u32,
    ) -> Result<(Self, Self::State), Foul> {
        self.resume(scene, &self.notes(state), round)
    }

    /// Carries out a choice that nobody has been asked for, where the rules leave somebody free to
    /// make one: at the start of the step in hand, or once the play `is_over`. For any other choice,
    /// gives `None`.
    fn volunteer(
        &self,
        state: &mut Self::State,
        choice: &Self::Choice,
        is_over: bool,
    ) -> Option<Result<Vec<Self::Event>, Foul>> {
        let _ = (state, choice, is_over);
        None
    }

    /// Whether it has tactics that its scene does not tell. A saved play then opens only
    /// [beside a game](super::Play::restore) that has some too.
    fn has_own_tactics(&self) -> bool {
        false
    }

    /// Those who go by this name, such as a side. By default, a name is a place from 0.
    fn group(&self, name: &str) -> Result<Group, NameError> {
        let unknown = |_| NameError::NoSuchName { name: name.into(), allowed: vec!["0…".into()] };
        name.parse().map(|place| Group::of(Who(place))).map_err(unknown)
    }

    /// Whose roll has this purpose. One that is nobody's is thrown by whoever has real dice.
    fn roller(purpose: &Self::Event) -> Option<Who> {
        let _ = purpose;
        None
    }
}

/// Makes any game [`Playable`], with its state for a scene. Its decisions take a `C`.
///
/// [`Play`](super::Play) has an example.
#[derive(Debug)]
pub struct AsItIs<G, C = ()>(pub G, PhantomData<fn(C)>);

impl<G, C> AsItIs<G, C> {
    /// Wraps a game.
    pub const fn new(game: G) -> Self {
        Self(game, PhantomData)
    }
}

impl<G: Clone, C> Clone for AsItIs<G, C> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<G: Game, C> Game for AsItIs<G, C> {
    type State = G::State;
    type Outcome = G::Outcome;
    type Event = G::Event;

    fn start(&self) -> G::State {
        self.0.start()
    }

    fn step(&self, state: &mut G::State, chance: &mut impl Chance<G::Event>) -> Flow {
        self.0.step(state, chance)
    }

    fn outcome(&self, state: &G::State, rounds: u32) -> G::Outcome {
        self.0.outcome(state, rounds)
    }

    fn rounds(&self) -> Rounds {
        self.0.rounds()
    }

    fn forget(&self, state: &mut G::State) {
        self.0.forget(state);
    }

    fn is_trusted(&self) -> bool {
        self.0.is_trusted()
    }

    fn bulk(&self) -> usize {
        self.0.bulk()
    }

    fn keeps_growing(&self) -> bool {
        self.0.keeps_growing()
    }

    fn size_of(&self, state: &Self::State) -> usize {
        self.0.size_of(state)
    }
}

impl<G: Contest, C> Contest for AsItIs<G, C> {
    fn has_won(&self, side: Group, end: &G::State) -> bool {
        self.0.has_won(side, end)
    }

    fn opponents(&self, side: Group) -> Group {
        self.0.opponents(side)
    }

    fn forget_for_advice(&self, state: &mut G::State) {
        self.0.forget_for_advice(state);
    }
}

impl<G, C> Playable for AsItIs<G, C>
where
    G: Game<Event: Clone + PartialEq> + Clone,
    C: Clone + PartialEq + 'static,
{
    type Choice = C;
    type Scene = G::State;
    type Notes = ();

    fn scene(&self, state: &G::State) -> G::State {
        state.clone()
    }

    fn notes(&self, _state: &G::State) {}

    fn resume(&self, scene: &G::State, (): &(), _round: u32) -> Result<(Self, G::State), Foul> {
        Ok((self.clone(), scene.clone()))
    }
}
