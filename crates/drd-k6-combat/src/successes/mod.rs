//! Successes (Czech: úspěchy), and what they buy.

mod offer;
mod spending;

use std::ops::Deref;

use dice_core::choice;

pub use offer::{InOrder, Offer, Spending};
pub(crate) use spending::{Win, pay};

use crate::{Error, Problem, variant};

/// The successes that a margin earns: one from 0, two from 3, three from 6. A
/// [`Variant`](crate::Variant) may have another ladder.
///
/// ```
/// assert_eq!([-1, 0, 2, 3, 6, 9].map(drd_k6_combat::successes), [0, 1, 1, 2, 3, 3]);
/// ```
pub const fn successes(margin: i32) -> u8 {
    variant::climb(variant::LADDER, margin)
}

choice! {
    /// What successes buy.
    pub enum Effect {
        /// A wound, once for each target and round.
        Wound = "wound",
        /// He is held, and cannot move away.
        Grab = "grab",
        /// He is knocked down.
        Floor = "floor",
        /// He is held down or against a wall.
        Pin = "pin",
        /// One of his arms is held.
        PinArm = "pin-arm",
        /// He is shoved out of the way, and off balance.
        Push = "push",
        /// His way is blocked.
        Block = "block",
        /// His hold on the buyer is broken.
        BreakHold = "break-hold",
        /// Something that he carries is hit; what comes of that is the table's call.
        HitItem = "hit-item",
        /// His task, his movement and his spell, or else one named effect, do not happen.
        Prevent = "prevent",
        /// Two successes: his weapon falls.
        Disarm = "disarm",
        /// Two successes: his shield does not count against this wound.
        BypassShield = "bypass-shield",
        /// Two successes: his incomplete armour does not count against this wound.
        BypassArmor = "bypass-armor",
        /// Two successes: his mouth is held shut.
        Silence = "silence",
        /// Two successes: he goes over the edge.
        PushIntoChasm = "push-into-chasm",
        /// He gets a disadvantage, such as sand in his eyes.
        Hinder = "hinder",
    }
}

impl Effect {
    /// The successes that it costs. Two may be gathered over rounds, or by allies.
    pub const fn cost(self) -> u8 {
        use Effect::*;
        if matches!(self, Disarm | BypassShield | BypassArmor | Silence | PushIntoChasm) {
            2
        } else {
            1
        }
    }

    pub(crate) const fn needs_contact(self) -> bool {
        use Effect::*;
        matches!(self, Grab | Pin | PinArm | Block | BreakHold | Silence)
    }

    /// Whether it keeps the target from getting where he was going, and from his task.
    pub(crate) const fn halts(self) -> bool {
        use Effect::*;
        matches!(self, Grab | Floor | Pin | PinArm)
    }

    /// Whether it can keep the target from getting where he was going.
    pub(crate) const fn holds_back(self) -> bool {
        self.halts() || matches!(self, Self::Block | Self::Prevent)
    }

    /// Whether it can stop any part of the target's intent.
    pub(crate) const fn can_stop(self) -> bool {
        self.holds_back() || matches!(self, Self::Silence)
    }
}

/// Different effects in an order of preference, small enough to copy. It reads as a slice.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Effects {
    list: [Effect; Effect::ALL.len()],
    len: u8,
}

impl Effects {
    /// Nothing.
    pub const NONE: Self = Self { list: [Effect::Wound; Effect::ALL.len()], len: 0 };
    /// A wound, and nothing else.
    pub const WOUND: Self = Self { len: 1, ..Self::NONE };

    /// The effects of a list, in which none may stand twice.
    pub fn new(effects: &[Effect]) -> Result<Self, Error> {
        let twice = effects.iter().enumerate().find(|(at, effect)| effects[..*at].contains(effect));
        match twice {
            Some((_, &effect)) => Err(Error::new("", Problem::BoughtTwice { effect })),
            None => Ok(effects.iter().copied().collect()),
        }
    }

    /// These and one more, unless it is among them.
    pub(crate) fn and(mut self, effect: Effect) -> Self {
        if !self.contains(&effect) {
            self.list[usize::from(self.len)] = effect;
            self.len += 1;
        }
        self
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.list[..self.len.into()]
    }
}

impl PartialEq for Effects {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl std::hash::Hash for Effects {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u8(self.len);
    }
}

/// Keeps the first of any effect that comes twice.
impl FromIterator<Effect> for Effects {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        effects.into_iter().fold(Self::NONE, Self::and)
    }
}
