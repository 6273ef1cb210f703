use std::{fmt::Display, ops::RangeInclusive};

/// Bad input: the field, and what is wrong with it. Each game has its own list of problems, `P`.
///
/// ```
/// let error = dice_core::Die::new(0).unwrap_err();
/// assert_eq!(error.path, "sides");
/// assert_eq!(error.to_string(), "sides: 0 is out of range; allowed: 1 to 10000");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {problem}")]
#[non_exhaustive]
pub struct Invalid<P = OutOfRange> {
    /// The field, as in `fighters.1.dexterity`. Lists count from 0.
    pub path: String,
    /// The value, and what is allowed.
    pub problem: P,
}

impl<P> Invalid<P> {
    /// A problem with the field at `path`.
    pub fn new(path: impl Into<String>, problem: P) -> Self {
        Self { path: path.into(), problem }
    }

    /// The same error, among a game's wider list of problems.
    pub fn widen<Q: From<P>>(self) -> Invalid<Q> {
        Invalid::new(self.path, self.problem.into())
    }
}

/// Says which part of a larger input an error came from.
pub trait Within {
    /// Puts `parent` in front of the error's path.
    #[must_use]
    fn within(self, parent: impl Display) -> Self;
}

impl<P> Within for Invalid<P> {
    fn within(mut self, parent: impl Display) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.path = format!("{parent}{dot}{}", self.path);
        self
    }
}

impl<T, P> Within for Result<T, Invalid<P>> {
    fn within(self, parent: impl Display) -> Self {
        self.map_err(|error| error.within(parent))
    }
}

/// A number outside its range, or not a number at all.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("{} is out of range; allowed: {} to {}", short(*.value), short(*.min), short(*.max))]
#[non_exhaustive]
pub struct OutOfRange {
    /// What was given.
    pub value: f64,
    /// The least that is allowed.
    pub min: f64,
    /// The most that is allowed.
    pub max: f64,
}

/// Unlike `Display`, it does not write 1e300 out in 301 digits.
fn short(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}

/// Checks that `value`, given for the field at `path`, lies in `range`. NaN never does.
///
/// ```
/// use dice_core::{Invalid, in_range};
///
/// let checked: Result<(), Invalid> = in_range("distance_m", f64::NAN, 0.0..=50.0);
/// assert!(checked.is_err());
/// ```
pub fn in_range<T: Copy + Into<f64>, P: From<OutOfRange>>(
    path: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Invalid<P>> {
    let (value, min, max) = (value.into(), (*range.start()).into(), (*range.end()).into());
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(Invalid::new(path, OutOfRange { value, min, max }.into()))
    }
}
