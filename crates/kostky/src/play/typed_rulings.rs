//! The game master's word as a person types it: `hurt orc 3`, `fear orc 3`.

use serde_json::json;

use super::{
    Circumstance, Play, Prompt, Request, Wound,
    phrase::{Phrase, squeeze, unused},
};
use crate::error::Error;

impl Play {
    /// The `rest` of a line that began with this command. `None` if the game may have a use for it.
    pub(super) fn read_ruling(&self, command: &str, rest: &str) -> Option<Result<Request, Error>> {
        let malformed = |code| Error::new(code, "", json!({}));
        if command == "roll" {
            return Some(if rest.is_empty() {
                Err(malformed("bad-roll"))
            } else {
                Ok(Request::Roll(rest.into()))
            });
        }
        let phrase = self
            .names()
            .with(self.session.terms().damage_types, self.words)
            .with(&["for"], self.words)
            .read(rest);
        let request = phrase.and_then(|mut phrase| {
            phrase.take(&["for"]);
            let request = match command {
                "remove" => {
                    phrase.take_name().map(Request::Remove).ok_or_else(|| malformed("bad-remove"))
                }
                "hurt" => {
                    wound(&mut phrase).map(Request::Hurt).ok_or_else(|| malformed("bad-wound"))
                }
                _ => wound(&mut phrase).map(Request::Heal).ok_or_else(|| malformed("bad-wound")),
            };
            phrase.finish().and(request)
        });
        // Without its points, `heal orc` is the action of the one who is asked.
        let is_asked = matches!(self.reply.needs, Some(Prompt::Choice { .. }));
        (request.is_ok() || command != "cure" || !is_asked).then_some(request)
    }

    /// A line is one if it names a circumstance in full, and whom it is about. Where that is no
    /// choice too, it may be about the one who is asked.
    pub(super) fn read_circumstance(&self, line: &str) -> Option<Result<Request, Error>> {
        let terms = self.session.terms();
        let is_a_choice = |key: &str| terms.choices.contains(&key);
        let fillers: &[_] =
            if is_a_choice("draw") { &["none", "for"] } else { &["none", "for", "draw"] };
        let read = self
            .names()
            .with(&terms.circumstances, self.words)
            .with(fillers, self.words)
            .read(line);
        let mut phrase = match read {
            Ok(phrase) => phrase,
            // What is wrong is then a later word, and not the first.
            Err(error) => {
                let first = self
                    .words
                    .key(line.split(' ').next()?, &[&terms.circumstances, &fillers[2..]].concat());
                let is_ours =
                    terms.circumstances.iter().chain(&fillers[2..]).any(|it| *it == first);
                return (is_ours && !is_a_choice(&first)).then_some(Err(error));
            }
        };
        let (fillers, what) = (phrase.take(fillers), phrase.take_one(&terms.circumstances)?);
        self.words.spellings(what).find(|it| squeeze(line).contains(&squeeze(it)))?;
        // In `draw knife orc` it is not the orc who draws.
        let other = phrase.take_name_after(if fillers.contains(&"draw") {
            std::slice::from_ref(&what)
        } else {
            &[]
        });
        phrase.refusal = other.as_deref().map(unused);
        let up = self.reply.needs.as_ref().and_then(Prompt::who).filter(|_| !is_a_choice(what));
        let who = phrase.take_name().or(up.map(String::from))?;
        let amount = phrase.take_number().or(fillers.contains(&"none").then(|| 0.into()));
        let amount =
            phrase.finish().and_then(|()| amount.map(|it| self.words.read(&it)).transpose());
        let request = amount
            .map(|amount| Request::Circumstance(Circumstance { who, what: what.into(), amount }));
        (request.is_ok() || !is_a_choice(what)).then_some(request)
    }
}

fn wound(phrase: &mut Phrase) -> Option<Wound> {
    let (who, points, damage_type) = (phrase.take_name(), phrase.take_number(), phrase.terms.pop());
    Some(Wound {
        who: who?,
        points: points?.as_i64()?.try_into().ok()?,
        damage_type: damage_type.map(String::from),
    })
}
