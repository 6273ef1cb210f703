//! Turns a table's record into rolls, events and a story.

use std::fmt::Write;

use dice_core::{Entry, Face, Record, RollError, Summary};
use serde_json::Value;

use crate::params::params;
use crate::{
    Die, Error, Event, Line, Modifier, Needs, Roll, Rolled, engine::Outline, report::without_nulls,
    wording::Words,
};

/// The parameters of an event that point to a character.
const CHARACTERS: [&str; 2] = ["who", "target"];

pub(crate) struct Teller<'a> {
    words: Words,
    names: &'a [String],
    report: Rolled,
}

impl<'a> Teller<'a> {
    pub(crate) fn new(words: Words, names: &'a [String]) -> Self {
        Self { words, names, report: Rolled::default() }
    }

    pub(crate) fn finish(self) -> Rolled {
        self.report
    }

    /// The report of a play that came to its end, with its measures by their place in the outline.
    pub(crate) fn tell_ended<E>(
        mut self,
        record: &Record<E>,
        data: fn(&E) -> Value,
        outline: &Outline,
        measure: &dyn Fn(usize) -> i64,
        state: Option<Value>,
    ) -> Rolled {
        self.tell(record, data);
        for (at, (name, _)) in outline.measures.iter().enumerate() {
            self.report.measures.insert(name.clone(), measure(at));
        }
        self.report.state = state.map(without_nulls);
        self.report
    }

    /// The report so far, if it is only dice that are lacking and the caller has asked for that.
    pub(crate) fn tell_stopped<E>(
        mut self,
        stopped: RollError<E>,
        partial: bool,
        data: fn(&E) -> Value,
    ) -> Result<Rolled, Error> {
        match stopped {
            RollError::Needs(needs) if partial => {
                self.tell(&needs.record, data);
                self.ask(needs.count, needs.sides, needs.purpose.as_ref().map(data));
                Ok(self.report)
            }
            error => Err(error.into()),
        }
    }

    fn tell<E>(&mut self, record: &Record<E>, data: fn(&E) -> Value) {
        for entry in record.entries() {
            match entry {
                Entry::Round(number) => self.round(*number),
                Entry::Event(event) => self.event(data(event)),
                Entry::Throw(throw) => {
                    self.throw(throw.purpose.as_ref().map(data), &throw.summary, &throw.dice);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn ask(&mut self, count: u32, sides: u32, purpose: Option<Value>) {
        let Roll { who, purpose, label, .. } = self.announce(purpose);
        let params = params! { "count": count, "sides": sides, "label": label };
        self.line(1, self.words.say("story", "needs", &params));
        self.report.needs = Some(Needs { count, sides, purpose, who, label });
    }

    fn line(&mut self, depth: u8, text: String) {
        self.report.story.push(Line { depth, text });
    }

    fn round(&mut self, number: u32) {
        let params = params! { "number": number };
        let text = self.words.say("story", "round", &params);
        self.line(0, text.clone());
        self.report.events.push(Event { key: "round".into(), params, text });
    }

    /// Splits an event into its key and its parameters, with names in place of characters' numbers.
    fn open(&self, mut event: Value) -> (String, Value) {
        let mut params = event["params"].take();
        for field in CHARACTERS {
            if let Some(name) = params[field].as_u64().and_then(|at| self.names.get(at as usize)) {
                params[field] = name.as_str().into();
            }
        }
        (event["key"].as_str().unwrap_or_default().into(), params)
    }

    fn event(&mut self, event: Value) {
        let (key, params) = self.open(event);
        let is_deed = self.words.has("deed", &key);
        let text = self.words.say(if is_deed { "deed" } else { "event" }, &key, &params);
        self.line(if is_deed { 1 } else { 2 }, text.clone());
        self.report.events.push(Event {
            key: [self.words.game(), ".", &key].concat(),
            params,
            text,
        });
    }

    /// Most rolls are details of the deed before them, but some stand on their own.
    fn section_of(&self, purpose: &str) -> &'static str {
        if self.words.has("own-roll", purpose) { "own-roll" } else { "purpose" }
    }

    /// A roll with all but its dice.
    fn announce(&self, purpose: Option<Value>) -> Roll {
        let (_, params) = self.open(purpose.unwrap_or_default());
        let purpose = params["purpose"].as_str().unwrap_or("dice");
        let modifiers = params["modifiers"].as_array().into_iter().flatten().map(|item| {
            let source = item["source"].as_str().unwrap_or_default();
            let amount = item["amount"].as_i64().unwrap_or_default();
            Modifier { source: source.into(), label: self.words.term(source).into(), amount }
        });
        let who = params["who"].as_str();
        let what = self.words.say(self.section_of(purpose), purpose, &params);
        Roll {
            label: who.map(|who| [self.words.name(who), ", ", &what].concat()).unwrap_or(what),
            who: who.map(String::from),
            purpose: purpose.into(),
            modifiers: modifiers.collect(),
            ..Roll::default()
        }
    }

    fn throw(&mut self, purpose: Option<Value>, summary: &Option<Summary>, dice: &[Face]) {
        let mut roll = self.announce(purpose);
        roll.dice =
            dice.iter().map(|die| Die::new(die.sides, die.face, die.wave, die.marks)).collect();
        if let Some(Summary { formula, total }) = summary {
            (roll.formula, roll.total) = (formula.clone(), *total);
            roll.counts = formula.contains("cs");
        }
        let terms = roll.modifiers.iter().map(|term| format!("{} {}", term.label, term.amount));
        let bonus: i64 = roll.modifiers.iter().map(|term| term.amount).sum();
        let params = params! {
            "label": roll.label,
            "terms": terms.collect::<Vec<_>>(),
            "dice": faces(&roll.dice),
            "total": roll.total + if roll.counts { 0 } else { bonus },
        };
        let template = match (roll.counts, roll.dice.first()) {
            (true, Some(die)) if die.failure => "dramatic-failure",
            (true, _) => "pool",
            (false, _) if roll.dice.len() == 1 && roll.modifiers.is_empty() => "die",
            (false, _) => "sum",
        };
        let text = self.words.say("story", template, &params);
        self.add_roll(roll, text);
    }

    pub(crate) fn add_roll(&mut self, roll: Roll, text: String) {
        self.line(if self.section_of(&roll.purpose) == "own-roll" { 1 } else { 2 }, text);
        self.report.faces.extend(roll.dice.iter().map(|die| die.face));
        self.report.rolls.push(roll);
    }
}

/// `[10]! [8] 3 (1) → [9]`: successes in brackets, dice that do not count in parentheses, `!` for
/// one that adds a die, and an arrow before each further wave.
pub(crate) fn faces(dice: &[Die]) -> String {
    let mut text = String::new();
    for (at, die) in dice.iter().enumerate() {
        let gap = match at.checked_sub(1) {
            None => "",
            Some(before) if dice[before].wave == die.wave => " ",
            Some(_) => " → ",
        };
        let (open, close) = match (die.rerolled || die.discarded, die.success) {
            (true, _) => ("(", ")"),
            (false, true) => ("[", "]"),
            (false, false) => (if die.merged { "+" } else { "" }, ""),
        };
        let worth =
            die.value.filter(|_| !die.merged).map_or(String::new(), |value| format!("={value}"));
        let more = if die.exploded { "!" } else { "" };
        let _ = write!(text, "{gap}{open}{}{worth}{close}{more}", die.face);
    }
    text
}
