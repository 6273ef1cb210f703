use std::ops::RangeInclusive;

use crate::{Group, Invalid, OutOfRange, Who, Within, in_range};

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
    /// Two sides differ only in letter case, which is all but surely a slip.
    #[error("the sides `{name}` and `{other}` differ only in letter case; spell them alike")]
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
    /// A name is longer than any real one.
    #[error("a name has more than the limit of {limit} characters")]
    LongName {
        /// That limit.
        limit: usize,
    },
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
        if self.0.iter().any(|known| known == name) {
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
        let place = self.0.iter().position(|known| known == name);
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
fn check_length(name: &str) -> Result<(), NameError> {
    const LIMIT: usize = 1000;
    name.chars().nth(LIMIT).map_or(Ok(()), |_| Err(NameError::LongName { limit: LIMIT }))
}

/// Who is on which side of a fight.
///
/// ```
/// use dice_core::{Group, Sides, Who};
///
/// let sides: Sides = ["party", "orcs", "party"].into_iter().collect();
/// assert_eq!(sides.enemies_of(Who(1)).len(), 2);
/// assert_eq!(sides.winner(Group::of(Who(2))), Some(0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    names: Vec<String>,
    members: Vec<Group>,
    /// Each fighter's side.
    of: Vec<u8>,
}

impl Sides {
    /// The sides' names, in order of appearance. A side's number is its place here.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Checks that there are two sides or more, and that none is another misspelt.
    pub fn check(&self) -> Result<(), NameError> {
        for (at, name) in self.names.iter().enumerate() {
            check_length(name)?;
            if let Some(other) =
                self.names[..at].iter().find(|other| other.eq_ignore_ascii_case(name))
            {
                return Err(NameError::SimilarSides { name: name.clone(), other: other.clone() });
            }
        }
        match &self.names[..] {
            [side] => Err(NameError::OneSide { side: side.clone() }),
            _ => Ok(()),
        }
    }

    /// Everybody on the side of this number.
    pub fn members(&self, side: u8) -> Group {
        self.members.get(usize::from(side)).copied().unwrap_or_default()
    }

    /// The side of this name, or else the fighter.
    pub fn find(&self, name: &str, fighters: &Roster) -> Result<Group, NameError> {
        if let Some(side) = self.names.iter().position(|side| side == name) {
            return Ok(self.members[side]);
        }
        fighters.find(name).map(Group::of).map_err(|_| {
            let others = fighters.names().iter().filter(|name| !self.names.contains(name));
            let allowed = self.names.iter().chain(others).cloned().collect();
            NameError::NoSuchName { name: name.into(), allowed }
        })
    }

    /// Everybody who is on another side than `who`.
    #[inline]
    pub fn enemies_of(&self, who: Who) -> Group {
        let own = self.of.get(who.index()).map_or(Group::EMPTY, |side| self.members(*side));
        Group::first_few(self.of.len()) - own
    }

    /// Everybody who is on no side that has any of `these`.
    pub fn opponents(&self, these: Group) -> Group {
        let others = self.members.iter().filter(|members| (**members & these).is_empty());
        others.fold(Group::EMPTY, |all, members| all | *members)
    }

    /// Whether the only side with anybody `standing` has any of `these`.
    pub fn have_won(&self, these: Group, standing: Group) -> bool {
        self.winner(standing).is_some_and(|side| !(self.members(side) & these).is_empty())
    }

    /// Whether at most one side has anybody `standing`.
    #[inline]
    pub fn is_decided(&self, standing: Group) -> bool {
        standing.first().is_none_or(|who| (self.enemies_of(who) & standing).is_empty())
    }

    /// The only side with anybody `standing`, if there is just one.
    pub fn winner(&self, standing: Group) -> Option<u8> {
        standing
            .first()
            .filter(|_| self.is_decided(standing))
            .and_then(|who| self.of.get(who.index()).copied())
    }
}

/// Collects each fighter's side, in listed order, for up to [`Group::CAPACITY`] fighters.
impl<'a> FromIterator<&'a str> for Sides {
    fn from_iter<I: IntoIterator<Item = &'a str>>(fighters: I) -> Self {
        let mut sides = Self::default();
        for (who, name) in Who::each(fighters) {
            let side = sides.names.iter().position(|known| known == name).unwrap_or_else(|| {
                sides.names.push(name.into());
                sides.members.push(Group::EMPTY);
                sides.names.len() - 1
            });
            sides.members[side].insert(who);
            sides.of.push(side as u8);
        }
        sides
    }
}
