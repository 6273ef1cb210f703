//! The choice that a fighter has, once his roll is known.

use dice_core::Who;
use enumset::EnumSet;

use super::{Error, Problem, Status};
use crate::rules::{Effect, Effects};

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
    /// All that he declared.
    pub(super) aims: EnumSet<Effect>,
    /// Whether the target is on his way to an item.
    pub(super) target_fetches: bool,
}

/// What his successes have gone to.
#[derive(Clone, Copy)]
pub(crate) struct Purchase {
    pub(super) bought: EnumSet<Effect>,
    /// The effect that he was one success short of.
    pub(super) begun: Option<Effect>,
}

impl Offer<'_> {
    /// What an effect still costs, on top of those `bought` and of what has been paid towards it.
    /// The success that floors a man on his way to an item may also stand guard over it.
    #[inline]
    pub fn cost_after(&self, effect: Effect, bought: &[Effect]) -> u8 {
        match effect {
            Effect::Block if self.target_fetches && bought.contains(&Effect::Floor) => 0,
            Effect::Floor if self.target_fetches && bought.contains(&Effect::Block) => 0,
            _ => effect.cost() - u8::from(self.target_status.is_half_paid(effect)),
        }
    }

    /// What he declared, in that order, for as long as any success is left.
    #[inline]
    pub fn in_order(&self) -> Effects {
        // One aim is bought, or begun, with any success.
        if self.open.len() < 2 {
            return self.open;
        }
        let (mut bought, mut left) = (Effects::NONE, self.successes);
        for effect in self.open.iter().copied() {
            let cost = self.cost_after(effect, &bought);
            if left > 0 || cost == 0 {
                (bought, left) = (bought.and(effect), left.saturating_sub(cost));
            }
        }
        bought
    }

    /// Holds what he has `chosen` to his aims and to his successes.
    #[inline(always)]
    pub(crate) fn pay(&self, chosen: &Effects) -> Result<Purchase, Error> {
        // Any success pays for a wound.
        if chosen.set == Effects::WOUND.set && self.open.has(Effect::Wound) {
            return Ok(Purchase { bought: chosen.set, begun: None });
        }
        self.pay_for_each(*chosen)
    }

    fn pay_for_each(&self, chosen: Effects) -> Result<Purchase, Error> {
        let (mut purchase, mut paid, successes) =
            (Purchase { bought: EnumSet::new(), begun: None }, 0, self.successes);
        for (at, effect) in chosen.iter().copied().enumerate() {
            let price = self.cost_after(effect, &chosen[..at]);
            let problem = match self.open.has(effect) {
                false if self.aims.contains(effect) => Problem::Prevented { effect },
                false => Problem::OutsideIntent { effect },
                true if paid >= successes && price > 0 => {
                    Problem::TooFewSuccesses { cost: paid + price, successes }
                }
                true => {
                    paid += price;
                    match paid <= successes || price == 0 {
                        true => purchase.bought |= effect,
                        false => purchase.begun = Some(effect),
                    }
                    continue;
                }
            };
            return Err(Error::new("spend", problem));
        }
        Ok(purchase)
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
