//! The game master's word as a person types it: `hurt orc 3`, `fear orc 3`.

use serde_json::json;

use super::{
    Circumstance, Play, Prompt, Request, Wound,
    phrase::{Phrase, squeeze},
};
use crate::error::Error;

impl Play {
    /// The `rest` of a line that began with this command. `None` if the game may have a use for it.
    pub(super) fn read_ruling(
        &self,
        command: Option<&str>,
        rest: &str,
    ) -> Option<Result<Request, Error>> {
        let malformed = |code| Error::new(code, "", json!({}));
        if command == Some("roll") {
            return Some(if rest.is_empty() {
                Err(malformed("bad-roll"))
            } else {
                Ok(Request::Roll(rest.into()))
            });
        }
        let phrase = self.names().with(self.session.terms().damage_types, self.words).read(rest);
        let request = phrase.and_then(|mut phrase| {
            let request = match command {
                Some("remove") => {
                    phrase.take_name().map(Request::Remove).ok_or_else(|| malformed("bad-remove"))
                }
                Some("hurt") => {
                    wound(&mut phrase).map(Request::Hurt).ok_or_else(|| malformed("bad-wound"))
                }
                _ => wound(&mut phrase).map(Request::Heal).ok_or_else(|| malformed("bad-wound")),
            };
            phrase.finish().and(request)
        });
        // Without its points, `heal orc` is the action of the one who is asked.
        let is_asked = matches!(self.reply.needs, Some(Prompt::Choice { .. }));
        (request.is_ok() || command != Some("cure") || !is_asked).then_some(request)
    }

    /// A line is one if it names a circumstance in full, and whom it is about. Where that is no
    /// choice too, it may be about the one who is asked.
    pub(super) fn read_circumstance(&self, line: &str) -> Option<Request> {
        let terms = self.session.terms();
        let dictionary =
            self.names().with(&terms.circumstances, self.words).with(&["none", "draw"], self.words);
        let mut phrase = dictionary.read(line).ok()?;
        let (is_lifted, what) =
            (phrase.take_one(&["none"]).is_some(), phrase.take_one(&terms.circumstances)?);
        if !terms.choices.contains(&"draw") {
            phrase.take(&["draw"]);
        }
        self.words.spellings(what).find(|it| squeeze(line).contains(&squeeze(it)))?;
        let up = self
            .reply
            .needs
            .as_ref()
            .and_then(Prompt::who)
            .filter(|_| !terms.choices.contains(&what));
        let who = phrase.take_name().or(up.map(String::from))?;
        let amount = phrase.take_number().map(|it| self.words.read(&it)).transpose().ok()?;
        phrase.finish().ok()?;
        Some(Request::Circumstance(Circumstance {
            who,
            what: what.into(),
            amount: if is_lifted { Some(0) } else { amount },
        }))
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
