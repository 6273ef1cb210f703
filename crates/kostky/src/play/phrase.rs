//! A typed line, sorted into the game's terms, names and numbers.

use serde_json::{Value, json};

use crate::{
    error::Error,
    names::{fold, suggest},
    wording::Words,
};

/// What a person has typed for a choice, for [`Host::understand`](super::Host::understand).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Phrase {
    /// The keys of its terms, from the host's vocabulary.
    pub terms: Vec<&'static str>,
    /// The characters that it names, in full, each with the term that came last before him.
    pub names: Vec<(Option<&'static str>, String)>,
    /// Its numbers.
    pub numbers: Vec<Value>,
    /// The [things](super::Host::things) that it names, in full.
    pub things: Vec<String>,
    /// All those that it could have named.
    pub at_hand: Vec<String>,
    /// What the host has against it, if anything.
    pub refusal: Option<Error>,
}

/// What a run of words stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning<'a> {
    Name(&'a str),
    Term(&'static str),
    Thing(&'a str),
}

/// Every spelling that is understood. Names come first, and so win a tie.
pub(super) struct Dictionary<'a>(pub(super) Vec<(&'a str, Meaning<'a>)>);

impl Phrase {
    /// Takes out its terms that are among `keys`, in the order typed.
    pub fn take(&mut self, keys: &[&str]) -> Vec<&'static str> {
        self.terms.extract_if(.., |term| keys.contains(term)).collect()
    }

    /// Takes out the first of its terms that is among `keys`.
    pub fn take_one(&mut self, keys: &[&str]) -> Option<&'static str> {
        self.terms.extract_if(.., |term| keys.contains(term)).next()
    }

    /// Takes out the first name that follows one of the terms `keys`.
    pub fn take_name_after(&mut self, keys: &[&str]) -> Option<String> {
        let mut his =
            self.names.extract_if(.., |(term, _)| term.is_some_and(|it| keys.contains(&it)));
        his.next().map(|(_, name)| name)
    }

    /// Takes out its first name.
    pub fn take_name(&mut self) -> Option<String> {
        self.names.extract_if(.., |_| true).next().map(|(_, name)| name)
    }

    /// Takes out its first thing, or else finds one at hand whose name begins with one of `usual`.
    pub fn take_thing(&mut self, usual: &[&str]) -> Option<String> {
        let is_usual = |it: &&String| usual.iter().any(|start| fold(it).starts_with(start));
        self.things
            .extract_if(.., |_| true)
            .next()
            .or_else(|| self.at_hand.iter().find(is_usual).cloned())
    }

    /// Takes out its first number.
    pub fn take_number(&mut self) -> Option<Value> {
        self.numbers.extract_if(.., |_| true).next()
    }

    /// Refuses anything that has not been taken out.
    pub(super) fn finish(&self) -> Result<(), Error> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let terms = self.terms.iter().map(|term| (*term).into());
        terms
            .chain(self.names.iter().map(|(_, name)| name.clone()))
            .chain(self.things.iter().cloned())
            .chain(self.numbers.iter().map(Value::to_string))
            .next()
            .map_or(Ok(()), |word: String| Err(unused(&word)))
    }
}

pub(super) fn unused(word: &str) -> Error {
    Error::new("unused-word", "", json!({ "value": word }))
}

/// As it is compared: no case, accents, spaces or punctuation between the words.
pub(super) fn squeeze(text: &str) -> String {
    fold(text).replace(['-', ':', ',', '(', ')', '[', ']', '×'], "")
}

/// Whether it is a Czech case of a word, or its plural: `skreta` of `skret`, or `dyku` of `dyka`.
pub(super) fn is_declined(typed: &str, name: &str) -> bool {
    let ending = typed.strip_prefix(name.trim_end_matches(['a', 'e', 'o', 'y']));
    name.len() > 2
        && ending.is_some_and(|it| ["a", "u", "e", "y", "i", "ovi", "em", "ou", "s"].contains(&it))
}

impl<'a> Dictionary<'a> {
    /// It with each spelling of these terms.
    pub(super) fn with(mut self, keys: &[&'static str], words: Words) -> Self {
        for key in keys {
            self.0.extend(words.spellings(key).map(|it| (it, Meaning::Term(key))));
        }
        self
    }

    /// The most words in one name or term.
    const LONGEST: usize = 6;

    /// Takes each time the longest run of words that means anything.
    pub(super) fn read(&self, text: &str) -> Result<Phrase, Error> {
        let words =
            Vec::from_iter(text.split([' ', '\t', ',', ';']).filter(|it| !squeeze(it).is_empty()));
        let (mut phrase, mut left) = (Phrase::default(), &words[..]);
        while let Some(first) = left.first() {
            let said = &words[..words.len() - left.len()];
            let mut runs = (1..=left.len().min(Self::LONGEST)).rev();
            let whole =
                runs.clone().find_map(|run| Some((run, self.whole(&left[..run].join(" "))?)));
            let number = serde_json::from_str(first.trim_matches(['×', 'x', '[', ']'])).ok();
            let (run, meaning) = match (whole, number) {
                (Some(found), _) => found,
                (None, Some(number @ Value::Number(_))) => {
                    phrase.numbers.push(number);
                    left = &left[1..];
                    continue;
                }
                _ => {
                    let run = runs
                        .find(|run| !self.begun(&left[..*run].join(" ")).is_empty())
                        .unwrap_or(1);
                    (run, self.only(&left[..run].join(" "))?)
                }
            };
            match meaning {
                Meaning::Name(name) => {
                    phrase.names.push((phrase.terms.last().copied(), name.into()))
                }
                // Two words for one thing, as in `drink potion`, say it once.
                Meaning::Term(key)
                    if phrase.terms.last() == Some(&key) && !said.ends_with(&left[..run]) => {}
                Meaning::Term(key) => phrase.terms.push(key),
                Meaning::Thing(name) => phrase.things.push(name.into()),
            }
            left = &left[run..];
        }
        Ok(phrase)
    }

    fn whole(&self, typed: &str) -> Option<Meaning<'a>> {
        let squeezed = squeeze(typed);
        let exact = self.0.iter().find(|(spelling, _)| *spelling == typed);
        let alike = || self.0.iter().find(|(spelling, _)| squeeze(spelling) == squeezed);
        exact.or_else(alike).map(|(_, meaning)| *meaning)
    }

    /// All that it is the start of, each once. `g2` is the start of `goblin 2`.
    fn begun(&self, typed: &str) -> Vec<(&'a str, Meaning<'a>)> {
        let apart = |text: &str| {
            let mut letters = squeeze(text);
            let number =
                letters.split_off(letters.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            (letters, number)
        };
        let ((letters, number), mut found) = (apart(typed), Vec::<(_, _)>::new());
        for &(spelling, meaning) in &self.0 {
            let (its_letters, its_number) = apart(spelling);
            let fits =
                its_letters.starts_with(&letters) && (number.is_empty() || number == its_number);
            if fits && found.iter().all(|(_, known)| *known != meaning) {
                found.push((spelling, meaning));
            }
        }
        if found.is_empty() {
            let is_meant = |(spelling, _): &&(&str, Meaning<'_>)| {
                let (its_letters, its_number) = apart(spelling);
                is_declined(&letters, &its_letters) && (number.is_empty() || number == its_number)
            };
            found.extend(self.0.iter().filter(is_meant));
            found.dedup_by_key(|(_, meaning)| *meaning);
        }
        found
    }

    /// The one thing that it is the start of. A name comes before any term.
    fn only(&self, typed: &str) -> Result<Meaning<'a>, Error> {
        let mut found = self.begun(typed);
        let is_name = |(_, meaning): &(_, Meaning<'_>)| matches!(meaning, Meaning::Name(_));
        if found.iter().any(is_name) {
            found.retain(is_name);
        }
        let spellings = |all: &[(&'a str, _)]| Vec::from_iter(all.iter().map(|(it, _)| *it));
        let value = String::from_iter(typed.chars().take(60));
        match found[..] {
            [(_, meaning)] => Ok(meaning),
            [] => {
                let suggestion = suggest(typed, &spellings(&self.0));
                Err(Error::new(
                    "unknown-word",
                    "",
                    json!({ "value": value, "suggestion": suggestion }),
                ))
            }
            _ => Err(Error::new(
                "ambiguous-word",
                "",
                json!({ "value": value, "allowed": spellings(&found) }),
            )),
        }
    }
}
