//! Following orders, which come before any tactic.

use dice_core::{Chance, Die, Group, Who, Within, cast::Stands};
use smallvec::SmallVec;

use super::footwork::nearest;
use super::targets::{lot_of, pick_targets};
use crate::fight::{Error, Intent, Movement, Object, Order, Party, Situation};
use crate::rules::Event;

/// The first of his orders whose condition holds and which is legal now, or else what he does `by_tactic`.
#[inline(never)]
pub(crate) fn follow<C: Chance<Event>>(
    now: &Situation<'_>,
    mut by_tactic: impl FnMut(&mut C) -> Result<Intent, Error>,
    chance: &mut C,
) -> Result<(Intent, bool), Error> {
    let (Situation { view, who, .. }, mut usual) = (*now, None);
    for order in &view.scene.orders[who] {
        let holds = |other| {
            let holds = view.scene.abilities.holds(&order.when, (who, other), &view);
            holds.map_err(|error| error.widen()).within(&order.path)
        };
        let is_used_up = |it| view.scene.abilities.count(&view.ledger, who, it) <= 0;
        if order.intent.uses.is_some_and(is_used_up) || !(order.when.needs_other() || holds(None)?)
        {
            continue;
        }
        // His tactic may take a die, so it is asked only if that matters.
        let is_aimed = order.intent.targets.contains(who) || order.intent.aims_at().is_some();
        if order.party == Party::Foe && (is_aimed || order.when.needs_other()) && usual.is_none() {
            usual = Some(by_tactic(chance)?);
        }
        let usual = usual.as_ref().unwrap_or(&Intent::WAIT);
        for other in parties(now, order, usual) {
            if (!order.when.needs_other() || holds(Some(other))?)
                && let Some(intent) = aimed_at(now, order, (other, usual), &mut lot_of(who, chance))
            {
                return Ok((intent, true));
            }
        }
    }
    usual.map_or_else(|| by_tactic(chance), Ok).map(|intent| (intent, false))
}

/// Each of his orders that is legal now, whatever its condition, for a player or an adviser to choose from.
pub(crate) fn options<'a>(now: &'a Situation<'_>) -> impl Iterator<Item = Intent> + 'a {
    let usual = now.view.intent(now.who);
    now.view.scene.orders[now.who].iter().flat_map(move |order| {
        let each = parties(now, order, usual).into_iter();
        each.filter_map(move |other| aimed_at(now, order, (other, usual), &mut |_| 1))
    })
}

/// Those whom it could be about, best first. One who is named and has fallen is no target any more.
fn parties(
    now: &Situation<'_>,
    Order { intent, party, .. }: &Order,
    usual: &Intent,
) -> SmallVec<[Who; 4]> {
    let (Situation { view, who, .. }, cast) = (*now, &now.view.scene.cast);
    let about = |it: &Intent| {
        it.targets_as_named().chain(it.aims_at()).chain(it.movement.way().map(|it| it.1))
    };
    let among = match party {
        Party::Named => {
            let tended = intent.patient().or(intent.victim());
            let standing = about(intent).find(|it| *it != who && view.status(*it).stands());
            return tended.or(standing).into_iter().collect();
        }
        Party::Foe => {
            let foe = about(usual).find(|it| now.enemies().contains(*it));
            return foe.or_else(|| nearest(now, now.enemies())).into_iter().collect();
        }
        Party::Patient => cast.everybody() - cast.enemies_of(who),
        Party::Victim => cast.enemies_of(who) & now.fallen(),
    };
    let is_in_need =
        |it: &Who| !view.status(*it).dead && view.status(*it).hp < view.sheet(*it).full_hp;
    let mut each = SmallVec::from_iter(among.iter().filter(is_in_need));
    each.sort_by_key(|it| (view.status(*it).hp, cast.name(*it)));
    each
}

/// The order as an intent about that `other`, if it is legal.
fn aimed_at(
    now: &Situation<'_>,
    order: &Order,
    (other, usual): (Who, &Intent),
    lot: &mut impl FnMut(Die) -> i32,
) -> Option<Intent> {
    let (Situation { view, who, .. }, mut intent) = (*now, order.intent);
    intent.object = match intent.object {
        Object::Fighter(it) if it == who => Object::Fighter(other),
        Object::Remedy { points, .. } if order.party == Party::Patient => {
            Object::Remedy { patient: other, points }
        }
        named => named,
    };
    let closest = || nearest(now, now.enemies()).unwrap_or(other);
    intent.movement = match intent.movement {
        Movement::Approach(it) if it == who => Movement::Approach(other),
        Movement::Retreat(it) if it == who => Movement::Retreat(closest()),
        Movement::Flee(it) if it == who => Movement::Flee(closest()),
        named => named,
    };
    if !intent.targets.remove(who) {
        intent.targets = intent.targets & view.standing();
        let has_lost_them = intent.targets.is_empty() && !order.intent.targets.is_empty();
        return Some(intent).filter(|it| !has_lost_them && now.can(it));
    }
    let on = move |enemy| Intent { targets: Group::of(enemy), ..intent };
    let mut open: Group = now.enemies().iter().filter(|enemy| now.can(&on(*enemy))).collect();
    // Where the condition was about one enemy, it is he or nobody.
    if order.when.needs_other() && !open.contains(other) {
        open = Group::EMPTY;
    }
    if open.is_empty() {
        let meets_a_charge =
            intent.meets_a_charge || matches!(intent.movement, Movement::Approach(_));
        let is_something = intent.task.is_some() || intent.movement != Movement::Stay;
        return Some(Intent { meets_a_charge, ..intent })
            .filter(|it| order.may_not_attack && is_something && now.can(it));
    }
    let first = if open.contains(other) { other } else { open.first()? };
    let (arms, preferred) =
        (view.arms(who, &on(first)), [other].into_iter().chain(usual.targets_as_named()));
    pick_targets(now, &mut intent, &arms, (open, preferred), lot);
    Some(intent).filter(|it| now.can(it)).or(Some(on(first)))
}
