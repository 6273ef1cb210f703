use std::{
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut, Index, IndexMut},
};

use super::who::{Group, Who};

/// Somebody who can be put out of a fight.
pub trait Stands {
    /// Whether he is still in it.
    fn stands(&self) -> bool;
}

/// Everybody in a fight. It knows who stands without looking at them all, so that asking after
/// every blow costs no more among a hundred than among ten.
///
/// ```
/// use dice_core::{Group, Lineup, cast::Stands, Who};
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
    /// Those who have been handed out to be changed, since heads were last counted.
    lent: Group,
}

impl<T: Stands> Lineup<T> {
    /// Those who stand.
    #[inline(always)]
    pub fn standing(&self) -> Group {
        let mut standing = self.standing;
        for who in self.lent.iter() {
            if self.members[who].stands() { standing.insert(who) } else { _ = standing.remove(who) }
        }
        standing
    }

    /// Takes note of who stands, so that only those who change after this need looking at.
    /// Returns those who may have changed since the last time.
    #[inline(always)]
    pub fn count_heads(&mut self) -> Group {
        self.standing = self.standing();
        std::mem::take(&mut self.lent)
    }
}

impl<T> Index<Who> for Lineup<T> {
    type Output = T;

    #[inline]
    fn index(&self, who: Who) -> &T {
        &self.members[who]
    }
}

impl<T> IndexMut<Who> for Lineup<T> {
    #[inline]
    fn index_mut(&mut self, who: Who) -> &mut T {
        self.lent.insert(who);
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
        self.lent = Group::first_few(self.members.len());
        &mut self.members
    }
}

impl<T: Stands> FromIterator<T> for Lineup<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let members = Vec::from_iter(members);
        let standing =
            Who::each(&members).filter(|(_, it)| it.stands()).map(|(who, _)| who).collect();
        Self { members, standing, lent: Group::EMPTY }
    }
}

impl<T> Default for Lineup<T> {
    fn default() -> Self {
        Self { members: Vec::new(), standing: Group::EMPTY, lent: Group::EMPTY }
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
