//! Small sets of the rules' own choices, which a state can hold and compare cheaply.

use std::marker::PhantomData;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set<T>(pub(crate) u16, pub(crate) PhantomData<T>);

impl<T> Set<T> {
    pub(crate) const EMPTY: Self = Self(0, PhantomData);

    pub(crate) const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(&self) -> i32 {
        if self.is_empty() { 0 } else { self.0.count_ones() as i32 }
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }

    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Gives the sets of a choice their members. A trait's methods could not be `const`.
macro_rules! sets_of {
    ($($member:ty),*) => {$(
        #[allow(dead_code, reason = "no set has a use for every method")]
        impl Set<$member> {
            pub(crate) const fn of(members: &[$member]) -> Self {
                const { assert!(<$member>::ALL.len() <= u16::BITS as usize) };
                let (mut set, mut at) = (Self::EMPTY, 0);
                while at < members.len() {
                    set.insert(members[at]);
                    at += 1;
                }
                set
            }

            pub(crate) const fn contains(self, member: $member) -> bool {
                self.0 & 1 << member as u16 != 0
            }

            pub(crate) const fn insert(&mut self, member: $member) {
                self.0 |= 1 << member as u16;
            }

            pub(crate) const fn remove(&mut self, member: $member) {
                self.0 &= !(1 << member as u16);
            }

            pub(crate) fn iter(mut self) -> impl Iterator<Item = $member> {
                std::iter::from_fn(move || {
                    let first = *<$member>::ALL.get(self.0.trailing_zeros() as usize)?;
                    self.remove(first);
                    Some(first)
                })
            }
        }
    )*};
}

pub(crate) use sets_of;
