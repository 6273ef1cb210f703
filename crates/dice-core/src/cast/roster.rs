use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::who::{Group, Who};
use crate::{Invalid, OutOfRange, Within, in_range};

/// What is wrong with a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "code"))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum NameError {
    /// One of several has no name.
    #[error("a name is needed where there is more than one")]
    Nameless,
    /// Two have the same name.
    #[error("`{name}` is there twice; names must differ")]
    DuplicateName {
        /// That name.
        name: String,
    },
    /// Two sides are spelt so alike that one is all but surely a slip for the other.
    #[error(
        "the sides `{name}` and `{other}` look alike, but would fight each other; spell them alike, \
         or further apart"
    )]
    SimilarSides {
        /// One spelling.
        name: String,
        /// The other.
        other: String,
    },
    /// A fight has only one side.
    #[error("a fight needs at least two sides, but all are on `{side}`")]
    OneSide {
        /// That side.
        side: String,
    },
    /// Nobody has that name.
    #[error("nobody and nothing here is called `{name}`; allowed: {}", .allowed.join(", "))]
    NoSuchName {
        /// What was given.
        name: String,
        /// The names that there are.
        allowed: Vec<String>,
    },
    /// A choice has been given for another than the one who is asked.
    #[error("it is `{name}` who is asked")]
    NotUp {
        /// The one who is asked.
        name: String,
    },
    /// Somebody who is in a play has been renamed, moved or removed.
    #[error("`{name}` is in play, and keeps his name and his place in the list")]
    InPlay {
        /// His name.
        name: String,
    },
    /// Among three sides or more, only some fighters have one.
    #[error(
        "`{name}` has no `side`, as others have, and so would fight them all; give him one, if only \
         his own name"
    )]
    NoSide {
        /// One who has none.
        name: String,
    },
    /// A name is longer than any real one.
    #[error("a name has more than the limit of {limit} characters")]
    LongName {
        /// That limit.
        limit: usize,
    },
}

/// Whether two names are the same in Unicode's NFC, where a `ž` is one however it was typed.
pub fn same_name(one: &str, other: &str) -> bool {
    one == other || (!one.is_ascii() && !other.is_ascii() && one.nfc().eq(other.nfc()))
}

/// The distinct names in a scene, which turn a name into a [`Who`].
///
/// ```
/// use dice_core::{NameError, Roster, Who};
///
/// let mut roster = Roster::default();
/// roster.add("Ann")?;
/// assert_eq!(roster.add("Bob")?, roster.find("Bob")?);
/// assert!(matches!(roster.add("Ann"), Err(NameError::DuplicateName { .. })));
/// # Ok::<(), NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster(Vec<String>);

impl Roster {
    /// How many characters one sheet can stand for.
    pub const COUNT: RangeInclusive<i32> = 1..=Group::CAPACITY as i32;

    /// Checks that the list at `path` has from `least` to [`Group::CAPACITY`] entries.
    pub fn check_size<P: From<OutOfRange>>(
        path: &str,
        size: usize,
        least: usize,
    ) -> Result<(), Invalid<P>> {
        in_range("length", size as f64, least as f64..=Group::CAPACITY as f64).within(path)
    }

    /// Adds a name that is not there yet. Check the list's size first.
    pub fn add(&mut self, name: &str) -> Result<Who, NameError> {
        if name.is_empty() {
            return Err(NameError::Nameless);
        }
        check_length(name)?;
        if self.0.iter().any(|known| same_name(known, name)) {
            return Err(NameError::DuplicateName { name: name.into() });
        }
        self.0.push(name.into());
        Ok(Who((self.0.len() - 1) as u8))
    }

    /// The names of `count` characters who share a sheet: `goblin 1`, `goblin 2` and so on.
    pub fn numbered<P: From<OutOfRange>>(
        name: &str,
        count: i32,
    ) -> Result<Vec<String>, Invalid<P>> {
        in_range("count", count, Self::COUNT)?;
        // The nameless stay so, and are refused as such.
        let numbered =
            |number| if name.is_empty() { String::new() } else { format!("{name} {number}") };
        Ok((1..=count).map(numbered).collect())
    }

    /// Who has this name.
    pub fn find(&self, name: &str) -> Result<Who, NameError> {
        let place = self.0.iter().position(|known| same_name(known, name));
        let unknown = || NameError::NoSuchName { name: name.into(), allowed: self.0.clone() };
        place.map(|place| Who(place as u8)).ok_or_else(unknown)
    }

    /// Checks that it begins with all those of an `earlier` one, as a play's record points to them.
    pub fn check_keeps(&self, earlier: &Self) -> Result<(), NameError> {
        let lost = Who::each(&earlier.0).find(|(who, name)| self.0.get(who.index()) != Some(name));
        lost.map_or(Ok(()), |(_, name)| Err(NameError::InPlay { name: name.clone() }))
    }

    /// The names, in order.
    pub fn names(&self) -> &[String] {
        &self.0
    }
}

/// A record repeats a name in every event.
pub(super) fn check_length(name: &str) -> Result<(), NameError> {
    const LIMIT: usize = 1000;
    name.chars().nth(LIMIT).map_or(Ok(()), |_| Err(NameError::LongName { limit: LIMIT }))
}
