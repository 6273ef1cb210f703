//! d10 + Dexterity + Composure. Ties go to the higher bonus, and then by lot.
//!
//! Those still tied are a group: each member is tied with the one before him in the order.

use std::cmp::Reverse;

use dice_core::{Chance, Die, Group, Who};

use super::FightState;
use crate::{
    Event, Purpose, Source,
    cast::Cast,
    event::{Dice, total},
};

/// Everybody rolls. Returns those who are tied.
pub(super) fn roll(cast: &Cast, state: &mut FightState, chance: &mut impl Chance<Event>) -> Group {
    sort(&mut state.order, |who| {
        let rolled = roll_for(cast, who, chance);
        state.initiative.get_mut(who.index()).into_iter().for_each(|kept| *kept = Some(rolled));
        (rolled, total(&bonus(cast, who)))
    })
}

/// One who has joined the fight rolls as a turn begins, and goes after all whom he does not beat.
pub(super) fn admit_latecomers(
    cast: &Cast,
    state: &mut FightState,
    chance: &mut impl Chance<Event>,
) {
    let FightState { initiative, order, .. } = state;
    let latecomers: Group =
        Who::all(initiative.len()).filter(|it| initiative[*it].is_none()).collect();
    for who in latecomers.iter() {
        initiative[who] = Some(roll_for(cast, who, chance));
        let rank = |who: Who| (initiative[who], total(&bonus(cast, who)));
        order.retain(|other| *other != who);
        let ahead = order.iter().take_while(|other| rank(**other) >= rank(who)).count();
        order.insert(ahead, who);
        chance.tell(|| Event::TakesPlace { who, place: ahead as u32 + 1 });
    }
}

fn roll_for(cast: &Cast, who: Who, chance: &mut impl Chance<Event>) -> i32 {
    let bonus = bonus(cast, who);
    chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Initiative, &bonus))
        + total(&bonus)
}

fn bonus(cast: &Cast, who: Who) -> [Dice; 2] {
    let sheet = cast.sheet(who);
    [(Source::Dexterity, sheet.dexterity), (Source::Composure, sheet.composure)]
}

/// The first few who are tied with each other roll again. Returns those who are still tied.
pub(super) fn draw_lots(order: &mut [Who], tied: Group, chance: &mut impl Chance<Event>) -> Group {
    let Some(second) = order.iter().position(|who| tied.contains(*who)) else { return tied };
    let followers = order[second..].iter().take_while(|who| tied.contains(**who)).count();
    let equals = &mut order[second - 1..second + followers];
    let others = tied - equals.iter().copied().collect();
    others
        | sort(equals, |who| {
            (chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Tie, &[])), 0)
        })
}

pub(super) fn announce(order: &[Who], chance: &mut impl Chance<Event>) {
    for (place, who) in (1..).zip(order.iter().copied()) {
        chance.tell(|| Event::TakesPlace { who, place });
    }
}

fn sort(order: &mut [Who], mut rank_of: impl FnMut(Who) -> (i32, i32)) -> Group {
    let mut ranks = [(0, 0); Group::CAPACITY];
    order.iter().for_each(|who| ranks[who.index()] = rank_of(*who));
    order.sort_by_key(|who| Reverse(ranks[who.index()]));
    let ties = order.windows(2).filter(|pair| ranks[pair[0].index()] == ranks[pair[1].index()]);
    ties.map(|pair| pair[1]).collect()
}
