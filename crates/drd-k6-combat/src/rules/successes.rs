//! Successes (Czech: úspěchy), and what they buy.

use std::ops::Deref;

use dice_core::choice;
use enumset::{EnumSet, enum_set, enum_set_union};

choice! {
    /// What successes buy.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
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
    /// Those that keep the target from getting where he was going, and from his task.
    pub(crate) const HALTING: EnumSet<Self> =
        enum_set!(Self::Grab | Self::Floor | Self::Pin | Self::PinArm);
    /// Those that can keep him from getting where he was going.
    pub(crate) const HOLDING_BACK: EnumSet<Self> =
        enum_set_union!(Self::HALTING, Self::Block, Self::Prevent);
    /// Those that can undo what he has bought in a tie.
    pub(crate) const FORESTALLING: EnumSet<Self> = enum_set!(Self::Prevent | Self::Silence);
    /// Those that can stop any part of his intent.
    pub(crate) const STOPPING: EnumSet<Self> =
        enum_set_union!(Self::HOLDING_BACK, Self::FORESTALLING);

    /// The successes that it costs. Two may be gathered over rounds, or by allies.
    #[inline]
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
}

/// Different effects in an order of preference, small enough to copy. It reads as a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effects {
    /// Filled up with wounds, so that equal lists are equal arrays.
    list: [Effect; Effect::ALL.len()],
    len: u8,
    pub(crate) set: EnumSet<Effect>,
}

impl Effects {
    /// Nothing.
    pub const NONE: Self =
        Self { list: [Effect::Wound; Effect::ALL.len()], len: 0, set: EnumSet::new() };
    /// A wound, and nothing else.
    pub const WOUND: Self = Self { len: 1, set: enum_set!(Effect::Wound), ..Self::NONE };

    /// These and one more, unless it is among them.
    #[inline]
    pub(crate) fn and(mut self, effect: Effect) -> Self {
        if !self.has(effect) {
            self.list[self.len as usize] = effect;
            self.len += 1;
            self.set.insert(effect);
        }
        self
    }

    #[inline]
    pub(crate) fn has(&self, effect: Effect) -> bool {
        self.set.contains(effect)
    }

    #[inline(always)]
    pub(crate) fn without(&self, lost: EnumSet<Effect>) -> Self {
        if self.set.is_disjoint(lost) {
            return *self;
        }
        self.iter().copied().filter(|effect| !lost.contains(*effect)).collect()
    }
}

impl Deref for Effects {
    type Target = [Effect];

    #[inline]
    fn deref(&self) -> &[Effect] {
        &self.list[..self.len.into()]
    }
}

/// Keeps the first of any effect that comes twice.
impl FromIterator<Effect> for Effects {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        effects.into_iter().fold(Self::NONE, Self::and)
    }
}
