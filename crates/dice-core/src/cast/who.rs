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

    /// His entry in a list of `names`, or else his number.
    pub fn name_in(self, names: &[String]) -> String {
        names.get(self.index()).cloned().unwrap_or_else(|| format!("#{}", self.0))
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
pub struct Group {
    high: u64,
    /// Most scenes fit in this word, and a shift of both at once is slow.
    low: u64,
}

impl Group {
    /// The most characters in one scene.
    pub const CAPACITY: usize = 128;
    /// Nobody.
    pub const EMPTY: Self = Self { high: 0, low: 0 };

    const fn from_bits(bits: u128) -> Self {
        Self { high: (bits >> 64) as u64, low: bits as u64 }
    }

    const fn bits(self) -> u128 {
        (self.high as u128) << 64 | self.low as u128
    }

    /// One character alone; nobody, if he is past [`Self::CAPACITY`].
    #[inline]
    pub const fn of(who: Who) -> Self {
        let mut group = Self::EMPTY;
        group.insert(who);
        group
    }

    /// The first `count` characters of a list.
    #[inline]
    pub const fn first_few(count: usize) -> Self {
        match count {
            ..64 => Self { high: 0, low: (1 << count) - 1 },
            _ => Self::from_bits(1u128.unbounded_shl(count as u32).wrapping_sub(1)),
        }
    }

    /// Whether `who` is in it.
    #[inline]
    pub const fn contains(self, who: Who) -> bool {
        match who.0 {
            ..64 => self.low >> who.0 & 1 == 1,
            _ => self.high.unbounded_shr(who.0 as u32 - 64) & 1 == 1,
        }
    }

    /// Adds `who`.
    #[inline]
    pub const fn insert(&mut self, who: Who) {
        match who.0 {
            ..64 => self.low |= 1 << who.0,
            _ => self.high |= 1u64.unbounded_shl(who.0 as u32 - 64),
        }
    }

    /// Takes `who` out, and says whether he was in it.
    #[inline]
    pub const fn remove(&mut self, who: Who) -> bool {
        let was_in = self.contains(who);
        match who.0 {
            ..64 => self.low &= !(1 << who.0),
            _ => self.high &= !1u64.unbounded_shl(who.0 as u32 - 64),
        }
        was_in
    }

    /// Whether nobody is in it.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.high | self.low == 0
    }

    /// Whether two or more are in it.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    /// How many are in it.
    #[inline]
    pub const fn len(self) -> usize {
        (if self.high == 0 { self.low.count_ones() } else { self.bits().count_ones() }) as usize
    }

    /// The first listed.
    #[inline]
    pub fn first(self) -> Option<Who> {
        self.iter().next()
    }

    /// Every part of it that has anybody, itself last.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let after = move |part: &Self| {
            Some(Self::from_bits(part.bits().wrapping_sub(self.bits())) & self)
                .filter(|it| !it.is_empty())
        };
        std::iter::successors(after(&Self::EMPTY), after)
    }

    /// Everybody in it, in listed order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Who> + Clone {
        let take_first =
            |word: &mut u64| std::mem::replace(word, *word & (*word - 1)).trailing_zeros() as u8;
        std::iter::from_fn(move || match self {
            Self { high: 0, low: 0 } => None,
            Self { low: 0, .. } => Some(Who(64 + take_first(&mut self.high))),
            _ => Some(Who(take_first(&mut self.low))),
        })
    }
}

impl FromIterator<Who> for Group {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Who>>(members: I) -> Self {
        let mut group = Self::EMPTY;
        group.extend(members);
        group
    }
}

impl Extend<Who> for Group {
    #[inline]
    fn extend<I: IntoIterator<Item = Who>>(&mut self, members: I) {
        for who in members {
            self.insert(who);
        }
    }
}

impl BitOr for Group {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { high: self.high | other.high, low: self.low | other.low }
    }
}

impl BitAnd for Group {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self { high: self.high & other.high, low: self.low & other.low }
    }
}

impl Sub for Group {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { high: self.high & !other.high, low: self.low & !other.low }
    }
}
