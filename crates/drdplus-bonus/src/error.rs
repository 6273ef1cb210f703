pub(crate) use dice_core::declare::require;
use dice_core::{Invalid, OutOfRange};

/// Bad input: the field, and its [`Problem`].
pub type Error = Invalid<Problem>;

/// What is wrong with a field, and what is allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("{value} has no bonus; only a finite value above 0 has one")]
    NoBonus { value: f64 },
    #[error("`{unit}` is no unit of {quantity}; allowed: {}", or_none(.allowed))]
    WrongUnit { unit: &'static str, quantity: &'static str, allowed: Vec<&'static str> },
    #[error("{quantity} needs a unit; allowed: {}", .allowed.join(", "))]
    NeedsUnit { quantity: &'static str, allowed: Vec<&'static str> },
    #[error("give exactly one of: {}", .fields.join(", "))]
    ExactlyOne { fields: &'static [&'static str] },
    #[error("this cannot stand beside `{other}`; give one of the two")]
    Excludes { other: &'static str },
    #[error("this is needed wherever `{other}` is given")]
    NeededWith { other: &'static str },
    #[error("the threshold {threshold} is there twice")]
    DuplicateThreshold { threshold: i32 },
}

fn or_none(units: &[&str]) -> String {
    if units.is_empty() { "no unit".into() } else { units.join(", ") }
}

/// Moves an error to the field that its number came from.
pub(crate) trait At<T> {
    fn at(self, path: &str) -> Result<T, Error>;
}

impl<T, P: Into<Problem>> At<T> for Result<T, Invalid<P>> {
    fn at(self, path: &str) -> Result<T, Error> {
        self.map_err(|error| Error::new(path, error.problem.into()))
    }
}
