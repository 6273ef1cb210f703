//! An expression's tree.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    arithmetic::{Compare, Operator, Rounding, Unary},
    error::Span,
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

/// Dice, or a group, with their modifiers in order. Turn it `into` an [`Expr`].
///
/// ```
/// use dice_core::notation::{Expr, Target};
///
/// let pool = Expr::dice(10, 10).explode(None).count_successes(Target::at_least(8));
/// assert_eq!((Expr::from(pool) + 1).to_string(), "10d10xcs>=8 + 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Dice {
    pub(super) source: Source,
    pub(super) modifiers: SmallVec<[(Modifier, Span); 1]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Plain {
        count: Expr,
        sides: Expr,
    },
    Fate {
        count: Expr,
    },
    Coins {
        count: Expr,
    },
    /// `2d{0,0,1,4}`.
    Own {
        count: Expr,
        faces: Arc<[i64]>,
    },
    /// `4kz`.
    Damage {
        count: Expr,
    },
    Group(Vec<Expr>),
}

/// Which dice a modifier picks: `>=8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target<N = Expr> {
    pub(super) compare: Compare,
    pub(super) number: N,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Modifier {
    /// With the most dice that a starting die may add.
    Explode(Option<Target>, Option<Box<Expr>>),
    ExplodeOnce(Option<Target>),
    Compound(Option<Target>, Option<Box<Expr>>),
    Reroll(Option<Target>),
    RerollAll(Option<Target>),
    Keep(Side, Expr),
    Drop(Side, Expr),
    Min(Expr),
    Max(Expr),
    Successes(Option<Target>),
    Failures(Option<Target>),
    Deduct(Option<Target>),
    Subtract(Option<Target>),
    Margin(Target),
    /// Counts the dice that leave this remainder by two.
    Parity(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    High,
    Low,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Count(Target),
    Matches,
    Straight,
    Highest,
    Lowest,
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
