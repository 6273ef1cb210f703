use super::{Dice, Error, Problem};

/// A dice expression. The [module's page](super) shows its use.
///
/// It parses from text, prints as text that parses back to the same, and is that text to serde.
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
    Dice(Box<Dice>),
    /// `2k6+`.
    OpenEnded,
    /// A run of operators of one precedence. A list, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Labelled(Box<Expr>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `/` is `Down`. Any other rounding stands alone in its chain.
    Divide(Rounding),
    Min,
    Max,
}

/// How a division is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Towards -∞, as `/` and `floor` do.
    Down,
    /// Towards +∞, as `ceil` does.
    Up,
    /// To nearest with halves up, as `round` does.
    Nearest,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, a: i64, b: i64, span: Span) -> Result<i64, Error> {
        let result = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Divide(_) if b == 0 => return Err(Error::new(span, Problem::DivisionByZero)),
            Self::Divide(rounding) => {
                let (a, b) = (i128::from(a) * i128::from(b.signum()), i128::from(b).abs());
                let quotient = match rounding {
                    Rounding::Down => a.div_euclid(b),
                    Rounding::Up => -(-a).div_euclid(b),
                    Rounding::Nearest => (2 * a + b).div_euclid(2 * b),
                };
                quotient.try_into().ok()
            }
        };
        fits(result, span)
    }

    /// Whether the two can stand in one chain.
    pub(super) fn goes_with(self, other: Self) -> bool {
        let level = |operator| match operator {
            Self::Add | Self::Subtract => Some(Self::Add),
            Self::Multiply | Self::Divide(Rounding::Down) => Some(Self::Multiply),
            Self::Min | Self::Max => Some(operator),
            Self::Divide(_) => None,
        };
        level(self).is_some() && level(self) == level(other)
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
    /// The characters of its text.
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
        to.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}
