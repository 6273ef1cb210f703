//! From a line that a person has typed to a request.

use dice_core::play::PlayError;
use serde_json::json;

use super::{
    Play, Prompt, Request,
    phrase::{Dictionary, Meaning, squeeze},
    typed_fields::settings,
};
use crate::{
    error::Error,
    options::{Against, Options},
    report::Offered,
};

const COMMANDS: [&str; 6] = ["undo", "set", "join", "odds", "advise", "log"];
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
    /// | `set orc hp=3`, `join wolf side=raiders`, `undo 2`, `odds`, `advise`, `log` | the other requests |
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
            (Some("odds"), _) => self.read_options(rest).map(Request::Odds),
            (Some("advise"), _) => self.read_options(rest).map(Request::Advise),
            (Some(_), _) if rest.is_empty() => Ok(Request::Log),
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
        if let Some(place) = options.iter().position(|it| squeeze(&it.label) == squeeze(line)) {
            return Ok(Request::Option(place));
        }
        let (text, settings) = settings(line)?;
        let mut dictionary = self.names();
        for key in self.session.vocabulary().iter().copied().flatten() {
            dictionary.0.extend(self.words.spellings(key).map(|it| (it, Meaning::Term(key))));
        }
        let mut phrase = dictionary.read(&text)?;
        // In `Ann shoot Bob`, Ann is the one who speaks.
        let speaker = matches!(phrase.names[..], [(None, _), ..] if !phrase.terms.is_empty());
        let speaker = speaker.then(|| phrase.take_name()).flatten();
        let mut fields = self.session.understand(&mut phrase, options);
        fields.extend(speaker.map(|name| ("who".into(), name.into())));
        fields.extend(settings);
        match phrase.left_over() {
            Some(word) => Err(unused(&word)),
            None => Ok(Request::Choose(fields)),
        }
    }

    pub(super) fn names(&self) -> Dictionary<'_> {
        Dictionary(self.session.names().iter().map(|it| (it.as_str(), Meaning::Name(it))).collect())
    }
}

fn unused(word: &str) -> Error {
    Error::new("unused-word", "", json!({ "value": word }))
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
