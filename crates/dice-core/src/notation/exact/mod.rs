//! Exact odds of an expression, in floats or in fractions, by one set of algorithms.

mod die;
#[cfg(feature = "fractions")]
mod fractions;
mod group;
mod keep;
mod odds;
mod weight;

#[cfg(feature = "fractions")]
pub use fractions::Fractions;
use odds::{Odds, Solver};
use weight::Weight;

use super::{
    Dice, Error, Expr, Limits, Problem,
    expr::{Node, Operator, fits},
};
use crate::{Distribution, OpenEnded, Roll};

/// The most different results that are listed.
pub(super) const MAX_OUTCOMES: usize = 1_000_000;

impl Expr {
    /// Its exact odds. What has no exact method, or would take more than a few seconds, is refused.
    pub fn odds(&self) -> Result<Distribution<i64>, Error> {
        self.odds_within(Limits::new())
    }

    /// Its exact odds, within other limits.
    pub fn odds_within(&self, limits: Limits) -> Result<Distribution<i64>, Error> {
        self.check(limits)?;
        let Odds { weights, cut, .. } = Solver::new(limits).solve::<f64>(self)?;
        // Thousands of convolutions let the sum drift by rounding.
        let scale = (1.0 - cut) / weights.iter().map(|(_, p)| p).sum::<f64>();
        Ok(weights
            .into_iter()
            .map(|(x, p)| (x, p * scale))
            .collect::<Distribution<_>>()
            .with_unresolved(cut))
    }
}

impl Solver {
    fn solve<W: Weight>(&mut self, expr: &Expr) -> Result<Odds<W>, Error> {
        let span = expr.span;
        match &expr.node {
            Node::Number(number) => Ok(Odds::certain(*number)),
            Node::Labelled(inner, _) => self.solve(inner),
            Node::Negate(inner) => {
                self.solve(inner).and_then(|odds| self.map(&odds, |x| fits(x.checked_neg(), span)))
            }
            Node::Abs(inner) => {
                self.solve(inner).and_then(|odds| self.map(&odds, |x| fits(x.checked_abs(), span)))
            }
            Node::Chain(first, rest) => {
                rest.iter().try_fold(self.solve(first)?, |left, (operator, operand)| {
                    let right = self.solve(operand)?;
                    self.span = operand.span;
                    match operator {
                        Operator::Add => self.add(&left, &right),
                        _ => self.combine(&left, &right, |a, b| operator.apply(a, b, operand.span)),
                    }
                })
            }
            Node::OpenEnded => {
                let roll = OpenEnded.weights();
                let weights =
                    roll.pmf().iter().map(|(x, p)| Some((i64::from(*x), W::of_probability(*p)?)));
                let weights =
                    weights.collect::<Option<_>>().ok_or(Error::new(span, Problem::NotFinite))?;
                Ok(Odds { weights, total: W::one(), cut: roll.unresolved() })
            }
            Node::Dice(dice) => {
                let numbers: Vec<_> =
                    dice.numbers().map(|number| self.solve(number)).collect::<Result<_, _>>()?;
                let members: Vec<_> =
                    dice.members().iter().map(|m| self.solve(m)).collect::<Result<_, _>>()?;
                self.span = span;
                self.each_way(dice, &numbers, &members)
            }
        }
    }

    /// Mixes the odds for every way in which the count, the sides and the targets can fall.
    fn each_way<W: Weight>(
        &mut self,
        dice: &Dice,
        numbers: &[Odds<W>],
        members: &[Odds<W>],
    ) -> Result<Odds<W>, Error> {
        let ways =
            numbers.iter().fold(1_usize, |ways, odds| ways.saturating_mul(odds.weights.len()));
        self.spend(ways.saturating_mul(1000 + 50 * numbers.len()))?;
        let mut parts = Vec::new();
        for mut way in 0..ways {
            let (mut weight, mut each) = (W::one(), numbers.iter());
            let recipe = dice.recipe(self.span, self.limits.dice, |_| {
                let choices = each.next().map_or(&[][..], |odds| &odds.weights);
                let (number, chance) = &choices[way % choices.len()];
                (way, weight) = (way / choices.len(), weight.times(chance));
                Ok(*number)
            })?;
            let odds = if members.is_empty() {
                self.handful(&recipe)?
            } else {
                self.group(&recipe, members)?
            };
            // All of these are held at once.
            self.spend(odds.weights.len() * 50)?;
            parts.push((weight, odds));
        }
        let total = numbers.iter().fold(W::one(), |total, odds| total.times(&odds.total));
        self.mix(parts, &total, numbers.iter().map(|odds| odds.cut).sum())
    }
}
