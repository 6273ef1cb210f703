use dice_core::{Contest, Game, Playable, Standpoint, Who};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::{Phrase, Standing};
use crate::{
    data::{to_json, written},
    engine::Engine,
    error::Error,
    offered::Offered,
    wording::Words,
};

/// Whatever can go into a saved play.
pub trait Stored: Serialize + DeserializeOwned + Send + Sync {}

impl<T: Serialize + DeserializeOwned + Send + Sync> Stored for T {}

type State<H> = <<H as Host>::Game as Game>::State;
type Choice<H> = <<H as Host>::Game as Playable>::Choice;

/// How one kind of scenario is presented in a [`Play`](super::Play).
///
/// The first three functions are all that it takes: see `examples/pig` for a whole game. Give it
/// to [`Kind::playable`](crate::Kind::playable).
#[allow(unused_variables, reason = "the names document the provided functions")]
pub trait Host: 'static {
    /// The game. Its scene has the kind's fields.
    type Game: Playable<Scene: Stored, Notes: Stored, Choice: Stored, Event: Stored, State: Send + Sync>
        + Contest
        + Send
        + Sync;

    /// The list in its scene that newcomers join.
    const PLAYERS: &str = "fighters";

    /// The keys of the terms that a typed answer is made of.
    const VOCABULARY: &[&[&str]] = &[];

    /// The keys of the terms to which advice can be [narrowed](dice_core::Decision::is_among).
    const KINDS_OF_OPTION: &[&[&str]] = &[];

    /// Checks a scene.
    fn check(scene: <Self::Game as Playable>::Scene) -> Result<Self::Game, Error>;

    /// Checks the scene of a saved play, which has to open even if a new one like it is refused.
    fn reopen(scene: <Self::Game as Playable>::Scene) -> Result<Self::Game, Error> {
        Self::check(scene)
    }

    /// Its measures from here on: [`Plan::from_here`](crate::Plan::from_here).
    fn engine(game: Self::Game, here: Standpoint<State<Self>>) -> impl Engine + 'static;

    /// The characters that events and decisions point to, by their place.
    fn names(game: &Self::Game) -> &[String];

    /// The fields of the scene that change in play.
    fn state(game: &Self::Game, state: &State<Self>) -> Value {
        to_json(&game.scene(state))
    }

    /// Everybody at a glance.
    fn board(game: &Self::Game, state: &State<Self>, words: Words) -> Vec<Standing> {
        Vec::new()
    }

    /// How things stand for one who decides, in a few words each. Advice that reads alike is merged,
    /// so leave out what seldom matters.
    fn situation(game: &Self::Game, state: &State<Self>, who: Who, words: Words) -> Vec<String> {
        Vec::new()
    }

    /// What each has declared, where several decide at the same time.
    fn declared(game: &Self::Game, state: &State<Self>) -> Vec<(Who, Choice<Self>)> {
        Vec::new()
    }

    /// A choice as an option. By default, it is under `action`, and is labelled by its term.
    fn offer(choice: &Choice<Self>, words: Words) -> Offered {
        let action = to_json(choice);
        Offered::new(words.term(&written(&action)), json!({ "action": action }))
    }

    /// The choice that `who` gives with the fields of an option.
    fn read(fields: Map<String, Value>, who: &str, words: Words) -> Result<Choice<Self>, Error> {
        #[derive(serde::Deserialize)]
        struct Fields<C> {
            action: C,
        }
        words.read(&fields.into()).map(|Fields { action }| action)
    }

    /// The fields of the choice that a person has typed, unless it was the label of an option.
    /// Take from the phrase what you use: anything left in it is an error.
    fn understand(phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
        Map::new()
    }
}
