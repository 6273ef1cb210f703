//! From a line that a person has typed to a request.

use dice_core::play::PlayError;
use serde_json::{Map, json};

use super::{
    Phrase, Play, Prompt, Request,
    phrase::{Dictionary, Meaning, squeeze, unused},
    typed_fields::settings,
};
use crate::{
    error::Error,
    options::{Against, Options},
    report::Offered,
};

const COMMANDS: [&str; 13] = [
    "undo", "redo", "set", "join", "hurt", "cure", "remove", "roll", "next", "continue", "odds",
    "advise", "log",
];
/// Those of them that are the game master's word, unless the game has a use for the line.
const RULINGS: [&str; 4] = ["hurt", "cure", "remove", "roll"];
/// The rounds that `continue` adds.
const MORE_ROUNDS: u16 = 20;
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
    /// | `hurt orc 3 fire`, `heal orc 3`, `fear orc 3`, `no cover Kara`, `remove orc` | the game master's word |
    /// | `set orc hp=3`, `join wolf side=raiders`, `join goblin`, `roll 2d6+1` | the same |
    /// | `continue` | 20 more rounds |
    /// | `next FILE` | a [`Request::Next`] that holds the file's name, for the caller to read |
    /// | `undo 2`, `redo`, `odds`, `advise`, `log` | the other requests |
    pub fn understand(&self, line: &str) -> Result<Request, Error> {
        self.read_line(line.trim()).map_err(|error| self.words.error(error))
    }

    /// The words and names that [`understand`](Self::understand) knows, for completing a line.
    pub fn vocabulary(&self) -> Vec<String> {
        let terms = self.session.terms();
        let keys = COMMANDS.iter().chain(&terms.choices).chain(&terms.circumstances);
        let terms = keys.map(|key| self.words.term(key).to_lowercase());
        self.session.names().iter().cloned().chain(terms).chain(self.session.things()).collect()
    }

    fn read_line(&self, line: &str) -> Result<Request, Error> {
        Error::check_range("length", line.chars().count() as f64, 0.0..=MOST_CHARACTERS as f64)?;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_typed =
            |key: &&str| self.words.spellings(key).any(|it| squeeze(it) == squeeze(first));
        let (rest, command) = (rest.trim(), COMMANDS.into_iter().find(is_typed));
        // A game may have a word of the game master's among its own choices.
        let is_a_ruling = command.is_none_or(|it| RULINGS.contains(&it));
        if is_a_ruling && self.option_labelled(line).is_none() {
            let ruling = match command {
                Some(command) => self.read_ruling(command, rest),
                None => self.read_circumstance(line),
            };
            if let Some(ruling) = ruling {
                return ruling;
            }
        }
        match (command.filter(|_| !is_a_ruling), self.reply.needs.as_ref()) {
            (Some("redo"), _) if rest.is_empty() => Ok(Request::Redo(1)),
            (Some("redo"), _) => self.words.read(&rest.into()).map(Request::Redo),
            (Some("next"), _) if rest.is_empty() => Err(Error::new("bad-next", "", json!({}))),
            (Some("next"), _) => Ok(Request::Next(rest.trim_matches(['"', '\'']).into())),
            (Some("continue"), _) => {
                let more: u16 =
                    if rest.is_empty() { MORE_ROUNDS } else { self.words.read(&rest.into())? };
                let limit = (self.limit().unwrap_or(0) + u64::from(more)).min(1000);
                Ok(Request::Set(Map::from_iter([(
                    self.session.terms().limit.into(),
                    limit.into(),
                )])))
            }
            (Some("undo"), _) if rest.is_empty() => Ok(Request::Undo(1)),
            (Some("undo"), _) => self.words.read(&rest.into()).map(Request::Undo),
            (Some("set"), _) => self.read_set(rest),
            (Some("join"), _) => self.read_join(rest),
            (Some("odds"), _) => self.read_options(rest).map(Request::Odds),
            (Some("advise"), _) => self.read_options(rest).map(Request::Advise),
            (Some("log"), _) if rest.is_empty() => Ok(Request::Log),
            (Some(_), _) => Err(unused(rest)),
            (None, None) => match self.read_choice(line, &[]) {
                Err(error) if error.code() != "ambiguous-word" => {
                    Err(self.words.error(PlayError::Over))
                }
                volunteered => volunteered,
            },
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

    fn option_labelled(&self, line: &str) -> Option<usize> {
        let options = self.reply.needs.as_ref().map_or(&[][..], Prompt::options);
        options.iter().position(|it| squeeze(&it.label) == squeeze(line))
    }

    /// `best` alone stands for `against=best`, and a list needs no brackets.
    fn read_options(&self, text: &str) -> Result<Box<Options>, Error> {
        let (words, mut fields) = settings(text)?;
        for list in ["only", "measures"] {
            if let Some(text) = fields.get(list).and_then(|it| it.as_str()) {
                let each = text.split(',').map(str::trim).collect();
                fields.insert(list.into(), each);
            }
        }
        let options: Options = self.words.read(&fields.into())?;
        Ok(Box::new(match self.words.key(&words, &["best"]).as_str() {
            "" => options,
            "best" => options.against(Against::Best),
            _ => return Err(unused(&words)),
        }))
    }

    fn read_choice(&self, line: &str, options: &[Offered]) -> Result<Request, Error> {
        if let Ok(number) = if line.is_empty() { Ok(1) } else { line.parse::<u32>() } {
            Error::check_range("", f64::from(number), 1.0..=options.len() as f64)?;
            return Ok(Request::Option(number as usize - 1));
        }
        if let Some(place) = self.option_labelled(line) {
            return Ok(Request::Option(place));
        }
        let (text, settings) = settings(line)?;
        let things = self.session.things();
        let labels = Vec::from_iter(things.iter().map(|it| self.words.item(it)));
        let mut dictionary = self.names().with(&self.session.terms().choices, self.words);
        for (thing, label) in things.iter().zip(&labels) {
            dictionary.0.extend([thing, label].map(|it| (it.as_str(), Meaning::Thing(thing))));
        }
        let mut phrase = Phrase { at_hand: things.clone(), ..dictionary.read(&text)? };
        // In `Ann shoot Bob`, Ann is the one who speaks.
        let speaker = matches!(phrase.names[..], [(None, _), ..] if !phrase.terms.is_empty());
        let speaker = speaker.then(|| phrase.take_name()).flatten();
        let mut fields = self.session.understand(&mut phrase, options);
        fields.extend(speaker.map(|name| ("who".into(), name.into())));
        // A field that he has typed out may be what was missing.
        phrase.refusal.take_if(|_| !settings.is_empty());
        fields.extend(settings);
        phrase.finish().map(|()| Request::Choose(fields))
    }

    pub(super) fn names(&self) -> Dictionary<'_> {
        Dictionary(self.session.names().iter().map(|it| (it.as_str(), Meaning::Name(it))).collect())
    }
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
