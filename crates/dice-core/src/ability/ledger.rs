//! All of a scene's abilities that changes in play.

use std::{
    hash::{Hash, Hasher},
    num::NonZeroU8,
    sync::Arc,
};

use super::Error;
use crate::Who;

crate::clone_in_place! {
    /// Everybody's counters and timers, for a game to keep in its state. Where a scene has no
    /// abilities, it is one empty word.
    #[derive(Debug, Default, PartialEq, Eq)]
    pub struct Ledger {
        pub(super) pages: Option<Box<Pages>>,
    }
}

crate::clone_in_place! {
    #[derive(Debug, Default, PartialEq, Eq)]
    pub(super) struct Pages {
        /// Each fighter's row of counters and timers.
        pub(super) counts: Vec<i32>,
        /// Each fighter's row of what abilities read, while they see the round as it began.
        pub(super) began: Vec<i32>,
        pub(super) pending: Vec<Act>,
        /// Empty unless it is counted.
        pub(super) dealt: Vec<u32>,
        /// The rounds that are over, for as long as anybody can tell.
        pub(super) rounds: u16,
        pub(super) fault: Option<Fault>,
    }
}

/// One of a scene's counters or timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counter(NonZeroU8);

impl Counter {
    pub(super) const fn at(place: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(place as u8))
    }

    pub(super) const fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Something that an ability does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Act {
    /// Its place among the scene's.
    pub(super) ability: u16,
    pub(super) by: Who,
    pub(super) on: Who,
    pub(super) effect: Effect,
    pub(super) amount: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Add,
    Use(Counter),
    Heal,
    Harm,
    Count(Counter),
    Time(Counter),
}

/// Any one of them ends the play, so all are alike.
#[derive(Clone, Debug)]
pub(super) struct Fault(Arc<Error>);

impl PartialEq for Fault {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Fault {}

impl Hash for Ledger {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if let Some(pages) = &self.pages {
            (&pages.counts, &pages.began, &pages.pending, &pages.dealt, pages.rounds).hash(hasher);
        }
    }
}

impl Ledger {
    /// Fails once an ability has met an error, such as a division by zero. Ask after each step.
    #[inline(always)]
    pub fn check(&self) -> Result<(), &Error> {
        self.pages.as_ref().and_then(|it| it.fault.as_ref()).map_or(Ok(()), |it| Err(&it.0))
    }

    /// The bytes that it owns.
    pub fn size(&self) -> usize {
        self.pages.as_ref().map_or(0, |it| {
            let numbers = it.counts.len() + it.began.len() + it.dealt.len();
            size_of::<Pages>() + numbers * size_of::<i32>() + size_of_val(&*it.pending)
        })
    }

    /// The damage that each has done, as far as it has been counted.
    pub fn dealt(&self) -> &[u32] {
        self.pages.as_ref().map_or(&[], |it| &it.dealt)
    }

    /// Counts damage that somebody has done.
    pub fn note_damage(&mut self, who: Who, points: u32) {
        let dealt = &mut self.pages().dealt;
        if points > 0 {
            dealt.resize(dealt.len().max(who.index() + 1), 0);
            dealt[who] = dealt[who].saturating_add(points);
        }
    }

    pub(super) fn pages(&mut self) -> &mut Pages {
        self.pages.get_or_insert_default()
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.pages().fault.get_or_insert(Fault(Arc::new(error)));
    }
}

/// Everybody's counters at the end, and the damage that each did.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Balance {
    pub(super) counts: Vec<i32>,
    pub(super) columns: u8,
    pub(super) dealt: Vec<u32>,
}

impl Balance {
    /// What his counter stands at.
    pub fn count(&self, who: Who, counter: Counter) -> i32 {
        let cell = who.index() * usize::from(self.columns) + counter.place();
        self.counts.get(cell).copied().unwrap_or(0)
    }

    /// The damage that he did, if the fight counted that.
    pub fn dealt(&self, who: Who) -> u32 {
        self.dealt.get(who.index()).copied().unwrap_or(0)
    }
}
