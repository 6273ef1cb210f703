use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    error::Error,
    input::{Document, Syntax},
    names::field_name,
    options::Options,
    wording::Words,
};

/// What a [`Play`](super::Play) is told or asked.
///
/// ```
/// use kostky::Request;
///
/// assert_eq!(Request::from_json(r#"{ "faces": [8, 3] }"#)?, Request::Faces(vec![8, 3]));
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// `{"choose": 0}`: the option at this place.
    Option(usize),
    /// `{"choose": {"action": "aim"}}`: any legal choice. Its `who` and `label` may be left out.
    Choose(Map<String, Value>),
    /// `{"faces": [8, 3]}`: the dice needed, and perhaps those that they add to the same roll.
    Faces(Vec<u32>),
    /// `{"successes": 2}`: those of a whole roll.
    Successes(u32),
    /// `{"throw": true}`: the machine throws this roll.
    Throw,
    /// `{"undo": 1}`: takes back so many requests, of those that changed anything.
    Undo(usize),
    /// `{"redo": 1}`: makes so many again that were taken back. Any other change ends that.
    Redo(usize),
    /// `{"hurt": {"who": "orc", "points": 3}}`: a wound from outside the fight, past armour.
    Hurt(Wound),
    /// `{"heal": {"who": "orc", "points": 3}}`: never past full.
    Heal(Wound),
    /// `{"circumstance": {"who": "orc", "what": "fear", "amount": 3}}`: one of the [`Improvisations`](super::Improvisations).
    Circumstance(Circumstance),
    /// `{"remove": "orc"}`: he leaves the scene, and the story keeps him.
    Remove(String),
    /// `{"roll": "2d6+1"}`: a roll for anything else, into the story.
    Roll(String),
    /// `{"next": {"kind": "k6.fight", …}}`: after the end, takes the party as they are into this scenario.
    Next(Value),
    /// `{"set": {"fighters.orc.hp": 3}}`: the game master's word, by the paths of [`Document::set`].
    Set(Map<String, Value>),
    /// `{"join": {"name": "wolf"}}`: a sheet for the end of the list. He acts from the next round.
    /// With `like`, it is laid over the sheet of the one of that name, unhurt.
    Join(Map<String, Value>),
    /// `{"odds": {}}`: the last reply, with the odds from here. They are exact if that is quick,
    /// and else simulated; `budget`, `trials`, `precision`, `seed` and `measures` are heeded.
    Odds(Box<Options>),
    /// `{"advise": {}}`: the last reply, with the best play from here; `for`, `against`, `only`, `goal`,
    /// `budget`, `trials` and `seed` are heeded.
    Advise(Box<Options>),
    /// `{"log": {}}`: the last reply, with the events, story and rolls of the whole play.
    Log,
}

/// A wound of the game master's, or its healing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wound {
    /// Whose it is.
    pub who: String,
    /// From 1 to 1,000.
    pub points: i32,
    /// Its type, in either language.
    pub damage_type: Option<String>,
}

impl Wound {
    /// One of no type.
    pub fn new(who: impl Into<String>, points: i32) -> Self {
        Self { who: who.into(), points, damage_type: None }
    }
}

/// Something that the game master puts somebody under.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Circumstance {
    /// Who is under it.
    pub who: String,
    /// Its name, in either language.
    pub what: String,
    /// For how many rounds, or how much of it. With 0 it is lifted.
    pub amount: Option<i32>,
}

impl Circumstance {
    /// One that lasts as its kind does.
    pub fn new(who: impl Into<String>, what: impl Into<String>) -> Self {
        Self { who: who.into(), what: what.into(), amount: None }
    }
}

const KEYS: [&str; 17] = [
    "choose",
    "faces",
    "successes",
    "throw",
    "undo",
    "redo",
    "set",
    "join",
    "hurt",
    "heal",
    "circumstance",
    "remove",
    "roll",
    "next",
    "odds",
    "advise",
    "log",
];

impl Request {
    /// Reads a line of JSON.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_value(Document::parse(text, Syntax::Json)?.value())
    }

    /// Reads JSON, as forgivingly as a scenario.
    pub fn from_value(request: &Value) -> Result<Self, Error> {
        let malformed = || Error::new("bad-request", "", json!({ "allowed": KEYS }));
        let only =
            request.as_object().filter(|table| table.len() == 1).and_then(|it| it.iter().next());
        let (key, value) = only.ok_or_else(malformed)?;
        let (key, words) = (field_name(key), Words::default());
        // A path keeps its names as they are written, which a field's name would not.
        let table = || value.as_object().cloned().map_or_else(|| words.read(value), Ok);
        let read = match key.as_str() {
            "choose" if value.is_object() => table().map(Self::Choose),
            "choose" => words.read(value).map(Self::Option),
            "faces" => words.read(value).map(Self::Faces),
            "successes" => words.read(value).map(Self::Successes),
            "throw" if words.read(value) == Ok(true) => Ok(Self::Throw),
            "throw" => Err(Error::unknown_name("", &value.to_string(), &["true"])),
            "undo" => words.read(value).map(Self::Undo),
            "redo" => words.read(value).map(Self::Redo),
            "hurt" => words.read(value).map(Self::Hurt),
            "heal" => words.read(value).map(Self::Heal),
            "circumstance" => words.read(value).map(Self::Circumstance),
            "remove" => words.read(value).map(Self::Remove),
            "roll" => words.read(value).map(Self::Roll),
            "next" => Ok(Self::Next(value.clone())),
            "set" => table().map(Self::Set),
            "join" => table().map(Self::Join),
            "odds" => words.read(value).map(Self::Odds),
            "advise" => words.read(value).map(Self::Advise),
            "log" => Ok(Self::Log),
            _ => return Err(Error::unknown_name("", &key, &KEYS)),
        };
        read.map_err(|error| error.within(&key))
    }
}
