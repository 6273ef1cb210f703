//! A division that is rounded and then multiplied, as in `(30/40)*4d6`, which is 0.

use super::{
    Error, Expr, Problem, Rounding,
    arithmetic::{Fraction, Number, Operator, Unary},
    expr::Node,
};

impl Expr {
    /// `is_exact` says whether it stands within `floor` or its like.
    pub(super) fn refuse_early_rounding(&self, is_exact: bool) -> Result<(), Error> {
        if let Node::Chain(first, rest) = &self.node
            && !is_exact
            && multiplies_what_is_rounded(first, rest)
        {
            let step_by_step =
                rest.iter().fold((**first).clone(), |all, (operator, next)| match operator {
                    Operator::Multiply => all * next.clone(),
                    _ => all.then(*operator, next.clone()),
                });
            let (likely, literal) = (format!("floor({self})"), step_by_step.to_string());
            return Err(Error::new(self.span, Problem::RoundedEarly { likely, literal }));
        }
        let ([open, closed], rounds) = (self.parts(), matches!(self.node, Node::Round(..)));
        open.iter().try_for_each(|part| part.refuse_early_rounding(is_exact))?;
        closed.iter().try_for_each(|part| part.refuse_early_rounding(rounds))
    }

    /// The same value, spelt so that it plainly is whole before it is multiplied.
    pub(super) fn into_factor(self) -> Self {
        let rounds_only_last = |(last, before): (&(Operator, Self), &[(Operator, Self)])| {
            last.0 == Operator::Divide && before.iter().all(|(it, _)| *it != Operator::Divide)
        };
        match &self.node {
            _ if !self.may_lose_a_remainder() => self,
            Node::Chain(_, rest)
                if rest.split_last().is_some_and(rounds_only_last)
                    && !self.parts()[0].iter().any(|part| part.has_fractions()) =>
            {
                Node::Round(Rounding::Down, Box::new(self)).into()
            }
            _ => Self::group(self, []).into(),
        }
    }

    /// Whether a division in its arithmetic may leave a remainder.
    fn may_lose_a_remainder(&self) -> bool {
        let both = || self.value_without_dice::<Fraction>().zip(self.value_without_dice::<i64>());
        self.is_quotient() && both().is_none_or(|(exact, whole)| exact != Fraction::whole(whole))
    }

    fn is_quotient(&self) -> bool {
        let is_arithmetic = match &self.node {
            Node::Chain(_, rest) if rest.iter().any(|(it, _)| *it == Operator::Divide) => {
                return true;
            }
            Node::Chain(_, rest) => {
                [Operator::Add, Operator::Multiply].iter().any(|it| it.goes_with(rest[0].0))
            }
            other => matches!(other, Node::Noted(..) | Node::Unary(Unary::Negate, _)),
        };
        is_arithmetic && self.parts()[0].iter().any(|part| part.is_quotient())
    }
}

fn multiplies_what_is_rounded(first: &Expr, rest: &[(Operator, Expr)]) -> bool {
    let Some(last) = rest.iter().rposition(|(it, _)| *it == Operator::Multiply) else {
        return false;
    };
    let before = match last {
        0 => first.clone(),
        _ => Node::Chain(Box::new(first.clone()), rest[..last].to_vec()).into(),
    };
    before.may_lose_a_remainder() || rest[last].1.may_lose_a_remainder()
}
