use std::{fmt, sync::Arc};

use dice_core::{Illegal, Playable, Who, setters};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::{Phrase, Prompt, Standing};
use crate::{
    data::{to_json, written},
    error::Error,
    input::{PLAY, Reader},
    plan::Plan,
    report::Offered,
    wording::Words,
};

/// A [`Playable`] game of which all that a saved play holds has serde. There is nothing to implement.
pub trait Storable:
    Playable<Scene: Stored, Notes: Stored, Choice: Stored, Event: Stored, State: Send + Sync>
    + Send
    + Sync
    + 'static
{
}

impl<G> Storable for G where
    G: Playable<Scene: Stored, Notes: Stored, Choice: Stored, Event: Stored, State: Send + Sync>
        + Send
        + Sync
        + 'static
{
}

#[allow(unreachable_pub, reason = "the bounds of `Storable` name it")]
pub trait Stored: Serialize + DeserializeOwned + Send + Sync {}

impl<T: Serialize + DeserializeOwned + Send + Sync> Stored for T {}

type Keys = &'static [&'static [&'static str]];
pub(super) type Fields = Map<String, Value>;
type Check<G> = fn(<G as Playable>::Scene) -> Result<G, Error>;
type Begin<G> = dyn Fn(&Value, Words) -> Result<G, Error> + Send + Sync;
type Written<G, S> = fn(&G, &S) -> Value;
type Board<G, S> = fn(&G, &S, Words) -> Vec<Standing>;
type Situation<G, S> = fn(&G, &S, Who, Words) -> Vec<String>;
type Declared<G, S, C> = fn(&G, &S) -> Vec<(Who, C)>;
type Impose<S> = fn(&mut S, Who, &str, Option<i32>, Words) -> Result<(), Error>;
type Scenes<G> = fn(&dice_core::Play<G>) -> Result<[<G as Playable>::Scene; 2], Illegal>;
type Read<C> = fn(Fields, &str, Words) -> Result<C, Error>;

/// How one kind of scenario is presented in a [`Play`](super::Play). Its game's scene has the kind's fields.
///
/// [`new`](Self::new) is all that it takes: see `examples/pig` for a whole game. Give it to
/// [`Kind::playable`](crate::Kind::playable).
#[derive(Clone)]
#[non_exhaustive]
#[must_use]
pub struct Host<G: Playable> {
    pub(super) begin: Arc<Begin<G>>,
    pub(super) plan: fn(G) -> Plan<G>,
    /// Checks the scene of a saved play, which has to open even if a new one like it is refused.
    pub reopen: Check<G>,
    /// The list in its scene that newcomers join; by default `fighters`.
    pub players: &'static str,
    /// The keys of the terms that a typed answer is made of.
    pub vocabulary: Keys,
    /// The keys of the terms to which advice can be [narrowed](dice_core::Decision::is_among).
    pub kinds_of_option: Keys,
    /// The `state` of a reply, if that is not the plan's own.
    pub state: Option<Written<G, G::State>>,
    /// Everybody at a glance.
    pub board: Board<G, G::State>,
    /// How things stand for one who decides, in a few words each. Advice that reads alike is merged,
    /// so leave out what seldom matters.
    pub situation: Situation<G, G::State>,
    /// What each has declared, where several decide at the same time.
    pub declared: Declared<G, G::State, G::Choice>,
    /// A choice as an option. By default, it is under `action`, and is labelled by its term.
    pub offer: fn(&G::Choice, Words) -> Offered,
    /// The choice that the one of this name gives with the fields of an option.
    pub read: Read<G::Choice>,
    /// The fields of the choice that a person has typed, unless it was the label of an option.
    /// Take from the phrase what you use: anything left in it is an error.
    pub understand: fn(&mut Phrase, &[Offered]) -> Fields,
    /// The prompt for a decision that has a question with these parameters, in place of a plain choice.
    pub ask: fn(Prompt, &Value) -> Prompt,
    /// The names of what somebody can use in a choice, such as his counters.
    pub things: fn(&G::Scene, Who) -> Vec<String>,
    /// The field of its scene that limits the rounds; by default `max_rounds`.
    pub limit: &'static str,
    /// The keys of the types that a [wound](Playable::improvise) can have.
    pub damage_types: &'static [&'static str],
    /// The keys of what the game master can put somebody under.
    pub circumstances: Keys,
    /// Puts him under one of those, or under `escaped`: for so many rounds, or with 0 no longer.
    pub impose: Impose<G::Scene>,
    /// The scene with everybody as he came to it, and as he would come to a further one.
    pub came_and_left: Scenes<G>,
    /// Takes the wounds off a sheet, for a newcomer who is like another.
    pub unhurt: fn(&mut Fields),
}

impl<G: Storable> Host<G> {
    /// The host of the game that `check` makes of a scene. Its `plan` has its measures and its names.
    pub fn new(check: Check<G>, plan: fn(G) -> Plan<G>) -> Self {
        #[derive(serde::Deserialize)]
        struct Action<C> {
            action: C,
        }

        Self {
            begin: Arc::new(move |value, words| check(read_scene(value, words)?)),
            state: None,
            plan,
            reopen: check,
            players: "fighters",
            vocabulary: &[],
            kinds_of_option: &[],
            board: |_, _, _| Vec::new(),
            situation: |_, _, _, _| Vec::new(),
            declared: |_, _| Vec::new(),
            offer: |choice, words| {
                let action = to_json(choice);
                Offered::new(words.term(&written(&action)), json!({ "action": action }))
            },
            read: |fields, _, words| words.read(&fields.into()).map(|Action { action }| action),
            understand: |_, _| Map::new(),
            ask: |prompt, _| prompt,
            things: |_, _| Vec::new(),
            limit: "max_rounds",
            damage_types: &[],
            circumstances: &[],
            impose: |_, _, _, _, _| Err(Error::new("not-improvised", "", json!({}))),
            came_and_left: |play| Ok([play.scene(), play.scene()]),
            unhurt: |_| {},
        }
    }

    /// Has a new play begin from other fields than those of its scene, as that of a day does.
    pub fn beginning<S: DeserializeOwned + 'static>(
        self,
        check: fn(S) -> Result<G, Error>,
    ) -> Self {
        Self { begin: Arc::new(move |value, words| check(read_scene(value, words)?)), ..self }
    }

    setters!(state: Written<G, G::State>);
    setters!(reopen: Check<G>, players: &'static str, vocabulary: Keys, kinds_of_option: Keys);
    setters!(board: Board<G, G::State>, situation: Situation<G, G::State>);
    setters!(declared: Declared<G, G::State, G::Choice>, ask: fn(Prompt, &Value) -> Prompt);
    setters!(offer: fn(&G::Choice, Words) -> Offered, read: Read<G::Choice>);
    setters!(understand: fn(&mut Phrase, &[Offered]) -> Fields);
    setters!(things: fn(&G::Scene, Who) -> Vec<String>, limit: &'static str, circumstances: Keys);
    setters!(damage_types: &'static [&'static str], impose: Impose<G::Scene>);
    setters!(came_and_left: Scenes<G>, unhurt: fn(&mut Fields));
}

impl<G: Playable> fmt::Debug for Host<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("players", &self.players).finish_non_exhaustive()
    }
}

pub(super) fn read_scene<S: DeserializeOwned>(value: &Value, words: Words) -> Result<S, Error> {
    let fields = value.as_object().into_iter().flatten().filter(|(key, _)| *key != PLAY);
    let fields = Value::from_iter(fields.map(|(key, field)| (key, field.clone())));
    Deserialize::deserialize(Reader::new(&fields, words).in_envelope())
}
