use crate::{Invalid, OutOfRange, notation};

/// What is wrong with an ability, an order's condition or a counter: the field, and its [`Problem`].
pub type Error = Invalid<Problem>;

/// What is wrong with a field, or with what it has come to in play.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("there is no `@{key}`; allowed: {}", .allowed.join(", "))]
    NoSuchKey { key: String, allowed: Vec<String> },
    #[error("`{value}` is not known; allowed: {}", .allowed.join(", "))]
    UnknownName { value: String, allowed: Vec<String> },
    #[error("a name is written with an @, as in `@{name}`")]
    NameNeedsMark { name: String },
    #[error("nobody has a counter `{name}`; give it under `counters`")]
    NoCounters { name: String },
    #[error("`{name}` already is a field, a measure, a counter or a timer; choose another name")]
    NameIsTaken { name: String },
    #[error("the name of a counter or a timer has from 1 to 100 characters, and no dot or quote")]
    BadCounterName,
    #[error("`{what}` has no meaning on `{moment}`")]
    NotAtThisMoment { what: String, moment: &'static str },
    #[error("`@{name}` has no meaning in an order")]
    NotInAnOrder { name: String },
    #[error("this ability does nothing; give it {}", .allowed.join(", "))]
    DoesNothing { allowed: &'static [&'static str] },
    #[error(
        "`{name}` is only a name; write a table with `on`, or bring the Rust that it stands for"
    )]
    OnlyAName { name: String },
    #[error("this ability uses `{name}`, which is not among its `names`")]
    Undeclared { name: String },
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Notation(#[from] notation::Problem),
}
