use std::cmp::Reverse;

use dice_core::{Chance, Die, Group, Who};

use crate::{Event, Purpose, Source, cast::Cast, event::total};

/// Sorts by d10 + Dexterity + Composure. Ties go to the higher bonus, and then by lot.
pub(super) fn roll_order(cast: &Cast, order: &mut [Who], chance: &mut impl Chance<Event>) {
    let mut ranks = [(0, 0); Group::CAPACITY];
    for who in order.iter().copied() {
        let sheet = cast.sheet(who);
        let bonus = [(Source::Dexterity, sheet.dexterity), (Source::Composure, sheet.composure)];
        let die = chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Initiative, &bonus));
        ranks[who.index()] = (die + total(&bonus), total(&bonus));
    }
    sort(order, &mut ranks, chance);
    for (place, who) in (1..).zip(order.iter().copied()) {
        chance.tell(|| Event::TakesPlace { who, place });
    }
}

fn sort(order: &mut [Who], ranks: &mut [(i32, i32)], chance: &mut impl Chance<Event>) {
    order.sort_unstable_by_key(|who| (Reverse(ranks[*who]), *who));
    let mut rest = order;
    while let Some(first) = rest.first().copied() {
        let count = rest.iter().take_while(|who| ranks[**who] == ranks[first]).count();
        let (tied, later) = rest.split_at_mut(count);
        if count > 1 {
            for who in tied.iter().copied() {
                let lot = chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Tie, &[]));
                ranks[who] = (lot, 0);
            }
            sort(tied, ranks, chance);
        }
        rest = later;
    }
}
