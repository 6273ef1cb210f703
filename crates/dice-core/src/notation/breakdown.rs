//! A rolled expression part by part, for a tabletop that shows how its total comes about.

use std::ops::Range;

use super::{
    Expr, Limits, Problem, Rolled, RolledDie,
    arithmetic::{Operator, Unary},
    expr::Node,
    roller::Roller,
    tray::Cup,
};
use crate::table::Marks;

/// A part of a rolled expression, from [`Expr::break_down`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part<'e> {
    /// How it is written.
    pub formula: &'e Expr,
    /// What it comes to.
    pub total: i64,
    /// Its handfuls of dice, as places in [`Rolled::terms`].
    pub terms: Range<usize>,
    /// What it is made of.
    pub shape: Shape<'e>,
}

/// What a [`Part`] is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape<'e> {
    /// One handful of dice, and no more.
    Dice,
    /// Parts that are added up, each with its sign: 1 or -1.
    Sum(Vec<(i8, Part<'e>)>),
    /// Parts that are multiplied.
    Product(Vec<Part<'e>>),
    /// The members of a group, each with what became of it.
    Group(Vec<(Marks, Part<'e>)>),
    /// A number, or what is not broken down further, such as a rounding or a comparison.
    Whole,
}

impl Expr {
    /// Breaks a roll of it down into sums, products and groups. Another's roll may give `None`.
    ///
    /// ```
    /// use dice_core::{Table, notation::{Expr, Shape}};
    ///
    /// let critical: Expr = "(1d8 + 4) * 2".parse()?;
    /// let rolled = critical.roll(&mut Table::scripted([3]))?;
    /// let Some(Shape::Product(factors)) = critical.break_down(&rolled).map(|it| it.shape) else { panic!() };
    /// assert_eq!([factors[0].total, factors[1].total], [7, 2]);
    /// # Ok::<(), dice_core::notation::Error>(())
    /// ```
    pub fn break_down(&self, rolled: &Rolled<'_>) -> Option<Part<'_>> {
        let faces = Vec::from_iter(rolled.dice().iter().map(|die| die.face));
        Replay { faces: &faces, terms: 0 }.part(self)
    }
}

/// Works each part out again from its faces, so that rolling need not keep them all.
#[derive(Clone, Copy)]
struct Replay<'a> {
    faces: &'a [u32],
    terms: usize,
}

impl Replay<'_> {
    fn part<'e>(&mut self, formula: &'e Expr) -> Option<Part<'e>> {
        let expr = formula.without_notes();
        let mut faces = self.faces;
        let mut roller = Roller::new(&mut faces, Limits::new().dice(u32::MAX));
        let total = roller.value(expr, None).ok()?;
        let (mut within, terms) = (*self, self.terms..self.terms + roller.terms.len());
        *self = Self { faces: self.faces.get(roller.tray.dice.len()..)?, terms: terms.end };
        let shape = within.shape(expr, terms.len(), &roller.members);
        // A modifier's number may have had dice of its own.
        let shape = shape.filter(|shape| *shape == Shape::Dice || within.terms == terms.end);
        Some(Part { formula, total, terms, shape: shape.unwrap_or(Shape::Whole) })
    }

    fn shape<'e>(&mut self, expr: &'e Expr, terms: usize, marks: &[Marks]) -> Option<Shape<'e>> {
        match &expr.node {
            Node::OpenEnded => Some(Shape::Dice),
            Node::Dice(dice) if dice.members().is_empty() => (terms == 1).then_some(Shape::Dice),
            Node::Dice(group) => {
                let members = marks.iter().zip(group.members());
                members
                    .map(|(marks, it)| Some((*marks, self.part(it)?)))
                    .collect::<Option<_>>()
                    .map(Shape::Group)
            }
            Node::Unary(Unary::Negate, inner) => Some(Shape::Sum(vec![(-1, self.part(inner)?)])),
            Node::Chain(first, rest) if rest.iter().all(|(it, _)| *it == Operator::Multiply) => {
                let factors = [&**first].into_iter().chain(rest.iter().map(|(_, it)| it));
                factors.map(|it| self.part(it)).collect::<Option<_>>().map(Shape::Product)
            }
            Node::Chain(first, rest) => {
                let mut parts = vec![(1, self.part(first)?)];
                for (operator, operand) in rest {
                    let sign = match operator {
                        Operator::Add => 1,
                        Operator::Subtract => -1,
                        _ => return None,
                    };
                    parts.push((sign, self.part(operand)?));
                }
                Some(Shape::Sum(parts))
            }
            _ => None,
        }
    }
}

impl Cup for &[u32] {
    fn throw(
        &mut self,
        (count, sides): (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem> {
        let faces = self.split_off(..count as usize);
        let faces = faces.filter(|faces| faces.iter().all(|face| *face <= sides));
        record.extend(faces.ok_or(Problem::TooFewFaces { count, sides })?.iter().copied().map(die));
        Ok(())
    }
}
