//! Small sets of the rules' own choices, which a state can hold and compare cheaply.

use std::marker::PhantomData;

use crate::{Activity, BodyPart, DamageType, Effect, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set<T>(u16, PhantomData<T>);

impl<T> Set<T> {
    pub(crate) const EMPTY: Self = Self(0, PhantomData);

    pub(crate) const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(&self) -> i32 {
        self.0.count_ones() as i32
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

// A trait's methods could not be `const`.
macro_rules! sets_of {
    ($($member:ty),*) => {$(
        #[allow(dead_code, reason = "no set has a use for every method")]
        impl Set<$member> {
            const FITS: () = assert!(<$member>::ALL.len() <= u16::BITS as usize);

            pub(crate) const fn of(member: $member) -> Self {
                let () = Self::FITS;
                Self(1 << member as u16, PhantomData)
            }

            pub(crate) const fn contains(self, member: $member) -> bool {
                self.0 & Self::of(member).0 != 0
            }

            pub(crate) fn insert(&mut self, member: $member) {
                self.0 |= Self::of(member).0;
            }

            pub(crate) fn remove(&mut self, member: $member) {
                self.0 &= !Self::of(member).0;
            }

            pub(crate) fn iter(self) -> impl Iterator<Item = $member> {
                <$member>::ALL.iter().copied().filter(move |member| self.contains(*member))
            }
        }

        impl<'a> FromIterator<&'a $member> for Set<$member> {
            fn from_iter<I: IntoIterator<Item = &'a $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set.union(Self::of(*member)))
            }
        }
    )*};
}

sets_of!(Activity, BodyPart, DamageType, Effect, Kind);
