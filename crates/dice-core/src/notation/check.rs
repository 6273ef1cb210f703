//! What can be refused before any die is rolled.

use super::{
    Error, Expr, Limits, Problem,
    arithmetic::{Fraction, Number, Operator},
    expr::Node,
};

impl Expr {
    /// Finds what is wrong whatever the dice show. Parsing has done this already.
    pub fn check(&self, limits: Limits) -> Result<(), Error> {
        self.constant::<i64>(limits, &mut 0).map(drop)
    }

    pub(super) fn value_without_dice<N: Number>(&self) -> Option<N> {
        self.constant(Limits::new(), &mut 0).ok().flatten()
    }

    /// Its value, if that takes no dice. Adds to `dice` those that it is sure to roll.
    fn constant<N: Number>(&self, limits: Limits, dice: &mut u64) -> Result<Option<N>, Error> {
        let span = self.span;
        let count = match &self.node {
            Node::Number(number) => return Ok(Some(N::whole(*number))),
            Node::Decimal(digits, places) => {
                return N::decimal(*digits, *places).map(Some).map_err(|it| Error::new(span, it));
            }
            Node::Noted(inner, ..) => return inner.constant(limits, dice),
            Node::Unary(sign, inner) => {
                return inner.constant(limits, dice)?.map(|it| sign.apply(it, span)).transpose();
            }
            Node::Round(rounding, inner) => {
                let exact = inner.constant::<Fraction>(limits, dice)?;
                return exact.map(|it| rounding.apply(it, span).map(N::whole)).transpose();
            }
            Node::Chain(first, rest) => {
                return rest.iter().try_fold(
                    first.constant(limits, dice)?,
                    |left, (operator, operand)| match (left, operand.constant::<N>(limits, dice)?) {
                        (Some(a), Some(b)) => operator.apply(a, b, operand.span).map(Some),
                        (_, Some(b)) if *operator == Operator::Divide && !b.is_true() => {
                            Err(Error::new(operand.span, Problem::DivisionByZero))
                        }
                        _ => Ok(None),
                    },
                );
            }
            Node::If(parts) => match parts[0].constant::<N>(limits, dice)? {
                Some(test) => {
                    return parts[if test.is_true() { 1 } else { 2 }].constant(limits, dice);
                }
                None => {
                    let mut each = [0; 2];
                    for (branch, dice) in parts[1..].iter().zip(&mut each) {
                        // The test may be there to keep a branch from numbers that it cannot take.
                        branch.constant::<N>(limits, dice).or_else(|error| {
                            match error.problem {
                                Problem::DivisionByZero
                                | Problem::NegativeCount { .. }
                                | Problem::Power => Ok(None),
                                _ => Err(error),
                            }
                        })?;
                    }
                    each[0].min(each[1])
                }
            },
            Node::Let(_, parts) => {
                parts[0].constant::<i64>(limits, dice)?;
                return parts[1].constant::<N>(limits, dice).map(|_| None);
            }
            Node::Look(_, look) => {
                look.target().map(|it| it.number.constant::<i64>(limits, dice)).transpose()?;
                0
            }
            Node::Named(_) => 0,
            Node::OpenEnded => 2,
            Node::Dice(handful) => {
                // A number that takes dice is stood in for by 1, which fits everywhere.
                let (mut asked, mut is_guess) = (0, false);
                let recipe = handful.recipe(self.span, limits.dice, |number| {
                    let known = number.constant::<i64>(limits, dice)?;
                    asked += 1;
                    is_guess |= known.is_none() && asked > 1;
                    Ok(known.unwrap_or(if asked == 1 { 0 } else { 1 }))
                });
                for member in handful.members() {
                    member.constant::<i64>(limits, dice)?;
                }
                match recipe {
                    Ok(recipe) if recipe.faces.sides() > 0 => recipe.count.into(),
                    Err(error) if !(is_guess && error.problem == Problem::Endless) => {
                        return Err(error);
                    }
                    _ => 0,
                }
            }
        };
        *dice += count;
        match *dice > limits.dice.into() {
            true => Err(Error::new(self.span, Problem::TooManyDice { limit: limits.dice })),
            false => Ok(None),
        }
    }
}
