//! Works an expression out on real dice.

use std::ops::Range;

use rand_core::Rng;
use smallvec::SmallVec;

use super::{
    Dice, Error, Expr, Limits, Problem, RolledDie, Term,
    arithmetic::{Fraction, Number},
    expr::{Node, Note, Span},
    faces::Faces,
    handful::Handful,
    look::Bound,
    steps::Recipe,
};
use crate::{Hand, Marks, OpenEnded, Roll, Table};

pub(super) struct Roller<'e, 't, R> {
    cup: &'t mut R,
    limits: Limits,
    pub(super) terms: SmallVec<[Term<'e>; 1]>,
    pub(super) dice: Vec<RolledDie>,
    /// Dice looked at by modifiers, of which a long text could have thousands.
    looks: u64,
    pub(super) bound: Vec<Bound>,
    /// What became of the members of the last group.
    pub(super) members: Vec<Marks>,
}

/// Where faces come from.
pub(super) trait Cup {
    /// Throws `count` dice of these `sides` together, and adds each to the record as a `die`.
    fn throw(
        &mut self,
        count_and_sides: (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem>;
}

impl<R: Rng> Cup for Table<R> {
    #[inline]
    fn throw(
        &mut self,
        (count, sides): (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem> {
        if let Some(mut draw) = self.own_dice() {
            record.extend((0..count).map(|_| die(draw(sides))));
            return Ok(());
        }
        for count in (1..=count).rev() {
            let face = self.draw(sides).map_err(Problem::Faces)?;
            record.push(die(face.ok_or(Problem::TooFewFaces { count, sides })?));
        }
        Ok(())
    }
}

impl<'e, R: Rng> Roller<'e, '_, Table<R>> {
    /// Rolls a whole expression, which must use up any given faces.
    #[inline]
    pub(super) fn whole(&mut self, expr: &'e Expr) -> Result<i64, Error> {
        let total = self.value(expr, None)?;
        self.cup.check_used_up().map_err(|error| Error::new(expr.span, Problem::Faces(error)))?;
        Ok(total)
    }
}

impl<'e, 't, R: Cup> Roller<'e, 't, R> {
    #[inline]
    pub(super) fn new(cup: &'t mut R, limits: Limits) -> Self {
        let (terms, dice) = (SmallVec::new(), Vec::with_capacity(8));
        Self { cup, limits, terms, dice, looks: 0, bound: Vec::new(), members: Vec::new() }
    }

    /// Starts afresh, keeping its memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.terms.clear();
        self.dice.clear();
        self.looks = 0;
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
            Node::Named(name) => Bound::find(&self.bound, name).total,
            Node::Look(name, look) => {
                let number = look.target().map_or(Ok(0), |it| self.value(&it.number, label))?;
                self.look_at(Bound::find(&self.bound, name).dice.len(), span)?;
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
        let dice = self.terms.last().map_or(&[][..], |term| &self.dice[term.dice.clone()]);
        let mut values = Vec::from_iter(dice.iter().map(|die| die.value));
        values.sort_unstable();
        values.chunk_by(i64::eq).map(|same| (same[0], same.len() as u32)).collect()
    }

    fn open_ended(&mut self, formula: &'e Expr, label: Option<&'e str>) -> Result<i64, Error> {
        let first = self.dice.len();
        let mut hand = Throwing { roller: self, span: formula.span, wave: 0, failed: Ok(()) };
        let total = OpenEnded.throw(&mut hand).into();
        hand.failed?;
        self.terms.push(Term {
            formula,
            label,
            total,
            counts: false,
            dice: first..self.dice.len(),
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
        dice.write_recipe(&mut recipe, formula.span, self.limits.dice, |number| {
            self.value(number, label)
        })?;
        let first = self.dice.len();
        let total = Handful { roller: self, recipe: &recipe, span: formula.span, first, waves: 0 }
            .roll()?;
        let counts = recipe.counted.is_some() && !recipe.has_margin();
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
        self.members.clear();
        self.members.extend(self.dice.drain(first..).map(|member| member.marks));
        total
    }

    /// Throws `count` dice together, onto the end of the record.
    #[inline]
    pub(super) fn throw(
        &mut self,
        count: u32,
        faces: &Faces,
        wave: u32,
        span: Span,
    ) -> Result<(), Error> {
        if self.dice.len() as u64 + u64::from(count) > self.limits.dice.into() {
            return Err(Error::new(span, Problem::TooManyDice { limit: self.limits.dice }));
        }
        let sides = faces.sides();
        let die = |face| RolledDie::new(sides, face, wave, faces.worth(face));
        self.cup.throw((count, sides), &mut self.dice, die).map_err(|it| Error::new(span, it))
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

impl<R: Cup> Hand for Throwing<'_, '_, '_, R> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        let first = self.roller.dice.len();
        if self.failed.is_ok() {
            self.failed =
                self.roller.throw(count, &Faces::Run { offset: 0, sides }, self.wave, self.span);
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
