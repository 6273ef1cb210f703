//! A typed play behind JSON and words.

use std::sync::Arc;

use dice_core::{
    Answer, Group, Need, Playable, Seating, Who,
    play::{Bookmark, History, PLAY_FORMAT, PlayError, Snapshot},
    table::Record,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    Host, Phrase, Play, Prompt, Reply, Request, Storable,
    advising::Position,
    game_master::GameMaster,
    host::{Fields, read_scene},
    sheets,
};
use crate::{
    data::{drop_nulls, to_json},
    engine::Engine,
    error::Error,
    input::{Asked, FORMAT},
    names::field_name,
    options::{Options, Thrower},
    plan::Plan,
    report::{Offered, Rated},
    scenario::{Advise, Scenario},
    story::Teller,
    wording::Words,
};

/// A play of any kind, with its types erased.
pub(crate) trait Session: Send + Sync {
    /// Takes a request that changes the play.
    fn take(&mut self, request: &Request, kind: &str, words: Words) -> Result<(), Error>;
    fn copy(&self) -> Box<dyn Session>;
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
    fn undone(&self) -> usize;
    fn seating(&self) -> &Seating;
    fn is_round_restarted(&self) -> bool;
    /// The scene, and the name of its list of players.
    fn scene(&self) -> (Value, &'static str);
    fn names(&self) -> &[String];
    /// In a day, the party as it would come to a further fight.
    fn party(&self) -> Option<Value>;
    /// Everybody's sheet, as he would come to a further fight.
    fn sheets(&self, words: Words) -> Result<Vec<Fields>, Error>;
    fn terms(&self) -> Terms;
    /// What the one who is asked can use.
    fn things(&self) -> Vec<String>;
    fn understand(&self, phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value>;
}

/// The keys that a kind's [`Host`] has for what is typed.
pub(crate) struct Terms {
    pub(super) choices: Vec<&'static str>,
    pub(super) circumstances: Vec<&'static str>,
    pub(super) damage_types: &'static [&'static str],
    pub(super) limit: &'static str,
}

/// The ways into a kind that has a [`Host`].
pub(crate) trait Opener: Send + Sync {
    /// Begins a scenario, or restores a saved play.
    fn start(
        &self,
        value: &Value,
        words: Words,
        options: &Options,
    ) -> Result<Box<dyn Session>, Error>;

    /// Advises a scenario from its start, once it is asked to.
    fn adviser(&self, value: &Value) -> Advise;
}

struct Hosted<G: Storable> {
    play: dice_core::Play<G>,
    host: Host<G>,
    /// That of the game as it began, which tells how to read names and a state off any other.
    plan: Arc<Plan<G>>,
}

impl<G: Storable> Opener for Host<G> {
    fn adviser(&self, value: &Value) -> Advise {
        let (value, host) = (value.clone(), self.clone());
        Arc::new(move |options, watch, words| {
            let game = (host.begin)(&value, words)?;
            let (here, names) =
                (Snapshot::start_of(&game), ((host.plan)(game.clone()).names)(&game).to_vec());
            Position { host: host.clone(), game, names, here, usual_side: None }
                .advise(options, watch, words)
        })
    }

    fn start(
        &self,
        value: &Value,
        words: Words,
        options: &Options,
    ) -> Result<Box<dyn Session>, Error> {
        let (plan, play) = match value.get(Play::KEY) {
            Some(saved) => {
                let scene: G::Scene = read_scene(value, words)?;
                let game = (self.reopen)(scene.clone())?;
                (
                    (self.plan)(game.clone()),
                    read_history(saved).and_then(|it| dice_core::Play::restore(&game, scene, it)),
                )
            }
            None => {
                let game = (self.begin)(value, words)?;
                (
                    (self.plan)(game.clone()),
                    dice_core::Play::new(
                        game,
                        seating(options, Seating::seeded(options.seed_or_fresh())),
                    ),
                )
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
            None => Ok(Box::new(Hosted { play, host: self.clone(), plan: Arc::new(plan) })),
        }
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

impl<G: Storable> Session for Hosted<G> {
    fn take(&mut self, request: &Request, kind: &str, words: Words) -> Result<(), Error> {
        let answer = match request {
            Request::Option(place) => Answer::Option(*place),
            Request::Choose(fields) => self.read_choice(fields, words)?,
            Request::Faces(faces) => Answer::Faces(faces.clone()),
            Request::Successes(successes) => Answer::Successes(*successes),
            Request::Throw => Answer::Throw,
            Request::Undo(requests) => {
                return self.play.undo(*requests).map_err(|e| words.error(e));
            }
            Request::Redo(requests) => {
                return self.play.redo(*requests).map_err(|e| words.error(e));
            }
            Request::Set(settings) => return self.game_master(words).set(settings),
            Request::Join(sheet) => return self.game_master(words).join(sheet),
            Request::Hurt(wound) => return self.game_master(words).wound(wound, false),
            Request::Heal(wound) => return self.game_master(words).wound(wound, true),
            Request::Circumstance(it) => return self.game_master(words).circumstance(it),
            Request::Remove(who) => return self.game_master(words).remove(who),
            Request::Roll(expression) => return self.game_master(words).roll(expression),
            Request::Next(scenario) => {
                let is_a_day = self.plan.outline().day.is_some();
                return self.game_master(words).next(scenario, kind, is_a_day);
            }
            Request::Odds(_) | Request::Advise(_) | Request::Log => return Ok(()),
        };
        self.play.answer(answer).map_err(|error| words.error(error))
    }

    fn copy(&self) -> Box<dyn Session> {
        Box::new(Self {
            play: self.play.clone(),
            host: self.host.clone(),
            plan: Arc::clone(&self.plan),
        })
    }

    fn reply(&self, whole_story: bool, words: Words) -> Reply {
        let (play, mut teller) = (&self.play, Teller::new(words, self.names()));
        let whole: Option<Record<_>> = whole_story.then(|| play.record());
        teller.tell(whole.as_ref().unwrap_or(play.news()), to_json);
        let needs = play.need().map(|need| self.prompt(need, &Teller::new(words, self.names())));
        let (told, mut state) = (
            teller.finish(),
            self.host
                .state
                .or(self.plan.state)
                .map_or_else(|| to_json(&play.scene()), |it| it(play.game(), play.state())),
        );
        drop_nulls(&mut state);
        Reply {
            seed: play.seating().seed.to_string(),
            round: play.round().max(1),
            state,
            board: (self.host.board)(play.game(), play.state(), words),
            events: told.events,
            story: told.story,
            rolls: told.rolls,
            needs,
            ..Reply::default()
        }
    }

    fn rest(&self, kind: &'static str, words: Words) -> Scenario {
        let (play, host) = (&self.play, self.host.clone());
        // Those on the side of whoever is asked, as far as they are asked too.
        let up = play.need().and_then(Need::who).or(play.controlled().first());
        let usual_side = up.map(|who| play.controlled() - play.game().opponents(Group::of(who)));
        let (game, here) = (play.game().clone(), play.snapshot());
        let mut rest =
            Scenario::new(kind, words, Arc::new((host.plan)(game.clone()).resume(here.clone())));
        let now = Position { host, game, names: self.names().to_vec(), here, usual_side };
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
        let part = since.map(|from| self.play.history().since(from));
        let (scene, play) = (self.play.scene(), part.as_ref().unwrap_or(self.play.history()));
        let ask =
            asked.asks.iter().map(|(name, text)| (name.clone(), text.as_str().into())).collect();
        let given = asked.given.as_deref();
        serde_json::to_string(&Saved { kind, format: FORMAT, scene, ask, given, since, play })
    }

    fn end(&self) -> Bookmark {
        self.play.history().end()
    }

    fn requests(&self) -> usize {
        self.play.requests()
    }

    fn undone(&self) -> usize {
        self.play.undone()
    }

    fn seating(&self) -> &Seating {
        self.play.seating()
    }

    fn is_round_restarted(&self) -> bool {
        self.play.is_round_restarted()
    }

    fn scene(&self) -> (Value, &'static str) {
        (to_json(&self.play.scene()), self.host.players)
    }

    fn names(&self) -> &[String] {
        (self.plan.names)(self.play.game())
    }

    fn party(&self) -> Option<Value> {
        let mut party = self.plan.state.filter(|_| self.plan.outline().day.is_some())?(
            self.play.game(),
            self.play.state(),
        );
        drop_nulls(&mut party);
        Some(party)
    }

    fn sheets(&self, words: Words) -> Result<Vec<Fields>, Error> {
        sheets::came_and_left(&self.play, &self.host, words).map(|[_, left]| left)
    }

    fn terms(&self) -> Terms {
        let Host { vocabulary, circumstances, damage_types, limit, .. } = self.host;
        Terms {
            choices: vocabulary.concat(),
            circumstances: circumstances.concat(),
            damage_types,
            limit,
        }
    }

    fn things(&self) -> Vec<String> {
        let up = self.play.need().and_then(Need::who);
        up.map(|who| (self.host.things)(&self.play.scene(), who)).unwrap_or_default()
    }

    fn understand(&self, phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
        (self.host.understand)(phrase, options)
    }
}

impl<G: Storable> Hosted<G> {
    fn name(&self, who: Who) -> String {
        self.names().get(who.index()).cloned().unwrap_or_else(|| who.0.to_string())
    }

    fn read_choice(
        &self,
        given: &Map<String, Value>,
        words: Words,
    ) -> Result<Answer<G::Choice>, Error> {
        let mut fields = given.clone();
        fields.retain(|key, _| field_name(key) != "label" && !Rated::KEYS.contains(&key.as_str()));
        match self.play.need() {
            Some(Need::Choice { who, .. }) => {
                (self.host.read)(fields, &self.name(*who), words).map(Answer::Choice)
            }
            // After the end, a choice can still be volunteered. For anything else the play itself says what is needed.
            None => {
                Ok((self.host.read)(fields, "", words).map_or(Answer::Option(0), Answer::Choice))
            }
            Some(_) => Ok(Answer::Option(0)),
        }
    }

    fn game_master(&mut self, words: Words) -> GameMaster<'_, G> {
        GameMaster { names: self.names().to_vec(), play: &mut self.play, host: &self.host, words }
    }

    fn prompt(&self, need: &Need<G::Event, G::Choice>, teller: &Teller<'_>) -> Prompt {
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
            (self.name(asked), options.iter().map(|it| (self.host.offer)(it, words)).collect());
        let plain = || ("choice".into(), json!({ "who": who }));
        let (key, params) = question.as_ref().map_or_else(plain, |it| teller.open(to_json(it)));
        let label = words.sentence("play", &key, &params);

        // Players are asked in listed order, after all who follow a tactic.
        let has_spoken = |other: Who| other < asked || !self.play.controlled().contains(other);
        let declared = (self.host.declared)(self.play.game(), self.play.state());
        let declared = declared.iter().filter(|(other, _)| has_spoken(*other));
        let declared = declared.map(|(_, it)| (self.host.offer)(it, words)).collect();
        let prompt = Prompt::Choice { who, label, options, declared };
        if question.is_some() { (self.host.ask)(prompt, &params) } else { prompt }
    }
}
