//! Works an expression out on real dice.

use std::ops::Range;

use rand_core::Rng;
use smallvec::SmallVec;

use super::{
    Dice, Error, Expr, Limits, Problem, Rolled, RolledDie, Term,
    arithmetic::{Fraction, Number},
    error::Span,
    expr::{Node, Note},
    handful::Handful,
    look::Bound,
    steps::Recipe,
    tray::{Cup, Tray},
};
use crate::{Table, table::Marks};

pub(super) struct Roller<'e, 't, R> {
    pub(super) tray: Tray<'t, R>,
    pub(super) terms: SmallVec<[Term<'e>; 1]>,

    pub(super) bound: Vec<Bound>,
    /// What a name stands for that no `let` has bound.
    given: &'t dyn Fn(&str) -> i64,
    /// What became of the members of the last group.
    pub(super) members: Vec<Marks>,
}

impl<'e, R: Rng> Roller<'e, '_, Table<R>> {
    /// Rolls a whole expression, which must use up any given faces.
    #[inline]
    pub(super) fn whole(&mut self, expr: &'e Expr) -> Result<i64, Error> {
        let total = self.value(expr, None)?;
        self.tray
            .cup
            .check_used_up()
            .map_err(|error| Error::new(expr.span, Problem::Faces(error)))?;
        Ok(total)
    }
}

impl<'e, 't, R: Cup> Roller<'e, 't, R> {
    #[inline]
    pub(super) fn new(cup: &'t mut R, limits: Limits) -> Self {
        let tray = Tray { cup, limits, dice: Vec::with_capacity(8), looks: 0 };
        Self::on(tray, &|_| 0)
    }

    /// For an expression that has no dice, and so needs no memory for them.
    #[inline]
    pub(super) fn of_names(cup: &'t mut R, given: &'t dyn Fn(&str) -> i64) -> Self {
        Self::on(Tray { cup, limits: Limits::new(), dice: Vec::new(), looks: 0 }, given)
    }

    #[inline]
    fn on(tray: Tray<'t, R>, given: &'t dyn Fn(&str) -> i64) -> Self {
        Self { tray, terms: SmallVec::new(), bound: Vec::new(), given, members: Vec::new() }
    }

    /// Starts afresh, keeping its memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.terms.clear();
        self.tray.dice.clear();
        self.tray.looks = 0;
    }

    #[inline]
    pub(super) fn value<N: Number>(
        &mut self,
        expr: &'e Expr,
        label: Option<&'e str>,
    ) -> Result<N, Error> {
        if let Node::Number(number) = expr.node {
            Ok(N::whole(number))
        } else {
            self.work_out(expr, label)
        }
    }

    fn work_out<N: Number>(&mut self, expr: &'e Expr, label: Option<&'e str>) -> Result<N, Error> {
        let span = expr.span;
        let whole = match &expr.node {
            Node::Decimal(digits, places) => {
                return N::decimal(*digits, *places).map_err(|problem| Error::new(span, problem));
            }
            Node::Unary(sign, inner) => return sign.apply(self.value(inner, label)?, span),
            Node::Noted(inner, note, text) => {
                return self.value(inner, if *note == Note::Label { Some(text) } else { label });
            }
            Node::Chain(first, rest) => {
                return rest.iter().try_fold(
                    self.value(first, label)?,
                    |left, (operator, operand)| {
                        operator.apply(left, self.value(operand, label)?, operand.span)
                    },
                );
            }
            Node::If(parts) => {
                let holds = self.value::<N>(&parts[0], label)?.is_true();
                return self.value(&parts[if holds { 1 } else { 2 }], label);
            }
            Node::Let(name, parts) => {
                let total = self.value(&parts[0], label)?;
                let dice = self.last_values();
                self.bound.push(Bound { name: name.clone(), total, dice });
                let result = self.value(&parts[1], label);
                self.bound.pop();
                return result;
            }
            Node::Number(number) => *number,
            Node::Round(rounding, inner) => {
                rounding.apply(self.value::<Fraction>(inner, label)?, span)?
            }
            Node::Named(name) => match self.bound.iter().rfind(|it| it.name == *name) {
                Some(bound) => bound.total,
                None => (self.given)(name),
            },
            Node::Look(name, look) => {
                let number = look.target().map_or(Ok(0), |it| self.value(&it.number, label))?;
                self.tray.look_at(Bound::find(&self.bound, name).dice.len(), span)?;
                look.at(&Bound::find(&self.bound, name).dice, number)
            }
            Node::Dice(dice) if dice.members().is_empty() => self.handful(dice, expr, label)?,
            Node::Dice(group) => self.group(group, span, label)?,
            Node::OpenEnded => self.open_ended(expr, label)?,
        };
        Ok(N::whole(whole))
    }

    /// What the dice of the last handful show, as [`Bound`] has it.
    fn last_values(&self) -> Vec<(i64, u32)> {
        let dice = self.terms.last().map_or(&[][..], |term| &self.tray.dice[term.dice.clone()]);
        let mut values = Vec::from_iter(dice.iter().map(|die| die.value));
        values.sort_unstable();
        values.chunk_by(i64::eq).map(|same| (same[0], same.len() as u32)).collect()
    }

    fn open_ended(&mut self, formula: &'e Expr, label: Option<&'e str>) -> Result<i64, Error> {
        let first = self.tray.dice.len();
        let total = self.tray.throw_open_ended(formula.span)?;
        self.terms.push(Term {
            formula,
            label,
            total,
            counts: false,
            dice: first..self.tray.dice.len(),
        });
        Ok(total)
    }

    #[inline]
    fn handful(
        &mut self,
        dice: &'e Dice,
        formula: &'e Expr,
        label: Option<&'e str>,
    ) -> Result<i64, Error> {
        let mut recipe = Recipe::default();
        dice.write_recipe(&mut recipe, formula.span, self.tray.limits.dice, |number| {
            self.value(number, label)
        })?;
        let first = self.tray.dice.len();
        let total =
            Handful { tray: &mut self.tray, recipe: &recipe, span: formula.span, first, waves: 0 }
                .roll()?;
        let counts = recipe.counted.is_some() && !recipe.has_margin();
        self.terms.push(Term { formula, label, total, counts, dice: first..self.tray.dice.len() });
        Ok(total)
    }

    /// Its members stand in as dice for as long as its modifiers are applied.
    fn group(&mut self, group: &'e Dice, span: Span, label: Option<&'e str>) -> Result<i64, Error> {
        let recipe =
            group.recipe(span, self.tray.limits.dice, |number| self.value(number, label))?;
        let mut members = SmallVec::<[(i64, Range<usize>); 8]>::new();
        for member in group.members() {
            let first = self.tray.dice.len();
            members.push((self.value(member, label)?, first..self.tray.dice.len()));
        }
        let first = self.tray.dice.len();
        self.tray.dice.extend(members.iter().map(|(value, _)| RolledDie::new(0, 0, 0, *value)));
        let total =
            Handful { tray: &mut self.tray, recipe: &recipe, span, first, waves: 0 }.modify();
        for (at, (_, dice)) in members.into_iter().enumerate() {
            if self.tray.dice[first + at].marks.discarded {
                self.tray.dice[dice].iter_mut().for_each(|die| die.marks.discarded = true);
            }
        }
        self.members.clear();
        self.members.extend(self.tray.dice.drain(first..).map(|member| member.marks));
        total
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
        Ok(Rolled { total, terms: roller.terms, dice: roller.tray.dice })
    }

    /// Rolls it, and on an error still gives the terms that were finished, with a total of 0. With
    /// physical dice, [`TooFewFaces`](super::Problem::TooFewFaces) says which to throw next.
    #[inline]
    pub fn roll_as_far_as_possible<R: Rng>(
        &self,
        table: &mut Table<R>,
        limits: Limits,
    ) -> (Rolled<'_>, Option<Error>) {
        let mut roller = Roller::new(table, limits);
        let (total, error) =
            roller.whole(self).map_or_else(|error| (0, Some(error)), |total| (total, None));
        (Rolled { total, terms: roller.terms, dice: roller.tray.dice }, error)
    }
}
