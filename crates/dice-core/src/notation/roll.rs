use std::ops::Range;

use rand_core::Rng;
use smallvec::SmallVec;

use super::{
    Dice, Error, Expr, Limits, Problem,
    expr::{Node, Span, fits},
    handful::Handful,
    steps::Recipe,
};
use crate::{Hand, Marks, OpenEnded, Roll, Table};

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
    terms: SmallVec<[Term<'e>; 1]>,
    dice: Vec<RolledDie>,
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
    dice: Range<usize>,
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

impl Expr {
    /// Rolls it at a table, within the default [`Limits`]. Numbers in parentheses are rolled before
    /// the dice that they belong to.
    pub fn roll<R: Rng>(&self, table: &mut Table<R>) -> Result<Rolled<'_>, Error> {
        self.roll_within(table, Limits::new())
    }

    /// Rolls it within other limits.
    pub fn roll_within<R: Rng>(
        &self,
        table: &mut Table<R>,
        limits: Limits,
    ) -> Result<Rolled<'_>, Error> {
        let mut roller = Roller::new(table, limits);
        let total = roller.whole(self)?;
        Ok(Rolled { total, terms: roller.terms, dice: roller.dice })
    }

    /// Rolls it, and on an error still gives the terms that were finished, with a total of 0. With
    /// physical dice, [`Problem::TooFewFaces`] says which to throw next.
    #[inline]
    pub fn roll_as_far_as_possible<R: Rng>(
        &self,
        table: &mut Table<R>,
        limits: Limits,
    ) -> (Rolled<'_>, Option<Error>) {
        let mut roller = Roller::new(table, limits);
        let (total, error) =
            roller.whole(self).map_or_else(|error| (0, Some(error)), |total| (total, None));
        (Rolled { total, terms: roller.terms, dice: roller.dice }, error)
    }
}

pub(super) struct Roller<'e, 't, R> {
    table: &'t mut Table<R>,
    limits: Limits,
    terms: SmallVec<[Term<'e>; 1]>,
    pub(super) dice: Vec<RolledDie>,
    /// Dice looked at by modifiers, of which a long text could have thousands.
    looks: u64,
}

impl<'e, 't, R: Rng> Roller<'e, 't, R> {
    #[inline]
    pub(super) fn new(table: &'t mut Table<R>, limits: Limits) -> Self {
        Self { table, limits, terms: SmallVec::new(), dice: Vec::with_capacity(8), looks: 0 }
    }

    /// Rolls a whole expression, which must use up any given faces.
    #[inline]
    fn whole(&mut self, expr: &'e Expr) -> Result<i64, Error> {
        let total = self.value(expr, None)?;
        self.table.check_used_up().map_err(|error| Error::new(expr.span, Problem::Faces(error)))?;
        Ok(total)
    }

    /// Starts afresh, keeping its memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.terms.clear();
        self.dice.clear();
        self.looks = 0;
    }

    #[inline]
    pub(super) fn value(&mut self, expr: &'e Expr, label: Option<&'e str>) -> Result<i64, Error> {
        if let Node::Number(number) = expr.node { Ok(number) } else { self.work_out(expr, label) }
    }

    fn work_out(&mut self, expr: &'e Expr, label: Option<&'e str>) -> Result<i64, Error> {
        match &expr.node {
            Node::Number(number) => Ok(*number),
            Node::Negate(inner) => fits(self.value(inner, label)?.checked_neg(), expr.span),
            Node::Abs(inner) => fits(self.value(inner, label)?.checked_abs(), expr.span),
            Node::Labelled(inner, label) => self.value(inner, Some(label)),
            Node::Chain(first, rest) => {
                rest.iter().try_fold(self.value(first, label)?, |left, (operator, operand)| {
                    operator.apply(left, self.value(operand, label)?, operand.span)
                })
            }
            Node::Dice(dice) if dice.members().is_empty() => self.handful(dice, expr, label),
            Node::Dice(group) => self.group(group, expr.span, label),
            Node::OpenEnded => {
                let first = self.dice.len();
                let mut hand = Throwing { roller: self, span: expr.span, wave: 0, failed: Ok(()) };
                let total = OpenEnded.throw(&mut hand).into();
                hand.failed?;
                self.terms.push(Term {
                    formula: expr,
                    label,
                    total,
                    counts: false,
                    dice: first..self.dice.len(),
                });
                Ok(total)
            }
        }
    }

    #[inline]
    fn handful(
        &mut self,
        dice: &'e Dice,
        formula: &'e Expr,
        label: Option<&'e str>,
    ) -> Result<i64, Error> {
        let mut recipe = Recipe::default();
        dice.write_recipe(&mut recipe, formula.span, self.limits.dice, |number| {
            self.value(number, label)
        })?;
        let first = self.dice.len();
        let total = Handful { roller: self, recipe: &recipe, span: formula.span, first, waves: 0 }
            .roll()?;
        let counts = recipe.counted.is_some();
        self.terms.push(Term { formula, label, total, counts, dice: first..self.dice.len() });
        Ok(total)
    }

    /// Its members stand in as dice for as long as its modifiers are applied.
    fn group(&mut self, group: &'e Dice, span: Span, label: Option<&'e str>) -> Result<i64, Error> {
        let recipe = group.recipe(span, self.limits.dice, |number| self.value(number, label))?;
        let mut members = SmallVec::<[(i64, Range<usize>); 8]>::new();
        for member in group.members() {
            let first = self.dice.len();
            members.push((self.value(member, label)?, first..self.dice.len()));
        }
        let first = self.dice.len();
        self.dice.extend(members.iter().map(|(value, _)| RolledDie::new(0, 0, 0, *value)));
        let total = Handful { roller: self, recipe: &recipe, span, first, waves: 0 }.modify();
        for (at, (_, dice)) in members.into_iter().enumerate() {
            if self.dice[first + at].marks.discarded {
                self.dice[dice].iter_mut().for_each(|die| die.marks.discarded = true);
            }
        }
        self.dice.truncate(first);
        total
    }

    /// Throws `count` dice together, onto the end of the record.
    #[inline]
    pub(super) fn throw(
        &mut self,
        count: u32,
        sides: u32,
        offset: i64,
        wave: u32,
        span: Span,
    ) -> Result<(), Error> {
        if self.dice.len() as u64 + u64::from(count) > self.limits.dice.into() {
            return Err(Error::new(span, Problem::TooManyDice { limit: self.limits.dice }));
        }
        if let Some(mut draw) = self.table.own_dice() {
            let faces = (0..count).map(|_| draw(sides));
            self.dice.extend(
                faces.map(|face| RolledDie::new(sides, face, wave, i64::from(face) + offset)),
            );
            return Ok(());
        }
        for count in (1..=count).rev() {
            let face =
                self.table.draw(sides).map_err(|error| Error::new(span, Problem::Faces(error)))?;
            let face =
                face.ok_or_else(|| Error::new(span, Problem::TooFewFaces { count, sides }))?;
            self.dice.push(RolledDie::new(sides, face, wave, i64::from(face) + offset));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn look_at(&mut self, dice: usize, span: Span) -> Result<(), Error> {
        self.looks += dice as u64;
        match self.looks / 32 > self.limits.dice.into() {
            true => Err(Error::new(span, Problem::TooManyDice { limit: self.limits.dice })),
            false => Ok(()),
        }
    }
}

impl RolledDie {
    #[inline]
    const fn new(sides: u32, face: u32, wave: u32, value: i64) -> Self {
        Self { sides, face, wave, value, merged: false, marks: Marks::NONE }
    }
}

/// Lets 2k6+ be thrown by its one definition.
struct Throwing<'r, 'e, 't, R> {
    roller: &'r mut Roller<'e, 't, R>,
    span: Span,
    wave: u32,
    failed: Result<(), Error>,
}

impl<R: Rng> Hand for Throwing<'_, '_, '_, R> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        let first = self.roller.dice.len();
        if self.failed.is_ok() {
            self.failed = self.roller.throw(count, sides, 0, self.wave, self.span);
        }
        self.wave += 1;
        for at in first..first + count as usize {
            match self.roller.dice.get_mut(at) {
                Some(die) => die.marks = read(die.face),
                // After a failure, a 3 and a 4 by turns end the roll either way.
                None => _ = read(3 + self.wave % 2),
            }
        }
    }
}
