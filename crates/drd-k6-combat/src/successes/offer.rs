//! The choice that a fighter has, once his roll is known.

use dice_core::Who;

use crate::{Effect, Effects, Status};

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
    /// Whether the target is on his way to an item.
    pub(super) target_fetches: bool,
}

impl Offer<'_> {
    /// What an effect still costs, after what has been paid towards it.
    pub fn cost(&self, effect: Effect) -> u8 {
        effect.cost() - u8::from(self.target_status.is_half_paid(effect))
    }

    /// What an effect costs on top of those `bought`. The success that floors a man on his way to
    /// an item may also stand guard over it.
    pub fn cost_after(&self, effect: Effect, bought: &[Effect]) -> u8 {
        match effect {
            Effect::Block if self.target_fetches && bought.contains(&Effect::Floor) => 0,
            Effect::Floor if self.target_fetches && bought.contains(&Effect::Block) => 0,
            _ => self.cost(effect),
        }
    }

    /// Each way to spend them that leaves none over while anything is open.
    pub(crate) fn ways_to_spend(&self) -> Vec<Effects> {
        let mut ways = Vec::new();
        self.spend_on(&self.open, (Effects::NONE, self.successes), &mut ways);
        ways
    }

    /// Adds the ways that go on from what is `bought`, with any of the `further` effects.
    fn spend_on(&self, further: &[Effect], (bought, left): (Effects, u8), ways: &mut Vec<Effects>) {
        let price = |effect: &Effect| self.cost_after(*effect, &bought);
        for (at, effect) in further.iter().enumerate().filter(|(_, it)| price(it) <= left) {
            self.spend_on(&further[at + 1..], (bought.and(*effect), left - price(effect)), ways);
        }
        let mut others = self.open.iter().filter(|effect| !bought.contains(effect));
        if left == 1 {
            ways.extend(others.clone().filter(|it| price(it) == 2).map(|begun| bought.and(*begun)));
        }
        if others.all(|effect| left == 0 && price(effect) > 0) {
            ways.push(bought);
        }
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
    fn spend(&self, offer: &Offer<'_>) -> Effects {
        let (mut bought, mut left) = (Effects::NONE, offer.successes);
        for effect in offer.open.iter().copied() {
            let cost = offer.cost_after(effect, &bought);
            if left > 0 || cost == 0 {
                (bought, left) = (bought.and(effect), left.saturating_sub(cost));
            }
        }
        bought
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
