//! A scenario played decision by decision, in JSON and in words. It knows no game.

mod advising;
mod game_master;
mod host;
mod next;
mod phrase;
mod reply;
mod request;
mod session;
mod sheets;
mod typed;
mod typed_fields;
mod typed_rulings;

use std::{fmt, ops::ControlFlow};

use dice_core::{Seating, play::Bookmark};
use serde_json::{Value, json};

pub use host::{Host, Storable};
pub use phrase::Phrase;
pub use reply::{Improvisations, Prompt, Reply, Standing};
pub use request::{Circumstance, Request, Wound};
pub(crate) use session::Opener;
use session::{Session, Terms};

use crate::{
    engine::Watch,
    error::Error,
    input::Asked,
    options::Options,
    report::{Odds, Warning, changes},
    scenario::Scenario,
    wording::Words,
};

/// A scenario of any kind that has decisions, in progress. A refused request changes nothing.
///
/// ```
/// use kostky::{Document, Options, Play, Request, Syntax};
/// use serde_json::json;
///
/// let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
/// let duel = json!({
///     "kind": "nwod.fight", "distance_m": 30, "initiative": "listed",
///     "fighters": [gunman("Ann"), gunman("Bob")],
/// });
/// let mut play = Play::new(&duel.into(), &Options::new().seed(1).control(vec!["Ann".into()]))?;
/// let needs = play.reply().needs.as_ref().expect("Ann is up");
/// assert_eq!((needs.who(), needs.options()[0].label.as_str()), (Some("Ann"), "shoot Bob"));
///
/// let reply = play.send(&play.understand("aim")?)?;
/// assert_eq!(reply.story[0].text, "Ann takes aim, and now has +1.");
///
/// // A saved play goes on where it was, and is a scenario too.
/// let saved = Document::parse(&play.save()?, Syntax::Json)?;
/// assert!(saved.check()?.simulate(&Options::new().trials(1000))?.measures["turns"].mean >= 2.0);
/// let mut restored = Play::new(&saved, &Options::new())?;
/// assert_eq!(restored.send(&Request::Undo(1))?.round, 1);
/// # Ok::<(), kostky::Error>(())
/// ```
pub struct Play {
    kind: &'static str,
    words: Words,
    session: Box<dyn Session>,
    /// Those to give at the end; all, if empty.
    measures: Vec<String>,
    asked: Asked,
    /// For each undo so far, the round that it went back into.
    undone: Vec<usize>,
    reply: Reply,
}

/// How far a play had come when it was saved, from [`Play::save_point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavePoint {
    end: Bookmark,
    undos: usize,
}

impl Play {
    /// The field that makes a scenario a saved play.
    const KEY: &str = crate::input::PLAY;
    /// With these, nobody at the table waits for more than a second or two.
    const BUDGET: u64 = 500_000;
    const TRIALS: u64 = 20_000;

    pub(crate) fn of(
        kind: &'static str,
        words: Words,
        session: Box<dyn Session>,
        asked: Asked,
        options: &Options,
    ) -> Result<Self, Error> {
        let measures = options.measures.clone();
        let mut play = Self {
            kind,
            words,
            session,
            measures,
            asked,
            undone: Vec::new(),
            reply: Reply::default(),
        };
        play.rest().asking(&play.asked)?;
        play.from_here().chosen(options)?;
        play.reply = play.fresh_reply(true);
        Ok(play)
    }

    /// Whether a scenario is a saved play.
    pub fn is_saved(scenario: &Value) -> bool {
        scenario.get(Self::KEY).is_some()
    }

    /// The reply to the last request that changed it, or else its first.
    pub fn reply(&self) -> &Reply {
        &self.reply
    }

    /// Takes a request, and goes on to the next thing that is needed.
    pub fn send(&mut self, request: &Request) -> Result<Reply, Error> {
        self.send_watched(request, &|_| ControlFlow::Continue(()))
    }

    /// The same, telling `watch` of any trials that odds or advice take.
    pub fn send_watched(&mut self, request: &Request, watch: Watch<'_>) -> Result<Reply, Error> {
        // A change that takes away what a question asks of is more likely a slip than meant.
        let before = (matches!(request, Request::Set(_)) && self.has_questions())
            .then(|| self.session.copy());
        self.session
            .take(request, self.kind, self.words)
            .map_err(|error| self.words.error(error))?;
        if let Some(before) = before
            && let Err(refusal) = self.rest().asking(&self.asked)
        {
            self.session = before;
            return Err(refusal);
        }
        if let Request::Undo(_) = request {
            self.undone.push(self.session.end().round);
        }
        Ok(match request {
            Request::Odds(options) => {
                Reply { odds: Some(Box::new(self.odds(options, watch)?)), ..self.reply.clone() }
            }
            Request::Advise(asked) => {
                let advice = self.from_here().advise_watched(&self.asking(asked), watch)?;
                Reply { advise: Some(Box::new(advice)), ..self.reply.clone() }
            }
            Request::Log => {
                let Reply { events, story, rolls, .. } = self.session.reply(true, self.words);
                Reply { events, story, rolls, ..self.reply.clone() }
            }
            _ => {
                if let Request::Next(_) = request {
                    self.reply.board.clear();
                }
                self.reply = self.fresh_reply(matches!(
                    request,
                    Request::Set(_) | Request::Join(_) | Request::Next(_)
                ));
                self.reply.clone()
            }
        })
    }

    /// The whole play as JSON: the scenario as it is now, with all that has happened under `play`.
    ///
    /// It is one line.
    pub fn save(&self) -> Result<String, Error> {
        self.write(None)
    }

    /// How far it has come. It is another after any request that changes the play.
    pub fn save_point(&self) -> SavePoint {
        SavePoint { end: self.session.end(), undos: self.undone.len() }
    }

    /// What has happened since it was saved at `point`, as a further line for that file.
    ///
    /// This costs the same however long the play is. Put a line break after each line: a last one
    /// that has none was cut short, and is not read.
    pub fn save_since(&self, point: SavePoint) -> Result<String, Error> {
        let undone = self.undone.iter().skip(point.undos);
        let starts = undone.map(|round| Bookmark { round: *round, ..Bookmark::default() });
        self.write(starts.chain([point.end]).min())
    }

    fn write(&self, since: Option<Bookmark>) -> Result<String, Error> {
        let asked = if self.has_questions() { self.asked.clone() } else { Asked::default() };
        let saved = self.session.save(self.kind, &asked, since);
        saved.map_err(|error| self.words.error(<Error as serde::de::Error>::custom(error)))
    }

    /// Whether it has an `ask` or a `given` that is about the fight in hand.
    fn has_questions(&self) -> bool {
        (!self.asked.asks.is_empty() || self.asked.given.is_some())
            && self.rest().asking(&self.asked).is_ok()
    }

    /// The rest of it, as a scenario in which everybody follows his tactic. It has the questions of
    /// `ask`, but no `given`, which play may have made impossible.
    pub fn from_here(&self) -> Scenario {
        let asks = Asked { given: None, ..self.asked.clone() };
        self.rest().asking(&asks).unwrap_or_else(|_| self.rest())
    }

    fn rest(&self) -> Scenario {
        self.session.rest(self.kind, self.words)
    }

    /// In a day, the party as it is: a table of `fighters`, which another scenario can include.
    pub fn party(&self) -> Option<Value> {
        self.session.party()
    }

    /// How many requests [`Request::Undo`] could take back.
    pub fn requests(&self) -> usize {
        self.session.requests()
    }

    /// How many [`Request::Redo`] could make again.
    pub fn undone(&self) -> usize {
        self.session.undone()
    }

    /// Everybody's sheet as he would come to a further fight: wounded, but on his feet and armed.
    pub fn sheets(&self) -> Result<Vec<Value>, Error> {
        Ok(self.session.sheets(self.words)?.into_iter().map(Value::from).collect())
    }

    /// What the game master can name in it.
    pub fn improvisations(&self) -> Improvisations {
        let Terms { circumstances, damage_types, .. } = self.session.terms();
        let worded = |keys: &[&str]| {
            keys.iter().map(|key| ((*key).into(), self.words.term(key).into())).collect()
        };
        Improvisations { circumstances: worded(&circumstances), damage_types: worded(damage_types) }
    }

    /// Who is asked, and where the dice come from.
    pub fn seating(&self) -> &Seating {
        self.session.seating()
    }

    /// The words of its kind, in its language.
    pub fn words(&self) -> Words {
        self.words
    }

    fn fresh_reply(&self, is_new_scene: bool) -> Reply {
        let mut reply = Reply { kind: self.kind, ..self.session.reply(false, self.words) };
        if !self.reply.state.is_null() {
            reply.changes = changes::between(&self.reply.state, &reply.state);
        }
        let options = Options::new().lang(self.words.lang()).seed(self.seating().seed);
        if is_new_scene {
            reply.warnings = self.from_here().calc(&options).warnings;

            reply.warnings.extend(self.warnings(&reply).map(|it| Warning::of(it, self.words)));
        }
        // The rest of a play that is over takes no dice, unless a measure asks what follows it.
        if let Some(Ok(end)) = reply
            .needs
            .is_none()
            .then(|| self.from_here().roll(&options.measures(self.measures.clone())))
        {
            (reply.measures, reply.yes_no, reply.party) =
                (Some(end.measures), end.yes_no, self.party());
            reply.ending = end.ending;
        }
        reply.out_of_rounds = reply.needs.is_none() && self.is_out_of_rounds(&reply);
        reply
    }

    fn limit(&self) -> Option<u64> {
        self.session.scene().0[self.session.terms().limit].as_u64()
    }

    fn is_out_of_rounds(&self, Reply { board, round, .. }: &Reply) -> bool {
        let mut sides = board.iter().filter(|row| !row.is_out).map(|row| &row.side);
        sides.next().is_some_and(|first| sides.any(|it| it != first))
            && self.limit() == Some((*round).into())
    }

    /// A side that was not there before may well be a slip of the hand.
    fn warnings(&self, reply: &Reply) -> impl Iterator<Item = Error> + use<> {
        let (before, is_first) = (&self.reply.board, self.reply.board.is_empty());
        let is_new = |row: &&Standing| !is_first && before.iter().all(|old| old.side != row.side);
        let new_side = reply
            .board
            .iter()
            .find(is_new)
            .map(|row| json!({ "name": row.name, "side": row.side }));
        let is_restarted = is_first && self.session.is_round_restarted();
        let restarted = is_restarted.then(|| Error::new("round-restarted", Self::KEY, json!({})));
        restarted.into_iter().chain(new_side.map(|params| Error::new("new-side", "side", params)))
    }

    /// The play's own dice fall by another stream of its seed, so trials give nothing away.
    fn asking(&self, asked: &Options) -> Options {
        asked.clone().lang(self.words.lang()).seed(asked.seed.unwrap_or(self.seating().seed))
    }

    fn odds(&self, asked: &Options, watch: Watch<'_>) -> Result<Odds, Error> {
        let (rest, mut options) = (self.from_here(), self.asking(asked));
        options.budget = options.budget.or(Some(Self::BUDGET));
        if options.trials.is_none() && options.precision.is_none() {
            match rest.odds(&options) {
                Err(error) if error.is_too_much_work() => {}
                exact => return exact,
            }
            options.trials = Some(Self::TRIALS);
        }
        rest.simulate_watched(&options, watch)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("reply", &self.reply).finish_non_exhaustive()
    }
}
