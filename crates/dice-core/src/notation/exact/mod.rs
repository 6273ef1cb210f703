//! Exact odds of an expression, in floats or in fractions, by one set of algorithms.

mod die;
#[cfg(feature = "fractions")]
mod fractions;
mod group;
mod keep;
mod named;
mod numbering;
mod odds;
mod weight;

#[cfg(feature = "fractions")]
pub use fractions::Fractions;
use numbering::Outcome;
use odds::{Odds, Solver};
use weight::Weight;

use super::{
    Dice, Error, Expr, Limits, Problem, Rounding,
    arithmetic::{Fraction, Operator},
    error::Span,
    expr::Node,
    look::Bound,
    steps::Recipe,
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
        let Odds { weights, cut, .. } = Solver::new(limits).solve::<f64, i64>(self)?;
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
    /// Its odds, by the [keys](Outcome::key) of the numbers that it is worked out in.
    fn solve<W: Weight, N: Outcome>(&mut self, expr: &Expr) -> Result<Odds<W>, Error> {
        let (span, numbering) = (expr.span, self.fractions.clone());
        let (key, of_key) = (|it: N| it.key(&numbering), |key| N::of_key(key, &numbering));
        if !N::IS_WHOLE && !expr.has_fractions() {
            let odds = self.solve::<W, i64>(expr)?;
            self.spend(odds.weights.len() * Self::FRACTION_COST)?;
            return self.map(&odds, |x| Ok(key(N::whole(x))));
        }
        match &expr.node {
            Node::Number(number) => Ok(Odds::certain(*number)),
            Node::Named(name) => Ok(Odds::certain(Bound::find(&self.bound, name).total)),
            Node::Decimal(digits, places) => N::decimal(*digits, *places)
                .map(|it| Odds::certain(key(it)))
                .map_err(|it| Error::new(span, it)),
            Node::Noted(inner, ..) => self.solve::<W, N>(inner),
            Node::Unary(sign, inner) => {
                let odds = self.solve::<W, N>(inner)?;
                self.map(&odds, |x| sign.apply(of_key(x), span).map(key))
            }
            Node::Chain(first, rest) => self.chain::<W, N>(first, rest),
            Node::Round(rounding, inner) => self.round(*rounding, inner),
            Node::If(parts) => {
                let test = self.solve::<W, N>(&parts[0])?;
                let Odds { weights, total, cut } =
                    self.map(&test, |x| Ok(if of_key(x).is_true() { 1 } else { 2 }))?;
                let each = weights
                    .into_iter()
                    .map(|(at, weight)| Ok((weight, self.solve::<W, N>(&parts[at as usize])?)));
                let branches = each.collect::<Result<_, Error>>()?;
                self.mix(branches, &total, cut)
            }
            Node::Let(name, parts) => self.with_name::<W, N>(name, parts),
            Node::Look(name, look) => {
                let target = look.target().map(|it| self.solve::<W, i64>(&it.number));
                let (target, dice) = (
                    target.unwrap_or(Ok(Odds::certain(0)))?,
                    Bound::find(&self.bound, name).dice.clone(),
                );
                self.spend(target.weights.len().saturating_mul(dice.len()))?;
                self.map(&target, |number| Ok(look.at(&dice, number)))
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
                let members = self.each(dice.members())?;
                self.each_way(dice, span, |solver, recipe| {
                    let scored = if members.is_empty() {
                        solver.handful(recipe)?
                    } else {
                        solver.group(recipe, &members)?
                    };
                    if recipe.has_margin() {
                        solver.map(&scored, |x| recipe.result(x, span))
                    } else {
                        Ok(scored)
                    }
                })
            }
        }
    }

    /// What one operation on fractions costs, and its result's place in memory.
    const FRACTION_COST: usize = 800;

    fn each<'e, W: Weight>(
        &mut self,
        all: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<Vec<Odds<W>>, Error> {
        all.into_iter().map(|expr| self.solve::<W, i64>(expr)).collect()
    }

    fn chain<W: Weight, N: Outcome>(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
    ) -> Result<Odds<W>, Error> {
        let numbering = self.fractions.clone();
        rest.iter().try_fold(self.solve::<W, N>(first)?, |left, (operator, operand)| {
            let right = self.solve::<W, N>(operand)?;
            self.span = operand.span;
            if !N::IS_WHOLE {
                self.spend(
                    (left.weights.len() * Self::FRACTION_COST).saturating_mul(right.weights.len()),
                )?;
            } else if *operator == Operator::Add {
                return self.add(&left, &right);
            }
            self.combine(&left, &right, |a, b| {
                let [a, b] = [a, b].map(|key| N::of_key(key, &numbering));
                operator.apply(a, b, operand.span).map(|it| it.key(&numbering))
            })
        })
    }

    fn round<W: Weight>(&mut self, rounding: Rounding, inner: &Expr) -> Result<Odds<W>, Error> {
        // One division of whole numbers, which is the usual case, needs no fractions.
        if let Node::Chain(first, rest) = &inner.node
            && let [before @ .., (Operator::Divide, divisor)] = &rest[..]
            && before.iter().all(|(operator, _)| *operator == Operator::Multiply)
            && !inner.parts()[0].iter().any(|part| part.has_fractions())
        {
            let (a, b) = (self.chain::<W, i64>(first, before)?, self.solve::<W, i64>(divisor)?);
            return self.combine(&a, &b, |a, b| {
                rounding.divide(a.into(), b.into()).map_err(|it| Error::new(divisor.span, it))
            });
        }
        let (exact, numbering) = (self.solve::<W, Fraction>(inner)?, self.fractions.clone());
        self.map(&exact, |key| rounding.apply(Fraction::of_key(key, &numbering), inner.span))
    }

    /// Mixes the odds for every way in which the count, the sides and the targets can fall.
    fn each_way<W: Weight>(
        &mut self,
        dice: &Dice,
        span: Span,
        solve: impl Fn(&mut Self, &Recipe) -> Result<Odds<W>, Error>,
    ) -> Result<Odds<W>, Error> {
        let numbers = self.each::<W>(dice.numbers())?;
        self.span = span;
        let ways =
            numbers.iter().fold(1_usize, |ways, odds| ways.saturating_mul(odds.weights.len()));
        self.spend(ways.saturating_mul(1000 + 50 * numbers.len()))?;
        let mut parts = Vec::new();
        for mut way in 0..ways {
            let (mut weight, mut each) = (W::one(), numbers.iter());
            let recipe = dice.recipe(span, self.limits.dice, |_| {
                let choices = each.next().map_or(&[][..], |odds| &odds.weights);
                let (number, chance) = &choices[way % choices.len()];
                (way, weight) = (way / choices.len(), weight.times(chance));
                Ok(*number)
            })?;
            let odds = solve(self, &recipe)?;
            // All of these are held at once.
            self.spend(odds.weights.len() * 50)?;
            parts.push((weight, odds));
        }
        let total = numbers.iter().fold(W::one(), |total, odds| total.times(&odds.total));
        self.mix(parts, &total, numbers.iter().map(|odds| odds.cut).sum())
    }
}
