//! Turns a table's record into rolls, events and a story.

use std::borrow::Cow;

use dice_core::day::{Mark, Milestone};
use dice_core::table::{Entry, Record, Summary, Throw};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    data::to_json,
    report::{Amendment, Die, Event, Line, Modifier, Needs, Roll, Rolled},
    wording::{Words, capitalised},
};

/// The parameters of an event that point to a character.
const CHARACTERS: [&str; 2] = ["who", "target"];

impl Words {
    /// One of a game's events, as data and in words.
    ///
    /// It serialises as `{key, params}`, or as serde does an enum by default: a bare key, or a
    /// table of one key. Contents without names are its `value`. A number in its `who` or its `target` is a place in `names`.
    ///
    /// Where it is the purpose of a roll, the roll is worded by its `purpose` or else by its key,
    /// and its `modifiers` are an [`Itemised`](dice_core::Itemised).
    pub fn event(self, event: &impl Serialize, names: &[String]) -> Event {
        Teller::new(self, names).event(to_json(event)).1
    }

    /// All that happened at a table, as a game master would read it out. [`Words`] has an example.
    pub fn story<E: Serialize>(self, record: &Record<E>, names: &[String]) -> Vec<Line> {
        let mut teller = Teller::new(self, names);
        teller.tell(record, to_json);
        teller.finish().story
    }
}

/// Puts together the faces, rolls, events and story of a [`Rolled`].
#[derive(Debug)]
pub struct Teller<'a> {
    pub(crate) words: Words,
    names: Cow<'a, [String]>,
    /// Those that were played before its records begin.
    pub(crate) rounds_before: u32,
    report: Rolled,
}

impl<'a> Teller<'a> {
    /// A teller for a scene with characters of these names.
    pub fn new(words: Words, names: &'a [String]) -> Self {
        Self { words, names: names.into(), rounds_before: 0, report: Rolled::default() }
    }

    /// Tells a record, whose events `data` turns into what [`Words::event`] takes.
    pub fn tell<E>(&mut self, record: &Record<E>, data: fn(&E) -> Value) {
        let (usual, entries) = (self.names.clone(), Vec::from_iter(record.entries()));
        let events = Vec::from_iter(entries.iter().map(|entry| match entry {
            Entry::Event(event) => data(event),
            // It ends a cast, as an encounter's end does.
            Entry::NextScene(names) => {
                json!({ "day": { "mark": Mark::Passed, "encounter": "", "names": names } })
            }
            _ => Value::Null,
        }));
        let milestones = Vec::from_iter(
            events.iter().enumerate().filter_map(|(at, it)| Some((at, milestone(it)?))),
        );
        for (at, (entry, told)) in entries.into_iter().zip(events).enumerate() {
            let next = milestones.partition_point(|it| it.0 < at);
            if let Some(names) = cast(&milestones[..next], &milestones[next..], &usual)
                .filter(|_| at == 0 || next > 0 && milestones[next - 1].0 + 1 == at)
            {
                self.names = names.to_vec().into();
            }
            let (depth, event) = match entry {
                Entry::Round(number) => (0, self.round(number.saturating_add(self.rounds_before))),
                Entry::Amended(note) => (1, self.amendment(note)),
                Entry::Event(_) => self.event(told),
                Entry::NextScene(_) => (0, self.own_event("next-scene", json!({}))),
                Entry::Aside(throw) => {
                    self.aside(throw);
                    continue;
                }
                Entry::Throw(throw) => {
                    self.throw(throw, data);
                    continue;
                }
                _ => continue,
            };
            // An encounter is a heading, and counts its own rounds.
            let begins = milestones
                .get(next)
                .is_some_and(|(place, it)| *place == at && it.mark == Mark::Begins);
            self.rounds_before *= u32::from(!begins);
            self.line(if begins { 0 } else { depth }, event.text.clone());
            self.report.events.push(event);
        }
    }

    /// Tells a roll that is in no record, by its label, its dice and its total.
    pub fn tell_roll(&mut self, roll: Roll) {
        let text = format!("{}: {} = {}", roll.label, faces(&roll.dice), roll.total);
        self.add_roll(roll, 2, text);
    }

    /// Says which dice are to be thrown next.
    pub fn ask(&mut self, count: u32, sides: u32, purpose: Option<Value>) {
        let Roll { who, purpose, label, .. } = self.announce(purpose);
        let params = json!({ "count": count, "sides": sides, "label": label });
        self.line(1, self.words.say("story", "needs", &params));
        self.report.needs = Some(Needs { count, sides, purpose, who, label });
    }

    /// All that has been told.
    pub fn finish(self) -> Rolled {
        self.report
    }

    fn line(&mut self, depth: u8, text: String) {
        self.report.story.push(Line { depth, text });
    }

    fn own_event(&self, key: &str, params: Value) -> Event {
        Event { key: key.into(), text: self.words.say("story", key, &params), params }
    }

    fn round(&self, number: u32) -> Event {
        self.own_event("round", json!({ "number": number }))
    }

    fn amendment(&self, note: &str) -> Event {
        let Ok(word) = serde_json::from_str::<Amendment>(note) else {
            return self.own_event("amended", json!({ "note": note }));
        };
        let (text, mut params) = (word.text(self.words), to_json(&word));
        params["note"] = text.as_str().into();
        Event { key: "amended".into(), params, text }
    }

    fn aside<E>(&mut self, Throw { summary, dice, .. }: &Throw<E>) {
        let Some(Summary { formula, total }) = summary.clone() else { return };
        let dice = Vec::from_iter(dice.iter().map(Die::from));
        let params = json!({ "formula": formula, "total": total, "dice": faces(&dice) });
        let event = self.own_event("aside", params);
        let (purpose, label) = ("aside".into(), formula.clone());
        self.add_roll(
            Roll { purpose, label, formula, total, dice, ..Roll::default() },
            1,
            event.text.clone(),
        );
        self.report.events.push(event);
    }

    /// An event's key and its parameters, with names in place of characters' numbers.
    pub(crate) fn open(&self, event: Value) -> (String, Value) {
        let (key, mut params) = match (event["key"].as_str().map(String::from), event) {
            (Some(key), mut tagged) => (key, tagged["params"].take()),
            (None, Value::String(key)) => (key, Value::Null),
            (None, Value::Object(table)) if table.len() == 1 => {
                table.into_iter().next().unwrap_or_default()
            }
            (None, other) => (String::new(), other),
        };
        if !params.is_object() && !params.is_null() {
            params = json!({ "value": params });
        }
        for field in CHARACTERS {
            let place = params[field].as_u64().and_then(|at| usize::try_from(at).ok());
            if let Some(name) = place.and_then(|at| self.names.get(at)) {
                params[field] = name.as_str().into();
            }
        }
        (key, params)
    }

    /// An event, and its depth in a story.
    fn event(&self, event: Value) -> (u8, Event) {
        let (key, params) = self.open(event);
        let mut told = Cow::Borrowed(&params);
        if params["who"].is_string() && params["who"] == params["target"] {
            told.to_mut()["oneself"] = true.into();
        }
        let (depth, text) = self.say(["deed", "event"], &key, &told);
        let text = capitalised(&text);
        let key = format!("{}.{key}", self.words.wording.game());
        (depth, Event { key, params, text })
    }

    /// The words for `key`, and their depth: they stand on their own if the first section has
    /// them, and are a detail of the deed before if the second does.
    fn say(&self, [own, detail]: [&str; 2], key: &str, params: &Value) -> (u8, String) {
        match self.words.try_say(own, key, params) {
            Some(text) => (1, text),
            None => (2, self.words.say(detail, key, params)),
        }
    }

    /// A roll with all but its dice.
    pub(crate) fn announce(&self, purpose: Option<Value>) -> Roll {
        self.begin_roll(purpose).1
    }

    /// The same with its depth, and with its purpose's parameters and `what` it is for.
    fn begin_roll(&self, purpose: Option<Value>) -> (u8, Roll, Value) {
        let (key, mut params) = self.open(purpose.unwrap_or_default());
        let purpose =
            params["purpose"].as_str().unwrap_or(if key.is_empty() { "dice" } else { &key });
        let modifiers = params["modifiers"].as_array().into_iter().flatten().map(|item| {
            let source = item["source"].as_str().unwrap_or_default();
            let amount = item["amount"].as_i64().unwrap_or_default();
            let label = item["name"].as_str().unwrap_or_else(|| self.words.term(source));
            Modifier { source: source.into(), label: label.into(), amount }
        });
        let who = params["who"].as_str();
        let (depth, what) = self.say(["own-roll", "purpose"], purpose, &params);
        let roll = Roll {
            label: who
                .map(|who| format!("{}, {what}", self.words.name(who)))
                .unwrap_or(what.clone()),
            who: who.map(String::from),
            purpose: purpose.into(),
            modifiers: modifiers.collect(),
            ..Roll::default()
        };
        params["what"] = what.into();
        (depth, roll, params)
    }

    fn throw<E>(&mut self, throw: &Throw<E>, data: fn(&E) -> Value) {
        let (depth, mut roll, mut params) = self.begin_roll(throw.purpose.as_ref().map(data));
        roll.dice = throw.dice.iter().map(Die::from).collect();
        if let Some(summary @ Summary { formula, total }) = &throw.summary {
            (roll.formula, roll.total) = (formula.clone(), *total);
            roll.counts = summary.counts();
        }
        let bonus: i64 = roll.modifiers.iter().map(|term| term.amount).sum();
        params["total"] = (roll.total + if roll.counts { 0 } else { bonus }).into();
        params["terms"] = params["modifiers"].as_array().cloned().unwrap_or_default().into();
        params["formula"] = roll.formula.as_str().into();
        params["dice"] = match roll.dice[..] {
            [] if roll.formula.starts_with("0d") => self.words.say("story", "no-dice", &params),
            [] => self.words.say("story", "given", &params),
            _ => faces(&roll.dice),
        }
        .into();
        let usual = match (roll.counts, roll.dice.first()) {
            (true, Some(die)) if die.failure => "failed-pool",
            (true, _) => "pool",
            // A roll without a summary has no total to show.
            _ if throw.summary.is_none() => "die",
            _ if roll.dice.len() == 1 && roll.modifiers.is_empty() => "die",
            _ => "sum",
        };
        let own = self.words.try_say("roll", &roll.purpose, &params);
        let text = match own.filter(|_| usual != "failed-pool") {
            Some(own) => capitalised(&own),
            None => self.words.sentence("story", usual, &params),
        };
        self.add_roll(roll, depth, text);
    }

    fn add_roll(&mut self, roll: Roll, depth: u8, text: String) {
        self.line(depth, text);
        self.report.faces.extend(roll.dice.iter().map(|die| die.face));
        self.report.rolls.push(roll);
    }
}

/// An event of a day, in either of the forms that [`Words::event`] takes.
fn milestone(event: &Value) -> Option<Milestone> {
    Milestone::deserialize(if event["key"] == "day" {
        &event["params"]
    } else {
        event.get("day")?
    })
    .ok()
}

/// In a day, those whom events point to between the milestones `before` and `after`.
///
/// The end of an encounter knows of all who have joined it, and so do the `usual` names in a play.
fn cast<'a>(
    before: &'a [(usize, Milestone)],
    after: &'a [(usize, Milestone)],
    usual: &'a [String],
) -> Option<&'a [String]> {
    let is_an_end = |it: &&Milestone| matches!(it.mark, Mark::Passed | Mark::Failed);
    let end = after.iter().map(|it| &it.1).find(is_an_end);
    let begun = before.last().map(|(_, it)| {
        if is_an_end(&it) || usual.starts_with(&it.names) { usual } else { &it.names }
    });
    end.map(|it| &*it.names).or(begun)
}

/// `[10]! [8] 3 (1) → [9]`: successes in brackets, dice that do not count in parentheses, `!` for
/// one that adds a die, and an arrow before each further wave.
fn faces(dice: &[Die]) -> String {
    let face = |die: &Die| {
        let (open, close) = match (die.rerolled || die.discarded, die.success) {
            (true, _) => ("(", ")"),
            (false, true) => ("[", "]"),
            (false, false) => (if die.merged { "+" } else { "" }, ""),
        };
        let worth = die.value.filter(|_| !die.merged).map(|value| format!("={value}"));
        let adds = if die.exploded { "!" } else { "" };
        format!("{open}{}{}{close}{adds}", die.face, worth.unwrap_or_default())
    };
    let waves = dice.chunk_by(|a, b| a.wave == b.wave);
    Vec::from_iter(waves.map(|wave| Vec::from_iter(wave.iter().map(face)).join(" "))).join(" → ")
}
