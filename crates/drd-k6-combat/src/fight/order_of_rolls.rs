//! The order of rolls (Czech: pořadí házení): as the table chooses, but whatever could stop an
//! intent comes before that intent.

use dice_core::{Group, Who};
use enumset::EnumSet;

use super::{Clash, Means, View};
use crate::rules::{Effect, Task};

/// The search goes on from the place `in_turn` of the clash before, if that had one.
#[inline(always)]
pub(crate) fn next_clash(view: View<'_>, in_turn: Option<u8>) -> Option<Clash> {
    let could_stop_any = |who: Who| {
        !view.plans[who].pending.is_empty()
            && !view.intent(who).aims.set.is_disjoint(Effect::STOPPING)
    };
    let from = match in_turn {
        None if view.stirring.iter().any(could_stop_any) => return first_to_stop(view),
        place => place.unwrap_or(0),
    };
    for (place, &who) in view.scene.order.iter().enumerate().skip(from.into()) {
        if let Some(target) = view.plans[who].pending.first() {
            return Some(Clash { who, target, in_turn: Some(place as u8) });
        }
    }
    None
}

fn first_to_stop(view: View<'_>) -> Option<Clash> {
    let attackers =
        view.scene.order.iter().copied().filter(|who| !view.plans[*who].pending.is_empty());
    let aiming_at = |effects: EnumSet<Effect>| {
        attackers.clone().filter(move |who| !view.intent(*who).aims.set.is_disjoint(effects))
    };
    // Where the table gives no order, those who hold others back go first.
    let holds_back = aiming_at(Effect::HOLDING_BACK).next().filter(|_| !view.scene.has_order);
    let who = holds_back.or_else(|| attackers.clone().next())?;
    let mut clash = Clash { who, target: view.plans[who].pending.first()?, in_turn: None };

    // Two may each be able to stop the other, so nobody is passed over twice.
    let mut stoppers: Group = aiming_at(Effect::STOPPING).collect();
    loop {
        stoppers.remove(clash.who);
        match stoppers.iter().find_map(|stopper| comes_before(view, stopper, clash)) {
            Some(earlier) => clash = earlier,
            None => return Some(clash),
        }
    }
}

/// The clash in which `stopper` could stop what either side of `clash` means to do in it.
fn comes_before(view: View<'_>, stopper: Who, clash: Clash) -> Option<Clash> {
    let sides = [(clash.who, clash.target), (clash.target, clash.who)];
    let (target, _) = sides.into_iter().find(|&(victim, opponent)| {
        opponent != stopper
            && view.plans[stopper].pending.contains(victim)
            && could_stop(view, stopper, victim, opponent)
    })?;
    Some(Clash { who: stopper, target, in_turn: None })
}

/// Whether one of his aims would keep `victim` from what he means to do against `opponent`.
fn could_stop(view: View<'_>, stopper: Who, victim: Who, opponent: Who) -> bool {
    let (own, his) = (view.intent(stopper), view.intent(victim));
    let arms = view.plans[victim].pending.contains(opponent).then(|| *view.armed(victim));
    let casts = arms.map_or(his.does(Task::Ward), |arms| arms.spell.is_some());
    let runs = arms.is_some_and(|arms| arms.is_melee() && !view.in_contact(victim, opponent));
    let fetches = arms.is_some_and(|arms| arms.is_fetched);
    own.aims.iter().any(|aim| match (aim, own.prevents) {
        (Effect::Prevent, Some(effect)) => arms.is_some() && his.aims.has(effect),
        (Effect::Prevent, None) => runs || fetches || casts || his.does(Task::FullDefence),
        (Effect::Silence, _) => casts,
        (Effect::Block, _) => runs || (arms.is_some() && his.means == Some(Means::Item)),
        (hold, _) => Effect::HALTING.contains(*hold) && (runs || fetches),
    })
}
