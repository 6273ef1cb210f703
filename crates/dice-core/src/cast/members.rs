use std::num::NonZeroU16;

use super::{
    roster::{NameError, Roster, same_name},
    sides::Sides,
    who::{Group, Who},
};
use crate::{Invalid, OutOfRange, Within};

/// What a sheet says about who somebody is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// His name.
    pub name: String,
    /// His side. Without one, he fights for himself.
    pub side: String,
    /// How many of him there are. They are numbered, and share a side.
    pub count: Option<i32>,
    /// What a program knows him by.
    pub id: Option<String>,
}

impl Identity {
    fn side_or_name(&self) -> &str {
        if self.side.is_empty() { &self.name } else { &self.side }
    }

    /// One for each that it stands for.
    fn counted_out<P: From<OutOfRange>>(self) -> Result<Vec<Self>, Invalid<P>> {
        let Some(count) = self.count else { return Ok(vec![self]) };
        let each = |(name, number): (String, i32)| {
            let id = self.id.as_ref().map(|id| format!("{id} {number}"));
            Self { name, side: self.side_or_name().into(), count: None, id }
        };
        Ok(Roster::numbered(&self.name, count)?.into_iter().zip(1..).map(each).collect())
    }
}

/// A game's sheet, as far as a [`Cast`] needs it.
pub trait Member: Clone {
    /// Who he is.
    fn identity(&self) -> Identity;

    /// The same sheet, as somebody else's.
    #[must_use]
    fn with_identity(self, identity: Identity) -> Self;
}

/// Somebody whom a sheet names, and who need not be in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Somebody(NonZeroU16);

impl Somebody {
    const fn numbered(number: u16) -> Self {
        Self(NonZeroU16::MIN.saturating_add(number))
    }

    /// A number that nobody else in his [`Cast`] has.
    #[inline]
    pub const fn number(self) -> u16 {
        self.0.get() - 1
    }

    /// Who he is, if he is in the scene.
    #[inline]
    pub fn present(self) -> Option<Who> {
        (usize::from(self.number()) < Group::CAPACITY).then_some(Who(self.number() as u8))
    }
}

impl From<Who> for Somebody {
    #[inline]
    fn from(who: Who) -> Self {
        Self::numbered(who.0.into())
    }
}

/// Everybody in a scene: his name, his side, and the field that he came from.
///
/// ```
/// use dice_core::{cast::{Cast, Identity, Member}, Who};
///
/// #[derive(Clone)]
/// struct Thief(Identity);
///
/// impl Member for Thief {
///     fn identity(&self) -> Identity {
///         self.0.clone()
///     }
///
///     fn with_identity(self, identity: Identity) -> Self {
///         Self(identity)
///     }
/// }
///
/// let thief = |name: &str, count| Thief(Identity { name: name.into(), count, ..Identity::default() });
/// let thieves = vec![thief("Ann", None), thief("rat", Some(2))];
/// let (cast, _) = Cast::of_list::<_, Box<dyn std::error::Error>>("thieves", thieves, 2).map_err(|it| it.problem)?;
/// assert_eq!(cast.names(), ["Ann", "rat 1", "rat 2"]);
/// assert_eq!((cast.enemies_of(Who(0)).len(), cast.path(Who(2))), (2, "thieves.1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cast {
    roster: Roster,
    sides: Sides,
    /// Each one's field, and his `side` as it was written there.
    origins: Vec<(String, String)>,
    /// Those whom a sheet names, and who are not there.
    absent: Vec<String>,
    /// Each one's place in the alphabet, which settles ties as the list's order must not.
    ranks: Vec<u8>,
}

impl Cast {
    /// Those in the field `list`, who must come to `least` or more, with a sheet for each.
    pub fn of_list<M: Member, P: From<OutOfRange> + From<NameError>>(
        list: &str,
        sheets: Vec<M>,
        least: usize,
    ) -> Result<(Self, Vec<M>), Invalid<P>> {
        Self::of_lists(&[(list, &sheets)], least)
    }

    /// Those in several lists, one after another. Too few or too many is an error of the last.
    pub fn of_lists<M: Member, P: From<OutOfRange> + From<NameError>>(
        lists: &[(&str, &[M])],
        least: usize,
    ) -> Result<(Self, Vec<M>), Invalid<P>> {
        let mut placed = Vec::new();
        for (list, sheets) in lists {
            Roster::check_size(list, sheets.len().max(least), least)?;
            for (at, sheet) in sheets.iter().enumerate() {
                let (path, written) = (format!("{list}.{at}"), sheet.identity());
                let origin = (path, written.side.clone());
                let each = written.counted_out().within(&origin.0)?;
                placed.extend(each.into_iter().map(|identity| (origin.clone(), identity, sheet)));
            }
        }
        Roster::check_size(lists.last().map_or("", |it| it.0), placed.len(), least)?;
        Self::of(placed)
    }

    /// Those who have fields of their own, as an attacker has. One without a name takes his field's.
    pub fn of_roles<M: Member, P: From<NameError>, const N: usize>(
        roles: [(&str, M); N],
    ) -> Result<(Self, Vec<M>), Invalid<P>> {
        Self::of(Vec::from_iter(roles.iter().map(|(role, sheet)| {
            let mut identity = sheet.identity();
            if identity.name.is_empty() {
                identity.name = (*role).into();
            }
            (((*role).into(), identity.side.clone()), identity, sheet)
        })))
    }

    fn of<M: Member, P: From<NameError>>(
        placed: Vec<((String, String), Identity, &M)>,
    ) -> Result<(Self, Vec<M>), Invalid<P>> {
        let sides = placed.iter().map(|(_, identity, _)| identity.side_or_name()).collect();
        let (mut roster, mut origins, mut sheets) = (Roster::default(), Vec::new(), Vec::new());
        for (origin, identity, sheet) in placed {
            roster
                .add(&identity.name)
                .map_err(|error| Invalid::new("name", error.into()))
                .within(&origin.0)?;
            origins.push(origin);
            sheets.push(sheet.clone().with_identity(identity));
        }
        let names = roster.names();
        let ranks = names.iter().map(|name| names.iter().filter(|it| *it < name).count() as u8);
        Ok((Self { ranks: ranks.collect(), roster, sides, origins, absent: Vec::new() }, sheets))
    }

    /// The names, in listed order.
    pub fn names(&self) -> &[String] {
        self.roster.names()
    }

    /// His name.
    pub fn name(&self, who: Who) -> &str {
        &self.names()[who]
    }

    /// The field that he came from, to which his errors belong.
    pub fn path(&self, who: Who) -> &str {
        &self.origins[who].0
    }

    /// Who is on which side.
    #[inline]
    pub fn sides(&self) -> &Sides {
        &self.sides
    }

    /// All of them.
    #[inline]
    pub fn everybody(&self) -> Group {
        Group::first_few(self.origins.len())
    }

    /// Everybody who is on another side than `who`.
    #[inline]
    pub fn enemies_of(&self, who: Who) -> Group {
        self.sides.enemies_of(who)
    }

    /// What goes with the one who has the highest rating. Of equals it is the first by name.
    #[inline(always)]
    pub fn best<T>(&self, mut rated: impl Iterator<Item = (Who, f32, T)>) -> Option<T> {
        let mut best = rated.next()?;
        for next in rated {
            if next.1 > best.1 || (next.1 == best.1 && self.ranks[next.0] < self.ranks[best.0]) {
                best = next;
            }
        }
        Some(best.2)
    }

    /// Who has this name.
    pub fn find(&self, name: &str) -> Result<Who, NameError> {
        self.roster.find(name)
    }

    /// Who has each of these names, of which none may stand twice.
    pub fn find_each(&self, names: &[String]) -> Result<Vec<Who>, NameError> {
        let mut seen = Roster::default();
        names.iter().map(|name| seen.add(name).and_then(|_| self.find(name))).collect()
    }

    /// The side of this name, or else the fighter.
    pub fn group(&self, name: &str) -> Result<Group, NameError> {
        self.sides.find(name, &self.roster)
    }

    /// Whoever has this name, here or elsewhere.
    pub fn somebody(&mut self, name: &str) -> Somebody {
        self.find(name).map(Somebody::from).unwrap_or_else(|_| {
            let place =
                self.absent.iter().position(|known| same_name(known, name)).unwrap_or_else(|| {
                    self.absent.push(name.into());
                    self.absent.len() - 1
                });
            Somebody::numbered((Group::CAPACITY + place).try_into().unwrap_or(u16::MAX))
        })
    }

    /// The name that [`somebody`](Self::somebody) was given.
    pub fn name_of(&self, somebody: Somebody) -> &str {
        let absent = || &*self.absent[usize::from(somebody.number()) - Group::CAPACITY];
        somebody.present().map_or_else(absent, |who| self.name(who))
    }

    /// Checks that the sides can fight, and that none is a [slip](Sides::check_slips).
    ///
    /// Where one who is `settled` has no side, and would be refused the next time, his sheet gets one.
    pub fn check_sides<M: Member, P: From<NameError>>(
        &self,
        sheets: &mut [M],
        settled: Group,
    ) -> Result<(), Invalid<P>> {
        self.sides.check().map_err(|error| Invalid::new("fighters", error.into()))?;
        let given = Vec::from_iter(
            self.names().iter().zip(&self.origins).map(|(name, it)| (&**name, &*it.1)),
        );
        let slip = self.sides.check_slips(&given, settled);
        slip.map_err(|(who, error)| Invalid::new("side", error.into()).within(self.path(who)))?;
        if self.sides.names().len() > 2 && sheets.iter().any(|it| !it.identity().side.is_empty()) {
            for sheet in sheets {
                let identity = sheet.identity();
                *sheet = sheet
                    .clone()
                    .with_identity(Identity { side: identity.side_or_name().into(), ..identity });
            }
        }
        Ok(())
    }

    /// Those whom these amended `sheets` leave on the side that they were on.
    pub fn as_they_were<M: Member>(&self, sheets: &[M]) -> Group {
        let is_as_he_was = |(who, sheet): &(Who, &M)| {
            let side = self
                .sides
                .names()
                .iter()
                .position(|it| same_name(it, sheet.identity().side_or_name()));
            side.is_some_and(|side| self.sides.members(side as u8).contains(*who))
        };
        Who::each(sheets).filter(is_as_he_was).map(|(who, _)| who).collect()
    }

    /// Checks that it begins with all those of an `earlier` one, as a play's record points to them.
    pub fn check_keeps(&self, earlier: &Self) -> Result<(), NameError> {
        self.roster.check_keeps(&earlier.roster)
    }
}
