//! Functions.

use winnow::{Parser, ascii::Caseless, combinator::alt};

use super::Reader;
use crate::notation::{
    Error, Expr, Problem, Rounding, Target,
    arithmetic::Operator,
    expr::{Look, Name, Node},
};

impl Reader<'_> {
    /// A call, if one comes next.
    pub(super) fn call(&mut self, start: u32) -> Result<Option<Expr>, Error> {
        let named = |name| Caseless(name).value(name);
        let of_numbers = ["min", "max", "abs", "ceil", "floor", "round", "pow", "if"].map(named);
        let Some(name) =
            self.eat(alt((alt(of_numbers), alt(["count", "matches", "straight"].map(named)))))
        else {
            return Ok(None);
        };
        self.skip_space();
        self.eat('(').ok_or_else(|| self.expected("`(`"))?;
        let node = match name {
            "min" | "max" => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                let first = self.nested(Self::expression)?;
                if self.eat(')').is_some() {
                    let look = if name == "min" { Look::Lowest } else { Look::Highest };
                    let dice = self.plain_dice(Some(first), start)?;
                    return Ok(Some(self.since(start, Node::Look(dice, Box::new(look)))));
                }
                self.eat(',').ok_or_else(|| self.expected("an operator or `,`"))?;
                let others = self.list(')', "an operator or `)`")?;
                others.into_iter().fold(first, |all, next| all.then(operator, next)).node
            }
            "pow" => self.argument(',')?.then(Operator::Power, self.argument(')')?).node,
            "if" => {
                Node::If(Box::new([self.argument(',')?, self.argument(',')?, self.argument(')')?]))
            }
            "abs" => self.argument(')')?.abs().node,
            "ceil" => Node::Round(Rounding::Up, Box::new(self.argument(')')?)),
            "floor" => Node::Round(Rounding::Down, Box::new(self.argument(')')?)),
            "round" => Node::Round(Rounding::Nearest, Box::new(self.argument(')')?)),
            _ => self.look(name, start)?,
        };
        Ok(Some(self.since(start, node)))
    }

    fn argument(&mut self, then: char) -> Result<Expr, Error> {
        let argument = self.nested(Self::expression)?;
        let expected = if then == ',' { "an operator or `,`" } else { "an operator or `)`" };
        self.eat(then).map(|_| argument).ok_or_else(|| self.expected(expected))
    }

    fn plain_dice(&self, dice: Option<Expr>, start: u32) -> Result<Name, Error> {
        match dice.map(|dice| dice.node) {
            Some(Node::Named(name)) if self.is_plain_dice(&name) == Some(true) => Ok(name),
            _ => Err(self.fail(start, Problem::NotPlainDice)),
        }
    }

    fn look(&mut self, function: &str, start: u32) -> Result<Node, Error> {
        self.skip_space();
        let dice = self.nested(Self::operand)?;
        let name = self.plain_dice(dice, start)?;
        self.skip_space();
        let look = match function {
            "matches" => Look::Matches,
            "straight" => Look::Straight,
            _ => {
                let compare =
                    self.comparing_sign()?.ok_or_else(|| self.expected("a comparison"))?;
                Look::Count(Target { compare, number: self.nested(Self::sum)? })
            }
        };
        self.eat(')').ok_or_else(|| self.expected("`)`"))?;
        Ok(Node::Look(name, Box::new(look)))
    }
}
