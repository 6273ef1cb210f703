use std::ops::Range;

use smallvec::SmallVec;

use super::Expr;
use crate::table::Marks;

/// An expression as it was rolled.
///
/// It borrows its expression, so it serialises but does not deserialise. Its [`RolledDie`]s do both,
/// and their faces replay it.
///
/// ```
/// use dice_core::{Table, notation::Expr};
///
/// let attack: Expr = "1d20 + 2d6[fire]".parse()?;
/// let rolled = attack.roll(&mut Table::scripted([11, 2, 3]))?;
/// let fire = &rolled.terms()[1];
/// assert_eq!((fire.label, fire.total, rolled.dice_of(fire).len()), (Some("fire"), 5, 2));
/// # Ok::<(), dice_core::notation::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rolled<'e> {
    /// The result.
    pub total: i64,
    pub(super) terms: SmallVec<[Term<'e>; 1]>,
    pub(super) dice: Vec<RolledDie>,
}

/// One handful of dice within an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Term<'e> {
    /// The dice with their modifiers.
    pub formula: &'e Expr,
    /// The nearest label around them.
    pub label: Option<&'e str>,
    /// What they come to.
    pub total: i64,
    /// Whether that is a count of dice rather than their sum.
    pub counts: bool,
    pub(super) dice: Range<usize>,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RolledDie {
    /// How many sides it has.
    pub sides: u32,
    /// What it shows, from 1.
    pub face: u32,
    /// 0 for the starting dice, and one more for each handful thrown after them.
    pub wave: u32,
    /// What it is worth. A die that others were added into by `!!` is worth them all.
    pub value: i64,
    /// Whether it was added into another die by `!!`.
    pub merged: bool,
    /// What became of it.
    pub marks: Marks,
}

impl<'e> Rolled<'e> {
    /// Each handful, in the order rolled.
    pub fn terms(&self) -> &[Term<'e>] {
        &self.terms
    }

    /// Every die, in the order rolled.
    pub fn dice(&self) -> &[RolledDie] {
        &self.dice
    }

    /// The dice of one of its own terms.
    pub fn dice_of(&self, term: &Term<'_>) -> &[RolledDie] {
        self.dice.get(term.dice.clone()).unwrap_or_default()
    }
}
