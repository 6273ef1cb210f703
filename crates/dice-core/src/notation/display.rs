use std::fmt::{self, Display, Formatter};

use super::{
    Dice, Expr, Rounding, Target,
    build::Source,
    expr::{Node, Operator},
    steps::{Compare, Modifier, Side},
};

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Sign,
    Term,
    Number,
}

/// An expression, in parentheses if it binds less tightly than its place needs.
struct AtLeast<'a>(Binding, &'a Expr);

impl Display for AtLeast<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(needed, expr) = self;
        if expr.binding() >= *needed { expr.fmt(f) } else { write!(f, "({expr})") }
    }
}

impl Expr {
    fn binding(&self) -> Binding {
        match &self.node {
            Node::Number(_) => Binding::Number,
            Node::Negate(_) => Binding::Sign,
            Node::Chain(_, rest) if rest[0].0.goes_with(Operator::Add) => Binding::Sum,
            Node::Chain(_, rest) if rest[0].0.goes_with(Operator::Multiply) => Binding::Product,
            _ => Binding::Term,
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (first, rest) = match &self.node {
            Node::Number(number) => return write!(f, "{number}"),
            Node::Dice(dice) => return dice.fmt(f),
            Node::OpenEnded => return f.write_str("2k6+"),
            Node::Negate(inner) => return write!(f, "-{}", AtLeast(Binding::Sign, inner)),
            Node::Abs(inner) => return write!(f, "abs({inner})"),
            Node::Labelled(inner, label) => {
                return write!(f, "{}[{label}]", AtLeast(Binding::Term, inner));
            }
            Node::Chain(first, rest) => (first, rest),
        };
        let (open, binding, close) = match rest[0].0 {
            Operator::Add | Operator::Subtract => ("", Binding::Product, ""),
            Operator::Multiply | Operator::Divide(Rounding::Down) => ("", Binding::Sign, ""),
            Operator::Divide(Rounding::Up) => ("ceil(", Binding::Sign, ")"),
            Operator::Divide(Rounding::Nearest) => ("round(", Binding::Sign, ")"),
            Operator::Min => ("min(", Binding::Sum, ")"),
            Operator::Max => ("max(", Binding::Sum, ")"),
        };
        write!(f, "{open}{}", AtLeast(binding, first))?;
        for (operator, operand) in rest {
            let sign = match operator {
                Operator::Add => " + ",
                Operator::Subtract => " - ",
                Operator::Multiply => " * ",
                Operator::Divide(_) => " / ",
                Operator::Min | Operator::Max => ", ",
            };
            write!(f, "{sign}{}", AtLeast(binding, operand))?;
        }
        f.write_str(close)
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let number = |expr| AtLeast(Binding::Number, expr);
        match &self.source {
            Source::Plain { count, sides } => write!(f, "{}d{}", number(count), number(sides))?,
            Source::Fate { count } => write!(f, "{}dF", number(count))?,
            Source::Damage { count } => write!(f, "{}kz", number(count))?,
            Source::Group(members) => {
                for (at, member) in members.iter().enumerate() {
                    write!(f, "{}{member}", if at == 0 { "{" } else { ", " })?;
                }
                f.write_str("}")?;
            }
        }
        self.modifiers.iter().try_for_each(|(modifier, _)| modifier.fmt(f))
    }
}

impl Display for Modifier<Expr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, on) = match self {
            Self::Explode(on) => ("x", on),
            Self::ExplodeOnce(on) => ("xo", on),
            Self::Compound(on) => ("!!", on),
            Self::Reroll(on) => ("r", on),
            Self::RerollAll(on) => ("rr", on),
            Self::Successes(on) => ("cs", on),
            Self::Failures(on) => ("cf", on),
            Self::Deduct(on) => ("df", on),
            Self::Keep(side, number) | Self::Drop(side, number) => {
                let verb = if matches!(self, Self::Keep(..)) { 'k' } else { 'd' };
                let side = if *side == Side::High { 'h' } else { 'l' };
                return write!(f, "{verb}{side}{}", AtLeast(Binding::Number, number));
            }
            Self::Min(number) => return write!(f, "min{}", AtLeast(Binding::Number, number)),
            Self::Max(number) => return write!(f, "max{}", AtLeast(Binding::Number, number)),
        };
        f.write_str(name)?;
        on.iter().try_for_each(|target| target.fmt(f))
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.compare.sign(), AtLeast(Binding::Number, &self.number))
    }
}

impl Compare {
    pub(super) const fn sign(self) -> &'static str {
        match self {
            Self::Equal => "",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}
