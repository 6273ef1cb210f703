//! Defense (Czech: obrana), and the wound penalty: what a fighter's state takes off a pool.

use super::{Source, event::Dice};
use crate::sheet::{Nature, Sheet, Status};

/// The dice that a point of Willpower gives.
pub(super) const WILLPOWER: i32 = 3;

/// A combat skill's dice. At 0 it costs one.
pub(super) fn skill(source: Source, dots: i32) -> Dice {
    if dots > 0 { (source, dots) } else { (Source::Unskilled, -1) }
}

/// The wound penalty on his attacks. Gauru ignores it.
#[inline]
pub(super) fn wound_penalty(sheet: &Sheet, status: &Status) -> i32 {
    if sheet.nature == Nature::Gauru { 0 } else { status.track.penalty() }
}

/// His Defense against the next attack in this turn. A dodge doubles it.
#[inline]
pub(super) fn defense_left(sheet: &Sheet, status: &Status) -> i32 {
    unspent(sheet, status).max(0)
}

#[inline]
fn unspent(sheet: &Sheet, status: &Status) -> i32 {
    (if status.dodging { 2 * sheet.defense } else { sheet.defense })
        - i32::from(status.defense_spent)
}

/// How much more of it he has left if abilities add so much, and whether that is all that he has.
pub(crate) fn extra_defense(sheet: &Sheet, status: &Status, added: i32) -> (i32, bool) {
    let (own, with_them) = (defense_left(sheet, status), (unspent(sheet, status) + added).max(0));
    (with_them - own, own == 0 && with_them > 0)
}

/// His Defense counts against an attack, which lowers it for the next.
#[inline]
pub(super) fn spend_defense(sheet: &Sheet, status: &mut Status) -> i32 {
    let left = defense_left(sheet, status);
    status.defense_spent += u8::from(left > 0);
    left
}

/// Leaves him no Defense for the rest of the turn.
pub(crate) fn give_up_defense(sheet: &Sheet, status: &mut Status) {
    while spend_defense(sheet, status) > 0 {}
}
