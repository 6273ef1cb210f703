//! Successes (Czech: úspěchy), and what they buy.

use std::ops::Deref;

use dice_core::{Who, choice};

use crate::{Error, Problem, Status};

/// The successes that a margin earns: one from 0, two from 3, three from 6.
///
/// ```
/// assert_eq!([-1, 0, 2, 3, 6, 9].map(drd_k6_combat::successes), [0, 1, 1, 2, 3, 3]);
/// ```
#[inline]
pub const fn successes(margin: i32) -> u8 {
    match margin {
        ..0 => 0,
        0..3 => 1,
        3..6 => 2,
        6.. => 3,
    }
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
        /// His task and his movement, or one named effect, do not happen.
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
    }
}

impl Effect {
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

    /// Whether it keeps the target from getting where he was going, and from his task.
    pub(crate) const fn halts(self) -> bool {
        use Effect::*;
        matches!(self, Grab | Floor | Pin | PinArm)
    }

    /// Whether it can stop some part of the target's intent, and so is resolved first.
    #[inline]
    pub(crate) const fn can_stop(self) -> bool {
        self.halts() || matches!(self, Self::Block | Self::Prevent)
    }

    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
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
}

impl Deref for Effects {
    type Target = [Effect];

    #[inline]
    fn deref(&self) -> &[Effect] {
        &self.list[..self.len.into()]
    }
}

impl PartialEq for Effects {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl std::hash::Hash for Effects {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u8(self.len);
    }
}

/// Keeps the first of any effect that comes twice.
impl FromIterator<Effect> for Effects {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        effects.into_iter().fold(Self::NONE, |mut all, effect| {
            if !all.contains(&effect) {
                all.list[usize::from(all.len)] = effect;
                all.len += 1;
            }
            all
        })
    }
}

/// Successes that wait to be spent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Offer<'a> {
    /// Who has earned them.
    pub who: Who,
    /// Against whom.
    pub target: Who,
    /// How he is.
    pub target_status: &'a Status,
    /// How many: 1 to 3.
    pub successes: u8,
    /// What he declared, less whatever has been prevented.
    pub open: Effects,
}

impl Offer<'_> {
    /// What an effect still costs, after what has been paid towards it.
    #[inline]
    pub fn cost(&self, effect: Effect) -> u8 {
        effect.cost() - u8::from(self.target_status.half_paid & effect.bit() != 0)
    }
}

/// Decides, after the roll, what successes go to. A closure will do.
///
/// The last effect chosen may be one success short: it is then begun, for somebody to finish. To
/// choose more, or anything that is not open, ends the play with a [`Foul`](dice_core::Foul).
///
/// ```
/// use drd_k6_combat::{Effect, Effects, InOrder, Offer, Spending};
///
/// fn merciful(offer: &Offer<'_>) -> Effects {
///     let nearly_out = offer.target_status.hp() <= 2;
///     InOrder.spend(offer).iter().copied().filter(|e| !nearly_out || *e != Effect::Wound).collect()
/// }
/// # fn takes(_: impl Spending) {}
/// # takes(merciful);
/// ```
pub trait Spending {
    /// What to buy, in order.
    fn spend(&self, offer: &Offer<'_>) -> Effects;

    /// Whether tests show that the choice follows from the offer alone. Until then a round with it
    /// is checked, as [`Game::is_trusted`](dice_core::Game::is_trusted) tells.
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<F: Fn(&Offer<'_>) -> Effects> Spending for F {
    fn spend(&self, offer: &Offer<'_>) -> Effects {
        self(offer)
    }
}

/// Buys what was declared, in that order, for as long as any success is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InOrder;

impl Spending for InOrder {
    #[inline]
    fn spend(&self, offer: &Offer<'_>) -> Effects {
        let mut spent = 0;
        let affordable = offer.open.iter().take_while(|effect| {
            spent += offer.cost(**effect);
            spent - offer.cost(**effect) < offer.successes
        });
        Effects { len: affordable.count() as u8, ..offer.open }
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
