//! Back to text. The formatter is handed down, since `{:#}` puts the data in.

use std::fmt::{self, Display, Formatter};

use super::{
    Dice, Expr, Rounding, Target,
    arithmetic::{Compare, Operator, Unary},
    expr::{Look, Modifier, Node, Note, Side, Source},
};

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Let,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Term,
    Call,
    Number,
}

/// An expression, in parentheses if it binds less tightly than its place needs.
struct AtLeast<'a>(Binding, &'a Expr);

/// `@key`, in quotes if it needs them.
struct Key<'a>(&'a str);

/// Writes each piece to the same formatter.
fn put(f: &mut Formatter<'_>, pieces: &[&dyn Display]) -> fmt::Result {
    pieces.iter().try_for_each(|piece| piece.fmt(f))
}

fn any(expr: &Expr) -> AtLeast<'_> {
    AtLeast(Binding::Let, expr)
}

fn number(expr: &Expr) -> AtLeast<'_> {
    AtLeast(Binding::Number, expr)
}

impl Display for AtLeast<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(needed, expr) = *self;
        match &expr.node {
            // A comment in the middle would swallow the rest.
            Node::Noted(inner, Note::Comment, _) => Self(needed, inner).fmt(f),
            Node::Noted(inner, Note::Key, _) if f.alternate() => Self(needed, inner).fmt(f),
            _ if expr.binding() >= needed => expr.fmt(f),
            _ => put(f, &[&"(", expr, &")"]),
        }
    }
}

impl Display for Key<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_bare = self.0.split('.').all(|it| !it.is_empty() && it.chars().all(is_in_a_name));
        if is_bare { write!(f, "@{}", self.0) } else { write!(f, "@\"{}\"", self.0) }
    }
}

pub(super) fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Operator {
    /// What opens a chain of these, what stands between its operands, and how tightly each binds.
    fn spelling(self) -> (&'static str, &'static str, [Binding; 2]) {
        use Binding::*;
        match self {
            Self::Add => ("", " + ", [Sum, Product]),
            Self::Subtract => ("", " - ", [Sum, Product]),
            Self::Multiply => ("", " * ", [Product, Sign]),
            Self::Divide => ("", " / ", [Product, Sign]),
            Self::Power => ("pow(", ", ", [Call, Let]),
            Self::Min => ("min(", ", ", [Call, Let]),
            Self::Max => ("max(", ", ", [Call, Let]),
            Self::Compare(compare) => ("", compare.spaced(), [Comparison, Sum]),
            Self::And => ("", " and ", [And, Not]),
            Self::Or => ("", " or ", [Or, And]),
        }
    }
}

impl Expr {
    fn binding(&self) -> Binding {
        match &self.node {
            Node::Number(_) => Binding::Number,
            Node::Unary(Unary::Negate, _) => Binding::Sign,
            Node::Unary(Unary::Not, _) => Binding::Not,
            Node::Chain(_, rest) => rest[0].0.spelling().2[0],
            Node::Let(..) => Binding::Let,
            Node::Unary(Unary::Abs, _) | Node::Round(..) | Node::If(_) | Node::Look(..) => {
                Binding::Call
            }
            _ => Binding::Term,
        }
    }

    /// Whether its text may end in a modifier that would take a comparison for its target.
    fn ends_open(&self) -> bool {
        match &self.node {
            Node::Dice(dice) => {
                dice.modifiers.last().is_some_and(|it| it.0.place_for_target() == Some(None))
            }
            Node::Chain(_, rest) if self.binding() < Binding::Call => {
                rest[rest.len() - 1].1.ends_open()
            }
            Node::Unary(Unary::Negate, inner)
            | Node::Noted(inner, Note::Key | Note::Comment, _) => inner.ends_open(),
            _ => false,
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.node {
            Node::Number(number) => write!(f, "{number}"),
            Node::Decimal(digits, places) => {
                let digits = format!("{digits:00$}", *places as usize + 1);
                let (whole, part) = digits.split_at(digits.len() - *places as usize);
                write!(f, "{whole}.{part}")
            }
            Node::Dice(dice) => dice.fmt(f),
            Node::OpenEnded => f.write_str("2k6+"),
            Node::Unary(Unary::Negate, inner) => put(f, &[&"-", &AtLeast(Binding::Sign, inner)]),
            Node::Unary(Unary::Abs, inner) => put(f, &[&"abs(", &any(inner), &")"]),
            Node::Unary(Unary::Not, inner) => put(f, &[&"not ", &AtLeast(Binding::Not, inner)]),
            Node::Round(Rounding::Down, inner) => put(f, &[&"floor(", &any(inner), &")"]),
            Node::Round(Rounding::Up, inner) => put(f, &[&"ceil(", &any(inner), &")"]),
            Node::Round(Rounding::Nearest, inner) => put(f, &[&"round(", &any(inner), &")"]),
            Node::If(parts) => {
                let [test, then, or_else] = parts.each_ref().map(any);
                put(f, &[&"if(", &test, &", ", &then, &", ", &or_else, &")"])
            }
            Node::Let(name, parts) => put(
                f,
                &[&"let ", name, &" = ", &AtLeast(Binding::Or, &parts[0]), &"; ", &any(&parts[1])],
            ),
            Node::Named(name) => Key(name).fmt(f),
            Node::Look(name, look) => match &**look {
                Look::Count(Target { compare, number }) => put(
                    f,
                    &[
                        &"count(",
                        &Key(name),
                        &compare.spaced(),
                        &AtLeast(Binding::Sum, number),
                        &")",
                    ],
                ),
                Look::Matches => write!(f, "matches({})", Key(name)),
                Look::Straight => write!(f, "straight({})", Key(name)),
                Look::Highest => write!(f, "max({})", Key(name)),
                Look::Lowest => write!(f, "min({})", Key(name)),
            },
            Node::Noted(inner, Note::Label, label) => {
                put(f, &[&AtLeast(Binding::Term, inner), &"[", label, &"]"])
            }
            Node::Noted(inner, Note::Comment, text) => put(f, &[&any(inner), &" # ", text]),
            Node::Noted(inner, Note::Key, _) if f.alternate() => any(inner).fmt(f),
            Node::Noted(_, Note::Key, key) => Key(key).fmt(f),
            Node::Chain(first, rest) => {
                let (open, _, [own, binding]) = rest[0].0.spelling();
                let is_unclear = own == Binding::Comparison && first.ends_open();
                put(
                    f,
                    &[&open, &if is_unclear { number(first) } else { AtLeast(binding, first) }],
                )?;
                for (operator, operand) in rest {
                    put(f, &[&operator.spelling().1, &AtLeast(binding, operand)])?;
                }
                f.write_str(if open.is_empty() { "" } else { ")" })
            }
        }
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.source.count().map(|count| AtLeast(Binding::Call, count).fmt(f)).transpose()?;
        match &self.source {
            Source::Plain { sides, .. } => put(f, &[&"d", &number(sides)])?,
            Source::Fate { .. } => f.write_str("dF")?,
            Source::Coins { .. } => f.write_str("dc")?,
            Source::Own { faces, .. } => {
                write!(f, "d{{{}}}", Vec::from_iter(faces.iter().map(i64::to_string)).join(","))?;
            }
            Source::Damage { .. } => f.write_str("kz")?,
            Source::Group(members) => {
                for (at, member) in members.iter().enumerate() {
                    put(f, &[&if at == 0 { "{" } else { ", " }, &any(member)])?;
                }
                f.write_str("}")?;
            }
        }
        for (at, (modifier, _)) in self.modifiers.iter().enumerate() {
            match (modifier, self.modifiers.get(at + 1)) {
                // `xodd` is `xo` and two drops.
                (Modifier::Explode(None, None), Some((Modifier::Parity(1), _))) => {
                    f.write_str("!")?
                }
                _ => modifier.fmt(f)?,
            }
        }
        Ok(())
    }
}

impl Modifier {
    /// Whether its cap could be taken for a face, as the 10 of `x10>=8`, unless in parentheses.
    pub(super) fn has_a_high_cap(&self) -> bool {
        let (Self::Explode(Some(target), Some(cap)) | Self::Compound(Some(target), Some(cap))) =
            self
        else {
            return false;
        };
        let is_high = matches!((&cap.node, &target.number.node), (Node::Number(cap), Node::Number(least)) if cap >= least);
        is_high && target.compare != Compare::Equal
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, count) = match self {
            Self::Explode(_, cap) => ("x", cap.as_deref()),
            Self::ExplodeOnce(_) => ("xo", None),
            Self::Compound(_, cap) => ("!!", cap.as_deref()),
            Self::Reroll(_) => ("r", None),
            Self::RerollAll(_) => ("rr", None),
            Self::Successes(_) => ("cs", None),
            Self::Failures(_) => ("cf", None),
            Self::Deduct(_) => ("df", None),
            Self::Subtract(_) => ("sf", None),
            Self::Margin(_) => ("ms", None),
            Self::Parity(0) => ("even", None),
            Self::Parity(_) => ("odd", None),
            Self::Keep(Side::High, count) => ("kh", Some(count)),
            Self::Keep(Side::Low, count) => ("kl", Some(count)),
            Self::Drop(Side::High, count) => ("dh", Some(count)),
            Self::Drop(Side::Low, count) => ("dl", Some(count)),
            Self::Min(least) => ("min", Some(least)),
            Self::Max(most) => ("max", Some(most)),
        };
        f.write_str(name)?;
        match count {
            Some(cap) if self.has_a_high_cap() => put(f, &[&"(", &number(cap), &")"])?,
            Some(count) => number(count).fmt(f)?,
            None => {}
        }
        match self.target() {
            Some(target) if count.is_some() => {
                put(f, &[&target.compare.sign(), &number(&target.number)])
            }
            target => target.map_or(Ok(()), |target| target.fmt(f)),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sign = if self.compare == Compare::Equal { "" } else { self.compare.sign() };
        put(f, &[&sign, &number(&self.number)])
    }
}

impl Compare {
    const fn spaced(self) -> &'static str {
        match self {
            Self::Equal => " = ",
            Self::Unequal => " <> ",
            Self::Less => " < ",
            Self::AtMost => " <= ",
            Self::Greater => " > ",
            Self::AtLeast => " >= ",
        }
    }

    pub(super) fn sign(self) -> &'static str {
        self.spaced().trim()
    }
}
