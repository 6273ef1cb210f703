//! What can be refused before any die is rolled.

use super::{
    Error, Expr, Limits, Problem,
    expr::{Node, Operator, fits},
};

impl Expr {
    /// Finds what is wrong whatever the dice show. Parsing has done this already.
    pub fn check(&self, limits: Limits) -> Result<(), Error> {
        self.constant(limits, &mut 0).map(drop)
    }

    /// Its value, if that takes no dice. Adds to `dice` those that it is sure to roll.
    fn constant(&self, limits: Limits, dice: &mut u64) -> Result<Option<i64>, Error> {
        let signed = |inner: &Self, dice: &mut u64, sign: fn(i64) -> Option<i64>| {
            inner.constant(limits, dice)?.map(|value| fits(sign(value), self.span)).transpose()
        };
        let count = match &self.node {
            Node::Number(number) => return Ok(Some(*number)),
            Node::Labelled(inner, _) => return inner.constant(limits, dice),
            Node::Negate(inner) => return signed(inner, dice, i64::checked_neg),
            Node::Abs(inner) => return signed(inner, dice, i64::checked_abs),
            Node::Chain(first, rest) => {
                return rest.iter().try_fold(
                    first.constant(limits, dice)?,
                    |left, (operator, operand)| match (left, operand.constant(limits, dice)?) {
                        (Some(a), Some(b)) => operator.apply(a, b, operand.span).map(Some),
                        (_, Some(0)) if matches!(operator, Operator::Divide(_)) => {
                            Err(Error::new(operand.span, Problem::DivisionByZero))
                        }
                        _ => Ok(None),
                    },
                );
            }
            Node::OpenEnded => 2,
            Node::Dice(handful) => {
                // A number that takes dice is stood in for by 1, which fits everywhere.
                let (mut asked, mut is_guess) = (0, false);
                let recipe = handful.recipe(self.span, limits.dice, |number| {
                    let known = number.constant(limits, dice)?;
                    asked += 1;
                    is_guess |= known.is_none() && asked > 1;
                    Ok(known.unwrap_or(if asked == 1 { 0 } else { 1 }))
                });
                for member in handful.members() {
                    member.constant(limits, dice)?;
                }
                match recipe {
                    Ok(recipe) if recipe.sides > 0 => recipe.count,
                    Err(error) if !(is_guess && error.problem == Problem::Endless) => {
                        return Err(error);
                    }
                    _ => 0,
                }
            }
        };
        *dice += u64::from(count);
        match *dice > limits.dice.into() {
            true => Err(Error::new(self.span, Problem::TooManyDice { limit: limits.dice })),
            false => Ok(None),
        }
    }
}
