use std::ops::Range;

use crate::{OutOfRange, table::FaceError};

/// What is wrong with an expression, and where.
///
/// ```
/// let error = "2d6 + 1d0".parse::<dice_core::notation::Expr>().unwrap_err();
/// assert_eq!(error.span, 6..9);
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{problem}")]
#[non_exhaustive]
pub struct Error {
    /// The bytes of the text that it is about; empty for an expression that was built in code.
    pub span: Range<usize>,
    /// What is wrong.
    pub problem: Problem,
}

impl Error {
    #[cold]
    pub(super) fn new(span: Span, problem: Problem) -> Self {
        Self { span: span.0 as usize..span.1 as usize, problem }
    }
}

/// The ways in which notation can fail.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error("expected {expected}")]
    Expected { expected: &'static str },
    #[error(
        "unknown modifier; allowed: x, xo, !, !!, r, rr, kh, kl, dh, dl, min, max, cs, cf, df, sf, ms, even, odd"
    )]
    UnknownModifier,
    #[error("Roll20 reads this differently, so it is refused; write `{ours}`")]
    OtherDialect { ours: String },

    #[error(
        "this can be meant in two ways; write `{ours}` to test each die, or `{total}` for the total"
    )]
    TwoReadings { ours: String, total: String },
    #[error(
        "this division is rounded before it is multiplied; write `{likely}` to round only at the end, or `{literal}`"
    )]
    RoundedEarly { likely: String, literal: String },
    #[error(
        "no face shows this; write `{likely}` to multiply, or `{literal}` to explode the top face"
    )]
    ExplodesForTimes { likely: String, literal: String },
    #[error("write `{likely}` to keep or drop among these dice, or `{literal}` to roll that many")]
    KeepsAfterParentheses { likely: String, literal: String },
    #[error(
        "this group has one member; write `{likely}` to keep or drop among its dice, or `{literal}` for all of it"
    )]
    LoneMember { likely: String, literal: String },
    #[error(
        "this touches the target; write `{likely}` to change the target, or `{literal}` to change the result"
    )]
    SumAfterTarget { likely: String, literal: String },
    #[error(
        "write `{likely}` to explode on the first number and count dice, or `{literal}` to cap the explosions"
    )]
    CapOrFace { likely: String, literal: String },
    #[error(
        "only x and !! take a cap; write `{likely}` to test each die, or `{literal}` for the total"
    )]
    NoCap { likely: String, literal: String },
    #[error("`!` explodes dice; write `{likely}` for \"not equal\", or `{literal}` to explode")]
    NotUnequal { likely: String, literal: String },
    #[error("that comparison is written `{ours}`")]
    Comparison { ours: &'static str },
    #[error("comparisons do not chain; join them with `and`")]
    ChainedComparison,
    #[error(
        "a decimal can stand only inside floor, ceil or round, as in `floor(4d6 * 0.75)`, and never among dice's own numbers"
    )]
    Decimal,
    #[error("pow takes whole numbers, and no negative exponent")]
    Power,
    #[error("there is no `@{key}`")]
    NoSuchKey { key: String },
    #[error("`@{key}` is `{value}`, which is neither a number nor a formula")]
    BadData { key: String, value: String },
    #[error(
        "`@{key}` is `{value}`; after a number it must be a die such as `d8`, or have a `*` before it"
    )]
    NotADie { key: String, value: String },
    #[error("`@{key}` refers to itself")]
    Circular { key: String },
    #[error(
        "count, matches, straight, and max or min of one thing look at plain dice that have a name, as in `let h = 5d6; matches(@h)`"
    )]
    NotPlainDice,
    #[error("a question rolls no dice")]
    DiceInAQuestion,
    #[error(
        "dice are counted once: one of cs, cf, sf, even and odd; at most one `df`, after the `cs`; and one `ms`"
    )]
    Counting,
    #[error(
        "a group takes only kh, kl, dh, dl, min, max, even and odd, and cs, cf, df, sf and ms with a target"
    )]
    NotForGroups,

    #[error("a die cannot have {sides} sides; allowed: 1 to 4294967295")]
    Sides { sides: i64 },
    #[error("a number of dice cannot be {count}; allowed: 0 or more")]
    NegativeCount { count: i64 },
    #[error("every face matches, so this roll would never end")]
    Endless,
    #[error("division by zero")]
    DivisionByZero,
    #[error("the number does not fit into 64 bits")]
    Overflow,
    #[error("this rolls more than the limit of {limit} dice, or goes over them too many times")]
    TooManyDice { limit: u32 },
    #[error("the expression is longer than the limit of {limit} characters, with any data put in")]
    TooLong { limit: usize },
    #[error("the expression is nested deeper than the limit of {limit} levels")]
    TooDeep { limit: u16 },
    #[error("there is no exact method for keeping or dropping at this point; use `simulate`")]
    NoExactMethod,
    #[error("exact odds would take too long; use `simulate`")]
    TooMuchWork,
    #[error("there are more than the limit of {limit} different results")]
    TooManyOutcomes { limit: usize },
    #[error("an open-ended roll has no finite list of fractions; ask for plain odds")]
    NotFinite,
    #[error("too few faces: {count} more d{sides} needed")]
    TooFewFaces { count: u32, sides: u32 },
    #[error(transparent)]
    OutOfRange(OutOfRange),
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Faces(FaceError),
}

/// Where in the text something stood. Two expressions are equal whatever their spans.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Span(pub(super) u32, pub(super) u32);

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[inline]
pub(super) fn fits(result: Option<i64>, span: Span) -> Result<i64, Error> {
    result.ok_or_else(|| Error::new(span, Problem::Overflow))
}
