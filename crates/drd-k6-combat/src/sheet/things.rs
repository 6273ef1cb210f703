//! What can be held, dropped and picked up.

use std::{num::NonZeroU16, ops::Index};

use dice_core::Who;

use super::{DamageType, Traits};

/// A checked item.
#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) name: String,
    pub(crate) weapon: Option<Traits>,
    /// The dice of the damage that comes with each of its hits.
    pub(crate) added: Vec<(u8, DamageType)>,
    pub(crate) poison: Option<Venom>,
    /// The doses of that; `None` if they have no end.
    pub(crate) doses: Option<i32>,
    /// Whether it can lie on the ground, as bare hands and claws cannot.
    pub(crate) is_loose: bool,
    pub(crate) is_shield: bool,
}

/// A checked poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Venom {
    pub(crate) strength: i32,
    pub(crate) damage: i32,
    /// The rounds after this one until it works; -1 once it is due.
    pub(crate) latency: Option<i32>,
}

/// One of a scene's [`Things`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(NonZeroU16);

impl ItemId {
    pub(crate) const fn at(place: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(place as u16))
    }

    /// The weapon that he came with.
    pub(crate) const fn weapon_of(who: Who) -> Self {
        Self::at(who.index())
    }

    pub(crate) const fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Each fighter's own weapon, then all else that they came with, and then the scene's items.
#[derive(Clone, Debug, Default)]
pub(crate) struct Things(pub(crate) Vec<Thing>);

impl Things {
    pub(crate) fn get(&self, item: ItemId) -> Option<&Thing> {
        self.0.get(item.place())
    }

    /// What a hand holds, if that is a weapon.
    pub(crate) fn weapon(&self, item: Option<ItemId>) -> Option<Traits> {
        self.get(item?)?.weapon
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = (ItemId, &Thing)> {
        (0..).map(ItemId::at).zip(&self.0)
    }
}

impl Index<ItemId> for Things {
    type Output = Thing;

    #[inline]
    fn index(&self, item: ItemId) -> &Thing {
        &self.0[item.place()]
    }
}

/// What a fighter has in his hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hands {
    pub(crate) weapon: Option<ItemId>,
    pub(crate) second: Option<ItemId>,
    pub(crate) shield: Option<ItemId>,
}

/// One of the weapons that a fighter `carries`, by its place in that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spare(pub(crate) u8);

impl Spare {
    pub(crate) fn place(self) -> usize {
        self.0.into()
    }
}

/// Those of his spare weapons that he has not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spares(u16);

impl Spares {
    pub(crate) const MOST: usize = 16;

    pub(crate) fn all(count: usize) -> Self {
        Self((0..count).map(|place| 1 << place).sum())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, spare: Spare) -> bool {
        self.0.unbounded_shr(spare.0.into()) & 1 == 1
    }

    pub(crate) fn remove(&mut self, spare: Spare) {
        self.0 &= !1_u16.unbounded_shl(spare.0.into());
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Spare> + Clone {
        let end = (u16::BITS - self.0.leading_zeros()) as u8;
        (0..end).map(Spare).filter(move |spare| self.contains(*spare))
    }
}
