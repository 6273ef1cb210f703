use std::sync::Arc;

use super::{
    Dice, Error, Problem, Rounding,
    arithmetic::{Operator, Unary},
    look::Look,
};

/// A dice expression. The [module's page](super) shows its use.
///
/// It parses from text, prints as text that parses back to the same, and is that text to serde.
/// With `{:#}`, and to serde, its [data](super::Data) is put in, so that the text stands alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Expr {
    pub(super) node: Node,
    pub(super) span: Span,
}

/// Where in the text something stood. Two expressions are equal whatever their spans.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Span(pub(super) u32, pub(super) u32);

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    /// Never negative.
    Number(i64),
    /// Its digits, and how many of them stand after the point.
    Decimal(i64, u32),
    Dice(Box<Dice>),
    /// `2k6+`.
    OpenEnded,
    /// A run of operators of one precedence. A list, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Unary(Unary, Box<Expr>),
    /// Within it, arithmetic is exact.
    Round(Rounding, Box<Expr>),
    If(Box<[Expr; 3]>),
    /// The roll that gets the name, and the expression in which it has it.
    Let(Name, Box<[Expr; 2]>),
    Named(Name),
    Look(Name, Box<Look>),
    /// An expression with something said about it, which changes no result.
    Noted(Box<Expr>, Note, Name),
}

pub(super) type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Note {
    Label,
    Comment,
    /// The key under which the data has it.
    Key,
}

impl Expr {
    /// The text after its `#`.
    pub fn comment(&self) -> Option<&str> {
        if let Node::Noted(_, Note::Comment, text) = &self.node { Some(text) } else { None }
    }

    pub(super) fn without_notes(&self) -> &Self {
        if let Node::Noted(inner, ..) = &self.node { inner.without_notes() } else { self }
    }

    /// The expressions within it whose fractions would reach it, and those that are whole by themselves.
    pub(super) fn parts(&self) -> [Vec<&Self>; 2] {
        match &self.node {
            Node::Number(_) | Node::Decimal(..) | Node::OpenEnded | Node::Named(_) => {
                [vec![], vec![]]
            }
            Node::Dice(dice) => [vec![], dice.numbers().chain(dice.members()).collect()],
            Node::Chain(first, rest) => {
                [[&**first].into_iter().chain(rest.iter().map(|(_, it)| it)).collect(), vec![]]
            }
            Node::Unary(_, inner) | Node::Noted(inner, ..) => [vec![inner], vec![]],
            Node::Round(_, inner) => [vec![], vec![inner]],
            Node::If(parts) => [parts.iter().collect(), vec![]],
            Node::Let(_, parts) => [vec![&parts[1]], vec![&parts[0]]],
            Node::Look(_, look) => {
                [vec![], look.target().map(|it| &it.number).into_iter().collect()]
            }
        }
    }

    /// Itself, and all that is within it.
    pub(super) fn all_parts(&self) -> impl Iterator<Item = &Self> {
        let mut left = vec![self];
        std::iter::from_fn(move || {
            left.pop().inspect(|next| left.extend(next.parts().into_iter().flatten()))
        })
    }

    /// Whether it could come to something else in exact arithmetic than in whole numbers.
    pub(super) fn has_fractions(&self) -> bool {
        match &self.node {
            Node::Decimal(..) => true,
            Node::Chain(_, rest) if rest.iter().any(|(it, _)| *it == Operator::Divide) => true,
            _ => self.parts()[0].iter().any(|part| part.has_fractions()),
        }
    }
}

#[inline]
pub(super) fn fits(result: Option<i64>, span: Span) -> Result<i64, Error> {
    result.ok_or_else(|| Error::new(span, Problem::Overflow))
}

/// What an expression may ask for. Past a limit it is refused, and never cut off.
///
/// ```
/// use dice_core::notation::{Expr, Limits};
///
/// let for_chat = Limits::new().dice(100);
/// assert!(Expr::parse_within("101d6", for_chat).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Limits {
    /// The dice rolled in the whole expression.
    pub dice: u32,
    /// The characters of its text, with those of its data at each use.
    pub length: usize,
    /// Its levels of nesting. Each takes room on the stack.
    pub nesting: u16,
}

impl Limits {
    /// 100,000 dice, 10,000 characters and 64 levels.
    pub const fn new() -> Self {
        Self { dice: 100_000, length: 10_000, nesting: 64 }
    }

    /// Sets the most dice.
    pub const fn dice(self, dice: u32) -> Self {
        Self { dice, ..self }
    }

    /// Sets the most characters.
    pub const fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    /// Sets the most levels.
    pub const fn nesting(self, nesting: u16) -> Self {
        Self { nesting, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Expr {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{self:#}"))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}
