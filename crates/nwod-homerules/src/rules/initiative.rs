//! d10 + Dexterity + Composure. Ties go to the higher bonus, and then by lot.
//!
//! Those still tied are a group: each member is tied with the one before him in the order.

use std::cmp::Reverse;

use dice_core::{Chance, Die, Group, Who};
use smallvec::SmallVec;

use super::event::{Dice, total};
use super::{Event, Purpose, Sheets, Source};
use crate::sheet::Sheet;

/// No totals are kept, unless a sheet gives one. Beside that, those of a settled order count as
/// having rolled a 5.
pub(crate) fn at_the_start(sheets: &Sheets, is_settled: bool) -> Vec<Option<i32>> {
    let has_given = sheets.each.iter().any(|it| it.initiative.is_some());
    let assumed = |(who, sheet): (Who, &Sheet)| {
        (is_settled && sheet.initiative.is_none()).then(|| 5 + total(&bonus(sheets, who)))
    };
    Who::each(&sheets.each).filter(|_| has_given).map(assumed).collect()
}

/// Whether totals are kept, and his is still to come.
pub(crate) fn is_to_roll(totals: &[Option<i32>], who: Who) -> bool {
    totals.get(who.index()) == Some(&None)
}

/// He goes on after `other`, who is later in the order, and takes that one's total.
pub(crate) fn delay(order: &mut [Who], totals: &mut [Option<i32>], [who, other]: [Who; 2]) {
    let [from, to] = [who, other].map(|each| order.iter().position(|it| *it == each).unwrap_or(0));
    order[from..=to.max(from)].rotate_left(1);
    if let Some(Some(total)) = totals.get(other.index()).filter(|_| !is_to_roll(totals, who)) {
        totals[who] = Some(*total);
    }
}

/// Everybody rolls. Returns those who are tied.
pub(crate) fn roll(
    sheets: &Sheets,
    order: &mut [Who],
    totals: &mut [Option<i32>],
    chance: &mut impl Chance<Event>,
) -> Group {
    sort(order, |who| {
        let rolled = roll_for(sheets, who, totals, chance);
        totals.get_mut(who.index()).into_iter().for_each(|kept| *kept = Some(rolled));
        (rolled, total(&bonus(sheets, who)))
    })
}

/// One who has joined the fight, or has been given a total, takes his place as a turn begins: after
/// all whom he does not beat.
pub(crate) fn admit_latecomers(
    sheets: &Sheets,
    order: &mut [Who],
    totals: &mut [Option<i32>],
    chance: &mut impl Chance<Event>,
) {
    let latecomers: Group = Who::all(totals.len()).filter(|it| totals[*it].is_none()).collect();
    for who in latecomers.iter() {
        totals[who] = Some(roll_for(sheets, who, totals, chance));
        let rank = |who: Who| (totals[who], total(&bonus(sheets, who)));
        let Some(place) = order.iter().position(|other| *other == who) else { continue };
        order[place..].rotate_left(1);
        let ahead = order[..order.len() - 1]
            .iter()
            .take_while(|it| totals[**it].is_none() || rank(**it) >= rank(who))
            .count();
        order[ahead..].rotate_right(1);
        chance.tell(|| Event::TakesPlace { who, place: ahead as u32 + 1 });
    }
}

fn roll_for(
    sheets: &Sheets,
    who: Who,
    totals: &[Option<i32>],
    chance: &mut impl Chance<Event>,
) -> i32 {
    if let Some(given) = sheets[who].initiative.filter(|_| is_to_roll(totals, who)) {
        return given;
    }
    let bonus = bonus(sheets, who);
    chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Initiative, &bonus))
        + total(&bonus)
}

fn bonus(sheets: &Sheets, who: Who) -> [Dice; 2] {
    let sheet = &sheets[who];
    [(Source::Dexterity, sheet.dexterity), (Source::Composure, sheet.composure)]
}

/// The first few who are tied with each other roll again. Returns those who are still tied.
pub(crate) fn draw_lots(order: &mut [Who], tied: Group, chance: &mut impl Chance<Event>) -> Group {
    let Some(second) = order.iter().position(|who| tied.contains(*who)) else { return tied };
    let followers = order[second..].iter().take_while(|who| tied.contains(**who)).count();
    let equals = &mut order[second - 1..second + followers];
    let others = tied - equals.iter().copied().collect();
    others
        | sort(equals, |who| {
            (chance.roll_for(Die::D10, || Event::roll(Some(who), Purpose::Tie, &[])), 0)
        })
}

pub(crate) fn announce(order: &[Who], chance: &mut impl Chance<Event>) {
    for (place, who) in (1..).zip(order.iter().copied()) {
        chance.tell(|| Event::TakesPlace { who, place });
    }
}

fn sort(order: &mut [Who], mut rank_of: impl FnMut(Who) -> (i32, i32)) -> Group {
    let mut ranked =
        SmallVec::<[_; 16]>::from_iter(order.iter().map(|who| (Reverse(rank_of(*who)), *who)));
    ranked.sort_by_key(|(rank, _)| *rank);
    order.iter_mut().zip(&ranked).for_each(|(place, (_, who))| *place = *who);
    ranked.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).collect()
}
