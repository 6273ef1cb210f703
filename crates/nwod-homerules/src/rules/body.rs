//! What the rules are applied to.

use dice_core::{Chance, Who};

use super::{Event, Options, Purpose, Source, event::roll};
use crate::sheet::{Again, Sheet, Status};

/// Everybody's sheet, and the rules that are played.
#[derive(Clone, Debug, derive_more::Index)]
pub(crate) struct Sheets {
    #[index]
    pub(crate) each: Vec<Sheet>,
    pub(crate) options: Options,
    /// Whether an ability looks at how a bullet's damage comes about. If not, more of its outcomes merge.
    pub(crate) itemises_hits: bool,
}

impl Sheets {
    pub(crate) fn body<'a>(&'a self, who: Who, status: &'a mut Status) -> Body<'a> {
        Body { who, sheet: &self[who], status, options: &self.options }
    }
}

/// A character in play: his sheet, and his status to change.
pub(crate) struct Body<'a> {
    pub(crate) who: Who,
    pub(crate) sheet: &'a Sheet,
    pub(crate) status: &'a mut Status,
    pub(crate) options: &'a Options,
}

impl Body<'_> {
    /// A reflexive roll, which has no wound penalty.
    pub(super) fn roll_stamina(&self, purpose: Purpose, chance: &mut impl Chance<Event>) -> u32 {
        roll(chance, self.who, purpose, &[(Source::Stamina, self.sheet.stamina)], Again::Ten)
    }
}

/// A bullet or a blow that has hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    /// Those of the roll to hit.
    pub(crate) successes: u16,
    /// Its damage, before the floor of 0.
    pub(crate) points: i16,
}

impl Hit {
    /// That of one roll whose successes are the damage, unless there are none.
    #[inline]
    pub(super) fn of(successes: u32) -> Option<Self> {
        (successes > 0).then_some(Self { successes: capped(successes), points: successes as i16 })
    }
}

/// Points as a status keeps them. No roll comes near the limit.
pub(super) fn capped(points: u32) -> u16 {
    points.try_into().unwrap_or(u16::MAX)
}
