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

/// Points as a status keeps them. No roll comes near the limit.
pub(super) fn capped(points: u32) -> u16 {
    points.try_into().unwrap_or(u16::MAX)
}
