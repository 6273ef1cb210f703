//! Turns a table's record into rolls, events and a story.

use dice_core::{Entry, Face, Record, RollError, Summary};

use crate::{
    Data, Die, Error, Event, Line, Modifier, Needs, Roll, Rolled,
    data::{Tape, params},
    engine::Outline,
    short::join,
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
        data: fn(&E) -> Tape,
        outline: &Outline,
        measure: &dyn Fn(usize) -> i64,
        state: Option<Tape>,
    ) -> Rolled {
        self.tell(record, data);
        self.report.measures.reserve(outline.measures.len());
        for (at, (name, _)) in outline.measures.iter().enumerate() {
            self.report.measures.insert(name.clone(), measure(at));
        }
        self.report.state = state.map(|state| Data::new(state.without_nulls()));
        self.report
    }

    /// The report so far, if it is only dice that are lacking and the caller has asked for that.
    pub(crate) fn tell_stopped<E>(
        mut self,
        stopped: RollError<E>,
        partial: bool,
        data: fn(&E) -> Tape,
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

    fn tell<E>(&mut self, record: &Record<E>, data: fn(&E) -> Tape) {
        let Rolled { story, faces, .. } = &mut self.report;
        story.reserve_exact(record.entries().len());
        faces.reserve_exact(4 * record.entries().len());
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

    pub(crate) fn ask(&mut self, count: u32, sides: u32, purpose: Option<Tape>) {
        let (_, Roll { who, purpose, label, .. }) = self.announce(purpose);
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
        self.report.events.push(Event { key: "round".into(), params: Data::new(params), text });
    }

    /// Gives an event's key and leaves its parameters, with names in place of characters' numbers.
    fn open(&self, event: &mut Tape) -> &'static str {
        let key = event.get("key").as_name();
        event.keep_field("params");
        for field in CHARACTERS {
            let place = event.get(field).as_whole();
            if let Some(name) = place.and_then(|at| self.names.get(at as usize)) {
                event.set(field, name);
            }
        }
        key.unwrap_or_default()
    }

    fn event(&mut self, mut params: Tape) {
        let key = self.open(&mut params);
        let (depth, text) = self.say(["deed", "event"], key, &params);
        self.line(depth, text.clone());
        self.report.events.push(Event {
            key: join(&[self.words.game(), ".", key]),
            params: Data::new(params),
            text,
        });
    }

    /// The words for `key`, and their depth: they stand on their own if the first section has
    /// them, and are a detail of the deed before if the second does.
    fn say(&self, [own, detail]: [&str; 2], key: &str, params: &Tape) -> (u8, String) {
        match self.words.try_say(own, key, params) {
            Some(text) => (1, text),
            None => (2, self.words.say(detail, key, params)),
        }
    }

    /// A roll with all but its dice, and its depth.
    fn announce(&self, purpose: Option<Tape>) -> (u8, Roll) {
        let mut params = purpose.unwrap_or_default();
        self.open(&mut params);
        let purpose = params.get("purpose").as_str().unwrap_or("dice");
        let modifiers = params.get("modifiers").entries().map(|item| {
            let source = item.get("source").as_name().unwrap_or_default();
            let amount = item.get("amount").as_whole().unwrap_or_default();
            Modifier { source, label: self.words.term(source), amount }
        });
        let who = params.get("who").as_str();
        let (depth, what) = self.say(["own-roll", "purpose"], purpose, &params);
        let roll = Roll {
            label: who.map(|who| join(&[self.words.name(who), ", ", &what])).unwrap_or(what),
            who: who.map(String::from),
            purpose: purpose.into(),
            modifiers: modifiers.collect(),
            ..Roll::default()
        };
        (depth, roll)
    }

    fn throw(&mut self, purpose: Option<Tape>, summary: &Option<Summary>, dice: &[Face]) {
        let (depth, mut roll) = self.announce(purpose);
        roll.dice =
            dice.iter().map(|die| Die::new(die.sides, die.face, die.wave, die.marks)).collect();
        if let Some(Summary { formula, total }) = summary {
            (roll.formula, roll.total) = (formula.clone(), *total);
            roll.counts = formula.as_bytes().windows(2).any(|pair| pair == b"cs");
        }
        let bonus: i64 = roll.modifiers.iter().map(|term| term.amount).sum();
        let params = params! {
            "label": roll.label,
            "terms": roll.modifiers,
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
        self.add_roll(roll, depth, text);
    }

    pub(crate) fn add_roll(&mut self, roll: Roll, depth: u8, text: String) {
        self.line(depth, text);
        self.report.faces.extend(roll.dice.iter().map(|die| die.face));
        self.report.rolls.push(roll);
    }
}

/// `[10]! [8] 3 (1) → [9]`: successes in brackets, dice that do not count in parentheses, `!` for
/// one that adds a die, and an arrow before each further wave.
pub(crate) fn faces(dice: &[Die]) -> String {
    let (mut text, mut digits) = (String::with_capacity(4 * dice.len()), itoa::Buffer::new());
    let mark = |text: &mut String, sign: Option<char>| {
        if let Some(sign) = sign {
            text.push(sign);
        }
    };
    for (at, die) in dice.iter().enumerate() {
        if at > 0 {
            text.push_str(if dice[at - 1].wave == die.wave { " " } else { " → " });
        }
        let (open, close) = match (die.rerolled || die.discarded, die.success) {
            (true, _) => (Some('('), Some(')')),
            (false, true) => (Some('['), Some(']')),
            (false, false) => (die.merged.then_some('+'), None),
        };
        mark(&mut text, open);
        text.push_str(digits.format(i64::from(die.face)));
        if let Some(value) = die.value.filter(|_| !die.merged) {
            text.push('=');
            text.push_str(digits.format(value));
        }
        mark(&mut text, close);
        mark(&mut text, die.exploded.then_some('!'));
    }
    text
}
