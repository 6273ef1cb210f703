//! From the typed errors of the rules to an [`Error`].

use std::fmt::Display;

use dice_core::{
    GameError, Invalid,
    limits::{MAX_DICE_IN_A_STEP, MAX_RECORD},
    notation,
    play::{NotAnOption, PlayError},
    table::RollError,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::Error;
use crate::{data::to_json, wording::Words};

/// An error that [`Words::error`] can word: a setup's, a play's, or one of dice notation.
pub trait Refusal {
    /// It as an [`Error`], by what `words` know of the game.
    fn into_error(self, words: Words) -> Error;
}

impl Words {
    /// A typed error with its code and its field, and a message in these words.
    pub fn error(self, error: impl Refusal) -> Error {
        let mut error = error.into_error(self);
        error.0.words = self;
        error
    }
}

/// A problem that serialises with its `code`, as `#[serde(tag = "code")]` has it.
fn of_problem(path: &str, problem: Value, english: impl Display) -> Error {
    let untagged = if problem.get("max").is_some() { "out-of-range" } else { "invalid" };
    let code = problem["code"].as_str().unwrap_or(untagged).to_owned();
    let allowed = problem["allowed"].as_array().into_iter().flatten().filter_map(Value::as_str);
    match (&*code, problem["value"].as_str(), &Vec::from_iter(allowed)[..]) {
        ("unknown-name", Some(name), allowed @ [_, ..]) => Error::unknown_name(path, name, allowed),
        ("no-such-key", _, keys @ [_, ..]) => {
            Error::new(&code, path, problem.clone()).suggesting_keys(keys)
        }
        _ => Error::new(&code, path, problem).in_english(english),
    }
}

impl<P: Serialize + Display> From<Invalid<P>> for Error {
    fn from(error: Invalid<P>) -> Self {
        of_problem(&error.path, to_json(&error.problem), &error.problem)
    }
}

impl Refusal for Error {
    fn into_error(self, _words: Words) -> Error {
        self
    }
}

impl<P: Serialize + Display> Refusal for Invalid<P> {
    fn into_error(self, _words: Words) -> Error {
        self.into()
    }
}

impl Refusal for notation::Error {
    fn into_error(self, _words: Words) -> Error {
        use notation::Problem::{NoExactMethod, TooMuchWork};
        let is_too_much = matches!(self.problem, NoExactMethod | TooMuchWork);
        let error = Error::from(Invalid::new("expression", self.problem));
        if is_too_much { error.too_much_work() } else { error }
    }
}

impl Refusal for GameError {
    fn into_error(self, words: Words) -> Error {
        if let Self::Illegal(illegal) = &self
            && let Some(Invalid { path, problem, .. }) = words.wording.read_problem(illegal)
        {
            return of_problem(&path, problem.0, problem.1);
        }
        let (code, params) = match &self {
            Self::Illegal(illegal) if illegal.downcast_ref::<NotAnOption>().is_some() => {
                ("not-an-option", json!({}))
            }
            Self::Setting(invalid) => return invalid.clone().into(),
            // The words name ways on that only a scenario has.
            Self::OverBudget { budget } => {
                return Error::new("over-budget", "", json!({ "budget": budget })).too_much_work();
            }
            Self::Unresolved { .. } => {
                return Error::new("unresolved", "", json!({})).in_english(self).too_much_work();
            }
            Self::EndlessStep => ("endless-step", json!({ "limit": MAX_DICE_IN_A_STEP })),
            Self::Weights { roll, total } => ("weights", json!({ "roll": roll, "total": total })),
            Self::Misweighed { roll, probability, share } => {
                ("misweighed", json!({ "roll": roll, "probability": probability, "share": share }))
            }
            Self::Unrepeatable => ("unrepeatable", json!({})),
            Self::Contradicted { probability, share } => {
                ("contradicted", json!({ "probability": probability, "share": share }))
            }
            _ => ("unplayable", json!({})),
        };
        Error::new(code, "", params).in_english(self)
    }
}

impl<E> Refusal for RollError<E> {
    fn into_error(self, words: Words) -> Error {
        match self {
            Self::Needs(needs) => {
                let params = json!({ "count": needs.count, "sides": needs.sides });
                Error::new("too-few-faces", "faces", params)
            }
            Self::Faces(error) => Invalid::new("faces", error).into(),
            Self::Game(error) => error.into_error(words),
            Self::TooLong => {
                Error::new("record-too-long", "", json!({ "limit": MAX_RECORD })).in_english(self)
            }
            _ => Error::new("unplayable", "", json!({})).in_english(self),
        }
    }
}

impl Refusal for PlayError {
    fn into_error(self, words: Words) -> Error {
        let (code, path, params) = match &self {
            Self::Game(error) => return error.clone().into_error(words),
            Self::Control(error) => return Invalid::new("control", error.clone()).into(),
            Self::Over => ("play-over", "", json!({})),
            Self::NotOver => ("not-over", "next", json!({})),
            Self::NoWounds => ("no-wounds", "", json!({})),
            Self::CannotRedo { given, most } => {
                ("cannot-redo", "redo", json!({ "given": given, "most": most }))
            }
            Self::NeedsChoice => ("needs-choice", "", json!({})),
            Self::NeedsDice => ("needs-dice", "", json!({})),
            Self::NoSuchOption { given, last } => {
                ("no-such-option", "choose", json!({ "given": given, "last": last }))
            }
            Self::FaceCount { given, count } => {
                ("face-count", "faces", json!({ "given": given, "count": count }))
            }
            Self::NoSuchFace { face, sides } => {
                ("no-such-face", "faces", json!({ "face": face, "sides": sides }))
            }
            Self::NoSuchSuccesses { successes } => {
                ("no-such-successes", "successes", json!({ "successes": successes }))
            }
            Self::CannotUndo { given, most } => {
                ("cannot-undo", "undo", json!({ "given": given, "most": most }))
            }
            Self::RulesDiffer => ("rules-differ", "undo", json!({})),
            Self::TooLong => ("play-too-long", "", json!({ "limit": MAX_RECORD })),
            Self::Damaged(detail) => ("damaged-play", "play", json!({ "detail": detail })),
            Self::Format { format, most } => {
                let params = json!({ "value": format, "min": 1, "max": most });
                let code = if *format == 0 { "out-of-range" } else { "newer-format" };
                return Error::new(code, "play.format", params);
            }
            _ => ("unplayable", "", json!({})),
        };
        Error::new(code, path, params).in_english(self)
    }
}
