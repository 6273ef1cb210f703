use crate::{Invalid, NameError, OutOfRange};

/// What is wrong with a day: the field, and its [`Problem`].
pub type Error = Invalid<Problem>;

/// What is wrong with a party, an encounter or a rest.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("`{value}` is not known; allowed: {}", .allowed.join(", "))]
    UnknownName { value: String, allowed: Vec<String> },
    #[error(
        "a party has one side, but this has `{side}` and `{other}`; enemies go under `encounters`"
    )]
    TwoParties { side: String, other: String },
    #[error("`{side}` is the party's side, and an encounter lists only its enemies")]
    AmongEnemies { side: String },
    #[error("each fight of a day must list the same party first")]
    OtherParty,
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Name(#[from] NameError),
}
