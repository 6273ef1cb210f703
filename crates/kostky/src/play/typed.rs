//! From a line that a person has typed to a request.

use dice_core::PlayError;
use serde_json::{Map, Value, json};

use super::{
    Offered, Play, Prompt, Request,
    phrase::{Dictionary, Meaning, squeeze},
};
use crate::{error::Error, input::Document};

const COMMANDS: [&str; 5] = ["undo", "set", "join", "odds", "log"];
/// Far more than anybody types, and little enough to look up word by word.
const MOST_CHARACTERS: usize = 2000;

impl Play {
    /// The request that a person means by a line, in either language.
    ///
    /// | Typed | Means |
    /// |---|---|
    /// | nothing | the tactic's choice, or the machine's dice |
    /// | `2` | the second option |
    /// | `shoot orc`, `střelba orc`, `shoot g2 3 modifier=-1` | a choice; a word may be cut short |
    /// | `8 0 3`, `803` | faces, with 0 for the 10 of a d10 |
    /// | `=2` | successes |
    /// | `set orc hp=3`, `join wolf side=raiders`, `undo 2`, `odds`, `log` | the other requests |
    pub fn understand(&self, line: &str) -> Result<Request, Error> {
        self.read_line(line.trim()).map_err(|error| self.words.error(error))
    }

    /// The words and names that [`understand`](Self::understand) knows, for completing a line.
    pub fn vocabulary(&self) -> Vec<String> {
        let keys = COMMANDS.iter().chain(self.session.vocabulary().iter().copied().flatten());
        let terms = keys.map(|key| self.words.term(key).to_lowercase());
        self.session.names().iter().cloned().chain(terms).collect()
    }

    fn read_line(&self, line: &str) -> Result<Request, Error> {
        Error::check_range("length", line.chars().count() as f64, 0.0..=MOST_CHARACTERS as f64)?;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_typed =
            |key: &&str| self.words.spellings(key).any(|it| squeeze(it) == squeeze(first));
        let rest = rest.trim();
        match (COMMANDS.into_iter().find(is_typed), self.reply.needs.as_ref()) {
            (Some("undo"), _) if rest.is_empty() => Ok(Request::Undo(1)),
            (Some("undo"), _) => self.words.read(&rest.into()).map(Request::Undo),
            (Some("set"), _) => self.read_set(rest),
            (Some("join"), _) => self.read_join(rest),
            (Some("odds"), _) => {
                let (_, options) = settings(rest)?;
                self.words.read(&options.into()).map(Request::Odds)
            }
            (Some(_), _) => Ok(Request::Log),
            (None, None) => Err(self.words.error(PlayError::Over)),
            (None, Some(&Prompt::Dice { count, sides, counts, .. })) => {
                read_dice(line, count, sides).ok_or_else(|| {
                    Error::new("bad-dice", "", json!({ "count": count, "counts": counts }))
                })
            }
            (None, Some(_)) if line.starts_with('=') => {
                Err(self.words.error(PlayError::NeedsChoice))
            }
            (None, Some(prompt)) => self.read_choice(line, prompt.options()),
        }
    }

    fn read_choice(&self, line: &str, options: &[Offered]) -> Result<Request, Error> {
        if let Ok(number) = if line.is_empty() { Ok(1) } else { line.parse::<u32>() } {
            Error::check_range("", f64::from(number), 1.0..=options.len() as f64)?;
            return Ok(Request::Option(number as usize - 1));
        }
        if let Some(place) = options.iter().position(|it| squeeze(&it.label) == squeeze(line)) {
            return Ok(Request::Option(place));
        }
        let (text, settings) = settings(line)?;
        let mut dictionary = self.names();
        for key in self.session.vocabulary().iter().copied().flatten() {
            dictionary.0.extend(self.words.spellings(key).map(|it| (it, Meaning::Term(key))));
        }
        let mut phrase = dictionary.read(&text)?;
        let mut fields = self.session.understand(&mut phrase, options);
        fields.extend(settings);
        match phrase.left_over() {
            Some(word) => Err(Error::new("unused-word", "", json!({ "value": word }))),
            None => Ok(Request::Choose(fields)),
        }
    }

    fn names(&self) -> Dictionary<'_> {
        Dictionary(self.session.names().iter().map(|it| (it.as_str(), Meaning::Name(it))).collect())
    }

    /// `orc hp=3`, `orc goblin 1 hp=3`, `max_rounds=99`, or a whole path.
    fn read_set(&self, text: &str) -> Result<Request, Error> {
        let ((named, settings), (scene, list)) = (settings(text)?, self.session.scene());
        let malformed = || Error::new("bad-set", "", json!({}));
        let phrase = self
            .names()
            .read(&named)
            .map_err(|e| if settings.is_empty() { malformed() } else { e })?;
        if settings.is_empty() || !phrase.numbers.is_empty() {
            return Err(malformed());
        }
        let mut paths = Map::new();
        for (field, value) in settings {
            let is_his = field
                .split_once('.')
                .is_some_and(|(it, _)| self.session.names().contains(&it.into()));
            if phrase.names.is_empty() {
                let path =
                    if is_his { format!("{list}.{field}") } else { self.field(&field, &scene) };
                paths.insert(path, value.clone());
            }
            for name in &phrase.names {
                // A name that has a dot in it, or is a number, cannot stand in a path.
                let place =
                    self.session.names().iter().position(|it| it == name).unwrap_or_default();
                let is_plain = !name.contains(['.', '*']) && name.parse::<usize>().is_err();
                let step = if is_plain { name.clone() } else { place.to_string() };
                paths.insert(
                    format!("{list}.{step}.{}", self.field(&field, &scene[list][place])),
                    value.clone(),
                );
            }
        }
        Ok(Request::Set(paths))
    }

    /// `wolf side=raiders hp=6`.
    fn read_join(&self, text: &str) -> Result<Request, Error> {
        let ((name, settings), (scene, list)) = (settings(text)?, self.session.scene());
        let mut sheet = Document::from(json!({ "name": name }));
        for (field, value) in settings {
            sheet.set(&self.field(&field, &scene[list][0]), value)?;
        }
        Ok(Request::Join(sheet.value().as_object().cloned().unwrap_or_default()))
    }

    /// A path into `table`, with each field that is named in words as its key.
    fn field(&self, path: &str, mut table: &Value) -> String {
        let steps = path.split('.').map(|step| {
            let keys = Vec::from_iter(
                table.as_object().into_iter().flat_map(Map::keys).map(String::as_str),
            );
            let key = Some(self.words.key(step, &keys)).filter(|key| keys.contains(&key.as_str()));
            let key = key.unwrap_or_else(|| step.into());
            table = &table[&key];
            key
        });
        Vec::from_iter(steps).join(".")
    }
}

/// The words before the first `field=value`, and those fields. A value goes on to the next field.
fn settings(text: &str) -> Result<(String, Map<String, Value>), Error> {
    let (mut parts, mut fields) = (text.split('=').map(str::trim).peekable(), Map::new());
    let (mut head, mut field) = (String::new(), None::<&str>);
    while let Some(part) = parts.next() {
        let (own, next) = match parts.peek() {
            Some(_) => part.rsplit_once(char::is_whitespace).unwrap_or(("", part)),
            None => (part, ""),
        };
        match field.replace(next) {
            Some(field) => {
                let value = Document::typed(field, own.trim().trim_end_matches(','))?;
                fields.insert(field.into(), value);
            }
            None => head = own.trim().into(),
        }
    }
    Ok((head, fields))
}

fn read_dice(line: &str, count: u32, sides: u32) -> Option<Request> {
    if line.is_empty() {
        return Some(Request::Throw);
    }
    if let Some(successes) = line.strip_prefix('=') {
        return successes.trim().parse().ok().map(Request::Successes);
    }
    // `10` is never taken for a 1 and a 10.
    let is_run = sides <= 10 && line != "10" && line.chars().all(|c| c.is_ascii_digit());
    let faces: Vec<u32> = match is_run && line.len() == count as usize {
        true => line.chars().filter_map(|digit| digit.to_digit(10)).collect(),
        false => {
            let each = line.split([' ', '\t', ',', ';']).filter(|face| !face.is_empty());
            each.map(|face| face.parse().ok()).collect::<Option<_>>()?
        }
    };
    let as_it_counts = |face| if face == 0 && sides == 10 { 10 } else { face };
    (faces.len() >= count as usize)
        .then(|| Request::Faces(faces.into_iter().map(as_it_counts).collect()))
}
