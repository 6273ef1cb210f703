use std::fmt::Display;

use dice_core::{GameError, Invalid, RollError};
use serde::Serialize;

use crate::{
    Lang,
    data::{Datum, Tape, params},
    wording::Words,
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
    params: Tape,
    /// A rules crate's own message, which is the English one.
    english: Option<String>,
    game: &'static str,
    line: Option<usize>,
    span: Option<[usize; 2]>,
    lang: Lang,
}

impl Error {
    /// An error whose message is the `error` template of this code.
    pub(crate) fn new(code: &str, path: &str, params: Tape) -> Self {
        Self(Box::new(Details {
            code: code.into(),
            path: path.into(),
            params,
            english: None,
            game: "",
            line: None,
            span: None,
            lang: Lang::En,
        }))
    }

    /// A rules crate's problem, which serialises with its `code`.
    pub(crate) fn of_problem(path: &str, problem: &(impl Serialize + Display)) -> Self {
        Self::of_data(path, problem, problem)
    }

    fn of_data(path: &str, problem: &dyn Datum, message: &dyn Display) -> Self {
        let mut params = Tape::default();
        problem.write(&mut params);
        let code = params.get("code").as_str().unwrap_or("out-of-range").to_owned();
        Self::new(&code, path, params).in_english(message)
    }

    /// Its span counts characters, which is what a caret and a text field need.
    pub(crate) fn of_notation(text: &str, error: &dice_core::notation::Error) -> Self {
        let characters = |bytes| text.char_indices().take_while(|(at, _)| *at < bytes).count();
        let mut found = Self::of_problem("expression", &error.problem);
        found.0.span = Some([error.span.start, error.span.end].map(characters));
        found.0.params.set("expression", text);
        found
    }

    fn in_english(mut self, message: &dyn Display) -> Self {
        self.0.english = Some(message.to_string());
        self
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

    /// For dice notation, the expression, without any space at its ends.
    pub fn expression(&self) -> Option<&str> {
        self.0.params.get("expression").as_str()
    }

    /// For dice notation, the characters of that expression that the error is about.
    pub fn span(&self) -> Option<std::ops::Range<usize>> {
        self.0.span.map(|[start, end]| start..end)
    }

    /// The place, the value and what is allowed.
    pub fn message(&self) -> String {
        let Details { code, path, params, english, game, line, lang, .. } = &*self.0;
        let words = Words::new(*lang, game);
        let problem = match english {
            Some(english) if *lang == Lang::En || !words.has("error", code) => english.clone(),
            _ => words.say("error", code, params),
        };
        let line = line.map(|line| words.say("error", "on-line", &params! { "line": line }) + ": ");
        let colon = if path.is_empty() { "" } else { ": " };
        format!("{}{path}{colon}{problem}", line.unwrap_or_default())
    }

    /// The same error, with its message in another language.
    #[must_use]
    pub fn in_language(mut self, lang: Lang) -> Self {
        self.0.lang = lang;
        self
    }

    pub(crate) fn in_game(mut self, game: &'static str) -> Self {
        self.0.game = game;
        self
    }

    pub(crate) fn on_line(mut self, line: Option<usize>) -> Self {
        self.0.line = line.or(self.0.line);
        self
    }

    pub(crate) fn within(mut self, parent: &dyn Display) -> Self {
        let dot = if self.0.path.is_empty() { "" } else { "." };
        self.0.path = format!("{parent}{dot}{}", self.0.path);
        self
    }

    pub(crate) fn params_mut(&mut self) -> &mut Tape {
        &mut self.0.params
    }
}

impl Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Details { code, path, line, span, .. } = &*self.0;
        let data = params! {
            "code": code, "path": path, "message": self.message(), "line": line, "span": span,
        };
        data.without_nulls().root().serialize(to)
    }
}

impl<P: Serialize + Display> From<Invalid<P>> for Error {
    fn from(error: Invalid<P>) -> Self {
        Self::of_problem(&error.path, &error.problem)
    }
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Self {
        match &error {
            GameError::Setting(invalid) => invalid.clone().into(),
            // Only a k6 round lets a scenario choose anything that the dice can make illegal.
            GameError::Foul(foul) => match foul.downcast_ref::<drd_k6_combat::Error>() {
                Some(forbidden) => forbidden.clone().into(),
                None => Self::new("unplayable", "", params! {}).in_english(&error),
            },
            GameError::OverBudget { budget } => {
                Self::new("over-budget", "", params! { "budget": budget }).in_english(&error)
            }
            GameError::Unresolved { .. } => {
                Self::new("unresolved", "", params! {}).in_english(&error)
            }
            _ => Self::new("unplayable", "", params! {}).in_english(&error),
        }
    }
}

impl<E> From<RollError<E>> for Error {
    fn from(error: RollError<E>) -> Self {
        match error {
            RollError::Needs(needs) => {
                let params = params! { "count": needs.count, "sides": needs.sides };
                Self::new("too-few-faces", "faces", params)
            }
            RollError::Faces(error) => Self::of_problem("faces", &error),
            RollError::Game(error) => error.into(),
            RollError::TooLong => {
                Self::new("record-too-long", "", params! { "limit": dice_core::MAX_RECORD })
                    .in_english(&error)
            }
            other => Self::new("unplayable", "", params! {}).in_english(&other),
        }
    }
}
