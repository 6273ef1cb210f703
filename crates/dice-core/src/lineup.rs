use std::{
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut, Index, IndexMut},
};

use crate::{Group, Who};

/// Somebody who can be put out of a fight.
pub trait Stands {
    /// Whether he is still in it.
    fn stands(&self) -> bool;
}

/// Everybody in a fight. It knows who stands without looking at them all, so that asking after
/// every blow costs no more among a hundred than among ten.
///
/// ```
/// use dice_core::{Group, Lineup, Stands, Who};
///
/// struct HitPoints(i32);
///
/// impl Stands for HitPoints {
///     fn stands(&self) -> bool {
///         self.0 > 0
///     }
/// }
///
/// let mut duel: Lineup<_> = [HitPoints(5), HitPoints(3)].into_iter().collect();
/// duel[Who(1)].0 -= 4;
/// assert_eq!(duel.standing(), Group::of(Who(0)));
/// ```
#[derive(Debug)]
pub struct Lineup<T> {
    members: Vec<T>,
    /// Right for all but those who are `lent`.
    standing: Group,
    lent: Lent,
}

/// Who was last handed out to be changed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lent {
    One(Who),
    All,
}

impl<T: Stands> Lineup<T> {
    /// Those who stand.
    #[inline]
    pub fn standing(&self) -> Group {
        match self.lent {
            Lent::One(who) if self.members[who].stands() => self.standing | Group::of(who),
            Lent::One(who) => self.standing - Group::of(who),
            Lent::All => {
                Who::each(&self.members).filter(|it| it.1.stands()).map(|it| it.0).collect()
            }
        }
    }

    /// Adds one at the end.
    pub fn push(&mut self, member: T) {
        self.members.push(member);
        self.lent = Lent::All;
    }
}

impl<T> Index<Who> for Lineup<T> {
    type Output = T;

    #[inline]
    fn index(&self, who: Who) -> &T {
        &self.members[who]
    }
}

impl<T: Stands> IndexMut<Who> for Lineup<T> {
    #[inline]
    fn index_mut(&mut self, who: Who) -> &mut T {
        if self.lent != Lent::One(who) {
            (self.standing, self.lent) = (self.standing(), Lent::One(who));
        }
        &mut self.members[who]
    }
}

impl<T> Deref for Lineup<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.members
    }
}

impl<T> DerefMut for Lineup<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.lent = Lent::All;
        &mut self.members
    }
}

impl<T> Default for Lineup<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<T> for Lineup<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self { members: Vec::from_iter(members), standing: Group::EMPTY, lent: Lent::All }
    }
}

impl<T: Clone> Clone for Lineup<T> {
    fn clone(&self) -> Self {
        Self { members: self.members.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.members.clone_from(&source.members);
        (self.standing, self.lent) = (source.standing, source.lent);
    }
}

impl<T: PartialEq> PartialEq for Lineup<T> {
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members
    }
}

impl<T: Eq> Eq for Lineup<T> {}

impl<T: Hash> Hash for Lineup<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.members.hash(hasher);
    }
}
