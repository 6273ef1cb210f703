use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

/// One of the characters in a scene, by place in their list. It indexes a slice.
///
/// ```
/// let names = ["Ann", "Bob"];
/// assert_eq!(names[..][dice_core::Who(1)], "Bob");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Who(pub u8);

impl Who {
    /// Everybody in a list of `count`, which is at most [`Group::CAPACITY`].
    #[inline]
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count).map(|place| Self(place as u8))
    }

    /// Each entry of a list, with who it is.
    #[inline]
    pub fn each<T>(list: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
        Self::all(Group::CAPACITY).zip(list)
    }

    /// His place in the list, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

macro_rules! index_by_who {
    ($($list:ty),*) => {$(
        impl<T> Index<Who> for $list {
            type Output = T;

            #[inline]
            fn index(&self, who: Who) -> &T {
                &self[who.index()]
            }
        }

        impl<T> IndexMut<Who> for $list {
            #[inline]
            fn index_mut(&mut self, who: Who) -> &mut T {
                &mut self[who.index()]
            }
        }
    )*};
}
index_by_who!([T], Vec<T>);

/// A set of characters, small enough to copy.
///
/// ```
/// use dice_core::{Group, Who};
///
/// let down: Group = [Who(0), Who(2)].into_iter().collect();
/// assert!(down.contains(Who(2)));
/// assert_eq!((down - Group::of(Who(0))).first(), Some(Who(2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(u128);

impl Group {
    /// The most characters in one scene.
    pub const CAPACITY: usize = 128;
    /// Nobody.
    pub const EMPTY: Self = Self(0);

    /// One character alone; nobody, if he is past [`Self::CAPACITY`].
    #[inline]
    pub const fn of(who: Who) -> Self {
        Self(1u128.unbounded_shl(who.0 as u32))
    }

    /// The first `count` characters of a list.
    #[inline]
    pub const fn first_few(count: usize) -> Self {
        Self(1u128.unbounded_shl(count as u32).wrapping_sub(1))
    }

    /// Whether `who` is in it.
    #[inline]
    pub const fn contains(self, who: Who) -> bool {
        self.0 & Self::of(who).0 != 0
    }

    /// Adds `who`.
    #[inline]
    pub const fn insert(&mut self, who: Who) {
        self.0 |= Self::of(who).0;
    }

    /// Whether nobody is in it.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many are in it.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The first listed.
    #[inline]
    pub fn first(self) -> Option<Who> {
        (!self.is_empty()).then(|| Who(self.0.trailing_zeros() as u8))
    }

    /// Every part of it that has anybody, itself last.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let after = move |part: &Self| {
            Some(Self(part.0.wrapping_sub(self.0) & self.0)).filter(|it| !it.is_empty())
        };
        std::iter::successors(after(&Self::EMPTY), after)
    }

    /// Everybody in it, in listed order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Who> + Clone {
        std::iter::from_fn(move || {
            let who = self.first()?;
            self.0 &= self.0 - 1;
            Some(who)
        })
    }
}

impl FromIterator<Who> for Group {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Who>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |group, who| group | Self::of(who))
    }
}

impl Extend<Who> for Group {
    fn extend<I: IntoIterator<Item = Who>>(&mut self, members: I) {
        members.into_iter().for_each(|who| self.insert(who));
    }
}

impl BitOr for Group {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Group {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Group {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
