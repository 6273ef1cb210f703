//! Operators, on whole numbers and on the fractions that stand within `floor` and its like.

use num_rational::Ratio;

use super::{Error, Problem, error::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Compare(Compare),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Not,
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

/// Both of its parts fit into 64 bits, so no one operation overflows.
pub(super) type Fraction = Ratio<i128>;

/// What an expression is worked out in.
pub(super) trait Number: Copy + Ord {
    fn whole(number: i64) -> Self;
    fn decimal(digits: i64, places: u32) -> Result<Self, Problem>;
    fn as_whole(self) -> Option<i64>;
    /// One of the four operations of arithmetic.
    fn work_out(self, operator: Operator, other: Self) -> Option<Self>;

    fn is_true(self) -> bool {
        self != Self::whole(0)
    }
}

impl Number for i64 {
    #[inline]
    fn whole(number: i64) -> Self {
        number
    }

    fn decimal(_: i64, _: u32) -> Result<Self, Problem> {
        Err(Problem::Decimal)
    }

    fn as_whole(self) -> Option<i64> {
        Some(self)
    }

    #[inline]
    fn work_out(self, operator: Operator, other: Self) -> Option<Self> {
        match operator {
            Operator::Add => self.checked_add(other),
            Operator::Subtract => self.checked_sub(other),
            Operator::Multiply => self.checked_mul(other),
            _ => Rounding::Down.divide(self.into(), other.into()).ok(),
        }
    }
}

impl Number for Fraction {
    fn whole(number: i64) -> Self {
        Self::from_integer(number.into())
    }

    fn decimal(digits: i64, places: u32) -> Result<Self, Problem> {
        let unit = 10_i64.checked_pow(places).ok_or(Problem::Overflow)?;
        Ok(Self::new(digits.into(), unit.into()))
    }

    fn as_whole(self) -> Option<i64> {
        self.to_integer().try_into().ok().filter(|_| self.is_integer())
    }

    fn work_out(self, operator: Operator, other: Self) -> Option<Self> {
        let result = match operator {
            Operator::Add => self + other,
            Operator::Subtract => self - other,
            Operator::Multiply => self * other,
            _ => self / other,
        };
        let fits = |part: &i128| i64::try_from(*part).is_ok();
        (fits(result.numer()) && fits(result.denom())).then_some(result)
    }
}

impl Operator {
    #[inline]
    pub(super) fn apply<N: Number>(self, a: N, b: N, span: Span) -> Result<N, Error> {
        let (fail, truth) = (|problem| Error::new(span, problem), |it: bool| N::whole(it.into()));
        Ok(match self {
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(compare) => truth(compare.holds(a, b)),
            Self::And => truth(a.is_true() && b.is_true()),
            Self::Or => truth(a.is_true() || b.is_true()),
            Self::Power => power(a, b).map_err(fail)?,
            Self::Divide if !b.is_true() => return Err(fail(Problem::DivisionByZero)),
            _ => a.work_out(self, b).ok_or_else(|| fail(Problem::Overflow))?,
        })
    }

    /// Whether the two can stand in one chain.
    pub(super) fn goes_with(self, other: Self) -> bool {
        let level = |operator| match operator {
            Self::Add | Self::Subtract => Some(Self::Add),
            Self::Multiply | Self::Divide => Some(Self::Multiply),
            Self::Min | Self::Max | Self::And | Self::Or => Some(operator),
            Self::Power | Self::Compare(_) => None,
        };
        level(self).is_some() && level(self) == level(other)
    }
}

fn power<N: Number>(base: N, exponent: N) -> Result<N, Problem> {
    let (Some(base), Some(exponent @ 0..)) = (base.as_whole(), exponent.as_whole()) else {
        return Err(Problem::Power);
    };
    // Past 64, only whether it is odd can matter.
    let exponent = exponent.min(64 + exponent % 2) as u32;
    base.checked_pow(exponent).map(N::whole).ok_or(Problem::Overflow)
}

impl Unary {
    #[inline]
    pub(super) fn apply<N: Number>(self, number: N, span: Span) -> Result<N, Error> {
        match self {
            Self::Not => Ok(N::whole((!number.is_true()).into())),
            Self::Abs if number >= N::whole(0) => Ok(number),
            Self::Negate | Self::Abs => Operator::Subtract.apply(N::whole(0), number, span),
        }
    }
}

impl Rounding {
    pub(super) fn apply(self, exact: Fraction, span: Span) -> Result<i64, Error> {
        self.divide(*exact.numer(), *exact.denom()).map_err(|problem| Error::new(span, problem))
    }

    pub(super) fn divide(self, a: i128, b: i128) -> Result<i64, Problem> {
        let (a, b) = (a * b.signum(), b.abs());
        let quotient = match self {
            _ if b == 0 => return Err(Problem::DivisionByZero),
            Self::Down => a.div_euclid(b),
            Self::Up => -(-a).div_euclid(b),
            Self::Nearest => (2 * a + b).div_euclid(2 * b),
        };
        quotient.try_into().map_err(|_| Problem::Overflow)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compare {
    Equal,
    /// It is no modifier's target.
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Compare {
    #[inline]
    pub(super) fn holds<N: Ord>(self, a: N, b: N) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }
}
