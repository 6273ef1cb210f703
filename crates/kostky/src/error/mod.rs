mod refusal;

use std::{fmt::Display, ops::RangeInclusive};

use dice_core::{Invalid, in_range, notation};
use serde::Serialize;
use serde_json::{Value, json};

pub use refusal::Refusal;

use crate::{
    data::drop_nulls,
    names::suggest,
    wording::{Lang, Words},
};

/// Bad input, as data: `{code, path, message}`.
///
/// ```
/// use kostky::{Lang, Scenario};
///
/// let error = Scenario::from_json(r#"{ "kind": "nwod.pool", "dise": 3 }"#).unwrap_err();
/// assert_eq!((error.code(), error.path()), ("unknown-field", "dise"));
/// assert!(error.to_string().contains("did you mean `dice`?"));
/// assert!(error.in_language(Lang::Cs).to_string().contains("neznámé pole"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    code: String,
    path: String,
    /// What fills the message's template.
    params: Value,
    /// A rules crate's own message, which is the English one.
    english: Option<String>,
    words: Words,
    file: Option<String>,
    line: Option<usize>,
    span: Option<[usize; 2]>,
    is_too_much_work: bool,
}

impl Error {
    /// An error at the field `path`, whose message is the game's `error` line for this code.
    pub fn new(code: &str, path: &str, params: Value) -> Self {
        let (code, path, words) = (code.into(), path.into(), Words::default());
        Self(Box::new(Details {
            code,
            path,
            params,
            english: None,
            words,
            file: None,
            line: None,
            span: None,
            is_too_much_work: false,
        }))
    }

    /// The error for a name that is none of those `allowed`. It suggests the likeliest.
    pub fn unknown_name(path: &str, name: &str, allowed: &[&str]) -> Self {
        let params =
            json!({ "value": name, "suggestion": suggest(name, allowed), "allowed": allowed });
        Self::new("unknown-name", path, params)
    }

    /// Fails unless `value`, given for the field at `path`, lies in `range`.
    pub fn check_range<T: Copy + Into<f64>>(
        path: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        in_range(path, value, range).map_err(|error: Invalid| error.into())
    }

    /// An error of the dice notation `text`, with its [`span`](Self::span).
    pub fn of_notation(text: &str, error: notation::Error) -> Self {
        // Characters are what a caret and a text field count.
        let characters = |bytes| text.char_indices().take_while(|(at, _)| *at < bytes).count();
        let span = [error.span.start, error.span.end].map(characters);
        let mut found = Words::default().error(error);
        (found.0.span, found.0.params["expression"]) = (Some(span), text.into());
        found
    }

    /// Has an error about a missing `@key` suggest the likeliest of these.
    #[must_use]
    pub fn suggesting_keys(mut self, keys: &[&str]) -> Self {
        if let ("no-such-key", Some(key)) = (self.code(), self.0.params["key"].as_str()) {
            let is_bare = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
            let likely = suggest(key, keys)
                .map(|it| if is_bare(it) { it.into() } else { format!("\"{it}\"") });
            (self.0.params["suggestion"], self.0.english) = (likely.into(), None);
        }
        self
    }

    fn in_english(mut self, message: impl Display) -> Self {
        self.0.english = Some(message.to_string());
        self
    }

    /// Says that an exact answer is too much work, so that a simulated one may stand in for it.
    #[must_use]
    pub fn too_much_work(mut self) -> Self {
        self.0.is_too_much_work = true;
        self
    }

    /// Whether an exact answer was too much work.
    pub fn is_too_much_work(&self) -> bool {
        self.0.is_too_much_work
    }

    /// What kind of error it is, such as `out-of-range`. Codes stay the same between releases.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// The field, as in `fighters.1.dexterity`; empty if the error is about the whole input.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The line in the file, from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The included file that it is in, if it is not in the scenario's own.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// For dice notation, the expression, without any space at its ends.
    pub fn expression(&self) -> Option<&str> {
        self.0.params["expression"].as_str()
    }

    /// For dice notation, the characters of that expression that the error is about.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        self.0.span.map(|[start, end]| start..end)
    }

    /// The place, the value and what is allowed.
    pub fn message(&self) -> String {
        let Details { code, path, params, english, words, file, line, .. } = &*self.0;
        let own = english.clone().filter(|_| words.lang() == Lang::En);
        let problem = own.or_else(|| words.try_say("error", code, params)).or(english.clone());
        let problem = problem.unwrap_or_else(|| words.say("error", code, params));
        let line = line.map(|line| words.say("error", "on-line", &json!({ "line": line })));
        let place = Vec::from_iter(file.clone().into_iter().chain(line)).join(", ");
        let place = if place.is_empty() { place } else { place + ": " };
        let colon = if path.is_empty() { "" } else { ": " };
        format!("{place}{}{colon}{}", clipped(path, 200), clipped(&problem, 2000))
    }

    /// The same error, with its message in another language.
    #[must_use]
    pub fn in_language(mut self, lang: Lang) -> Self {
        self.0.words = self.0.words.in_language(lang);
        self
    }

    pub(crate) fn on_line(mut self, line: Option<usize>) -> Self {
        self.0.line = line.or(self.0.line);
        self
    }

    /// The innermost file stands.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn at(mut self, path: &str) -> Self {
        self.0.path = path.into();
        self
    }

    pub(crate) fn within(mut self, parent: &dyn Display) -> Self {
        let dot = if self.0.path.is_empty() { "" } else { "." };
        self.0.path = format!("{parent}{dot}{}", self.0.path);
        self
    }

    /// Puts in the value as it was written, if the error is about a value that it does not have.
    pub(crate) fn about(mut self, written: impl FnOnce() -> String) -> Self {
        if self.0.path.is_empty() && self.0.params["value"].is_null() && self.0.params.is_object() {
            self.0.params["value"] = written().into();
        }
        self
    }
}

/// Leaves out the middle of a text that has more than `most` characters.
fn clipped(text: &str, most: usize) -> String {
    let places = || text.char_indices().map(|(at, _)| at);
    match (places().nth(most / 2), places().nth_back(most / 2)) {
        (Some(end), Some(start)) if end < start => format!("{}…{}", &text[..end], &text[start..]),
        _ => text.into(),
    }
}

impl Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Details { code, path, file, line, span, .. } = &*self.0;
        let mut data = json!({
            "code": code, "path": clipped(path, 2000), "message": self.message(), "file": file, "line": line, "span": span,
        });
        drop_nulls(&mut data);
        data.serialize(to)
    }
}
