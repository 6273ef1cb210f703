//! A typed play behind JSON and words.

use std::sync::Arc;

use dice_core::{
    Answer, Bookmark, History, Need, PLAY_FORMAT, PlayError, Playable, Record, Seating, Standpoint,
    Who,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Host, Phrase, Play, Prompt, Reply, Request, advising::Position};
use crate::{
    advice::Rated,
    data::{Data, drop_nulls, to_json, written},
    error::Error,
    input::{Asked, Document, FORMAT, Reader},
    names::field_name,
    offered::Offered,
    options::{Options, Thrower},
    scenario::{Advise, Scenario},
    story::Teller,
    wording::Words,
};

/// A play of any kind, with its types erased.
pub(crate) trait Session: Send + Sync {
    /// Takes a request that changes the play.
    fn take(&mut self, request: &Request, words: Words) -> Result<(), Error>;
    /// A reply with all but the kind, the warnings and the measures.
    fn reply(&self, whole_story: bool, words: Words) -> Reply;
    fn rest(&self, kind: &'static str, words: Words) -> Scenario;
    /// The whole play, or what has come `since` a place in it.
    fn save(
        &self,
        kind: &str,
        asked: &Asked,
        since: Option<Bookmark>,
    ) -> serde_json::Result<String>;

    fn end(&self) -> Bookmark;
    fn requests(&self) -> usize;
    fn seating(&self) -> &Seating;
    fn is_round_restarted(&self) -> bool;
    /// The scene, and the name of its list of players.
    fn scene(&self) -> (Value, &'static str);
    fn names(&self) -> &[String];
    fn vocabulary(&self) -> &'static [&'static [&'static str]];
    fn understand(&self, phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value>;
}

type Started = Result<Box<dyn Session>, Error>;

/// The ways into a kind that has a [`Host`].
#[derive(Clone, Copy)]
pub(crate) struct Opener {
    /// Begins a scenario, or restores a saved play.
    pub(crate) start: fn(&Value, Words, &Options) -> Started,
    /// Advises a scenario from its start, once it is asked to.
    pub(crate) adviser: fn(&Value) -> Advise,
}

impl Opener {
    pub(crate) fn of<H: Host>() -> Self {
        Self { start: start::<H>, adviser: adviser::<H> }
    }
}

struct Hosted<H: Host>(dice_core::Play<H::Game>);

fn read_scene<H: Host>(value: &Value, words: Words) -> Result<<H::Game as Playable>::Scene, Error> {
    let fields = value.as_object().into_iter().flatten().filter(|(key, _)| *key != Play::KEY);
    let fields = Value::from_iter(fields.map(|(key, field)| (key, field.clone())));
    Deserialize::deserialize(Reader::new(&fields, words).in_envelope())
}

fn adviser<H: Host>(value: &Value) -> Advise {
    let value = value.clone();
    Arc::new(move |options, watch, words| {
        let game = H::check(read_scene::<H>(&value, words)?)?;
        let start = Position::<H> { here: Standpoint::start_of(&game), game, usual_side: None };
        start.advise(options, watch, words)
    })
}

fn start<H: Host>(
    value: &Value,
    words: Words,
    options: &Options,
) -> Result<Box<dyn Session>, Error> {
    let scene = read_scene::<H>(value, words)?;
    let game = if Play::is_saved(value) { H::reopen } else { H::check }(scene.clone())?;
    let play = match value.get(Play::KEY) {
        Some(saved) => {
            read_history(saved).and_then(|it| dice_core::Play::restore(&game, scene, it))
        }
        None => {
            dice_core::Play::new(game, seating(options, Seating::seeded(options.seed_or_fresh())))
        }
    };
    let play = play.map_err(|error| words.error(error))?;
    let (kept, asked) = (play.seating(), seating(options, play.seating().clone()));
    let changes = [
        ("seed", kept.seed != asked.seed),
        ("control", kept.control != asked.control),
        ("dice", kept.own_dice != asked.own_dice),
    ];
    match changes.iter().find(|(_, differs)| *differs) {
        Some((option, _)) => Err(Error::new("kept-by-play", option, json!({}))),
        None => Ok(Box::new(Hosted::<H>(play))),
    }
}

/// The `usual` seating, but for what the options say.
fn seating(options: &Options, mut usual: Seating) -> Seating {
    usual.seed = options.seed.unwrap_or(usual.seed);
    usual.control = options.control.clone().or(usual.control);
    usual.own_dice = options.dice.map_or(usual.own_dice, |dice| dice == Thrower::Mine);
    usual
}

/// A later format may differ in anything, so its number is read first.
fn read_history<'a, G: Playable>(saved: &'a Value) -> Result<History<G>, PlayError>
where
    History<G>: Deserialize<'a>,
{
    match u32::deserialize(&saved["format"]) {
        Ok(format) if format > PLAY_FORMAT => Err(PlayError::Format { format, most: PLAY_FORMAT }),
        _ => History::deserialize(saved).map_err(|error| PlayError::Damaged(error.to_string())),
    }
}

impl<H: Host> Session for Hosted<H> {
    fn take(&mut self, request: &Request, words: Words) -> Result<(), Error> {
        let answer = match request {
            Request::Option(place) => Answer::Option(*place),
            Request::Choose(fields) => self.read_choice(fields, words)?,
            Request::Faces(faces) => Answer::Faces(faces.clone()),
            Request::Successes(successes) => Answer::Successes(*successes),
            Request::Throw => Answer::Throw,
            Request::Undo(requests) => return self.0.undo(*requests).map_err(|e| words.error(e)),
            Request::Set(settings) => return self.set(settings, words),
            Request::Join(sheet) => return self.join(sheet, words),
            Request::Odds(_) | Request::Advise(_) | Request::Log => return Ok(()),
        };
        self.0.answer(answer).map_err(|error| words.error(error))
    }

    fn reply(&self, whole_story: bool, words: Words) -> Reply {
        let (play, mut teller) = (&self.0, Teller::new(words, self.names()));
        let whole: Option<Record<_>> = whole_story.then(|| play.record());
        teller.tell(whole.as_ref().unwrap_or(play.news()), to_json);
        let needs = play.need().map(|need| self.prompt(need, &teller));
        let (told, mut state) = (teller.finish(), H::state(play.game(), play.state()));
        drop_nulls(&mut state);
        Reply {
            seed: play.seating().seed.to_string(),
            round: play.round().max(1),
            state: Data(state),
            board: H::board(play.game(), play.state(), words),
            events: told.events,
            story: told.story,
            rolls: told.rolls,
            needs,
            ..Reply::default()
        }
    }

    fn rest(&self, kind: &'static str, words: Words) -> Scenario {
        let now = Position::<H>::of_play(&self.0);
        let mut rest =
            Scenario::new(kind, words, Arc::new(H::engine(now.game.clone(), now.here.clone())));
        rest.adviser =
            Some(Arc::new(move |options, watch, words| now.advise(options, watch, words)));
        rest
    }

    fn save(
        &self,
        kind: &str,
        asked: &Asked,
        since: Option<Bookmark>,
    ) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Saved<'a, S, P> {
            kind: &'a str,
            format: u32,
            #[serde(flatten)]
            scene: S,
            #[serde(skip_serializing_if = "Map::is_empty")]
            ask: Map<String, Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            given: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            since: Option<Bookmark>,
            play: P,
        }
        let part = since.map(|from| self.0.history().since(from));
        let (scene, play) = (self.0.scene(), part.as_ref().unwrap_or(self.0.history()));
        let ask =
            asked.asks.iter().map(|(name, text)| (name.clone(), text.as_str().into())).collect();
        let given = asked.given.as_deref();
        serde_json::to_string(&Saved { kind, format: FORMAT, scene, ask, given, since, play })
    }

    fn end(&self) -> Bookmark {
        self.0.history().end()
    }

    fn requests(&self) -> usize {
        self.0.requests()
    }

    fn seating(&self) -> &Seating {
        self.0.seating()
    }

    fn is_round_restarted(&self) -> bool {
        self.0.is_round_restarted()
    }

    fn scene(&self) -> (Value, &'static str) {
        (to_json(&self.0.scene()), H::PLAYERS)
    }

    fn names(&self) -> &[String] {
        H::names(self.0.game())
    }

    fn vocabulary(&self) -> &'static [&'static [&'static str]] {
        H::VOCABULARY
    }

    fn understand(&self, phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
        H::understand(phrase, options)
    }
}

type Choice<H> = <<H as Host>::Game as Playable>::Choice;

impl<H: Host> Hosted<H> {
    fn name(&self, who: Who) -> String {
        self.names().get(who.index()).cloned().unwrap_or_else(|| who.0.to_string())
    }

    fn read_choice(
        &self,
        given: &Map<String, Value>,
        words: Words,
    ) -> Result<Answer<Choice<H>>, Error> {
        let mut fields = given.clone();
        fields.retain(|key, _| field_name(key) != "label" && !Rated::KEYS.contains(&key.as_str()));
        match self.0.need() {
            Some(Need::Choice { who, .. }) => {
                H::read(fields, &self.name(*who), words).map(Answer::Choice)
            }
            // After the end, a choice can still be volunteered. For anything else the play itself says what is needed.
            None => Ok(H::read(fields, "", words).map_or(Answer::Option(0), Answer::Choice)),
            Some(_) => Ok(Answer::Option(0)),
        }
    }

    fn set(&mut self, settings: &Map<String, Value>, words: Words) -> Result<(), Error> {
        let mut scene = Document::from(self.scene().0);
        settings.iter().try_for_each(|(path, value)| scene.set(path, value.clone()))?;
        let list = format!("{}.", H::PLAYERS);
        let each = settings.iter().map(|(path, value)| {
            format!("{} = {}", path.strip_prefix(&list).unwrap_or(path), written(value))
        });
        self.amend(scene.value(), Vec::from_iter(each).join(", "), words)
    }

    fn join(&mut self, sheet: &Map<String, Value>, words: Words) -> Result<(), Error> {
        let mut scene = self.scene().0;
        let list = scene.get_mut(H::PLAYERS).and_then(Value::as_array_mut);
        list.ok_or_else(|| Error::new("missing-field", H::PLAYERS, json!({})))?
            .push(sheet.clone().into());
        let name = sheet.iter().find(|(key, _)| field_name(key) == "name");
        self.amend(
            &scene,
            format!("+ {}", name.map(|(_, it)| written(it)).unwrap_or_default()),
            words,
        )
    }

    fn amend(&mut self, scene: &Value, note: String, words: Words) -> Result<(), Error> {
        let amended = words.read(scene)?;
        self.0.amend(note, |scene| *scene = amended).map_err(|error| words.error(error))
    }

    fn prompt(
        &self,
        need: &Need<<H::Game as dice_core::Game>::Event, Choice<H>>,
        teller: &Teller<'_>,
    ) -> Prompt {
        let words = teller.words;
        let (asked, question, options) = match need {
            Need::Choice { who, question, options, .. } => (*who, question, options),
            &Need::Dice { ref purpose, count, sides, wave, counts, .. } => {
                let roll = teller.announce(purpose.as_ref().map(to_json));
                let params =
                    json!({ "label": roll.label, "count": count, "sides": sides, "wave": wave });
                let label = words.say("play", "dice", &params);
                return Prompt::Dice {
                    who: roll.who,
                    label,
                    purpose: roll.purpose,
                    count,
                    sides,
                    counts,
                };
            }
        };
        let (who, options) =
            (self.name(asked), options.iter().map(|it| H::offer(it, words)).collect());
        let plain = || ("choice".into(), json!({ "who": who }));
        let (key, params) = question.as_ref().map_or_else(plain, |it| teller.open(to_json(it)));
        let label = words.sentence("play", &key, &params);
        if let ("spend", Some(successes)) = (key.as_str(), params["successes"].as_u64()) {
            let target = written(&params["target"]);
            return Prompt::Spend { who, label, target, successes, options };
        }
        // Players are asked in listed order, after all who follow a tactic.
        let has_spoken = |other: Who| other < asked || !self.0.controlled().contains(other);
        let declared = H::declared(self.0.game(), self.0.state());
        let declared = declared.iter().filter(|(other, _)| has_spoken(*other));
        Prompt::Choice {
            who,
            label,
            options,
            declared: declared.map(|(_, it)| H::offer(it, words)).collect(),
        }
    }
}
