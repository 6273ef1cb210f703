use crate::fight::Offer;
use crate::rules::Effects;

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
        // One aim is bought, or begun, with any success.
        if offer.open.len() < 2 { offer.open } else { in_order(offer) }
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

fn in_order(offer: &Offer<'_>) -> Effects {
    let (mut bought, mut left) = (Effects::NONE, offer.successes);
    for effect in offer.open.iter().copied() {
        let cost = offer.cost_after(effect, &bought);
        if left > 0 || cost == 0 {
            (bought, left) = (bought.and(effect), left.saturating_sub(cost));
        }
    }
    bought
}
