//! Expressions built in code.

use std::ops;

use smallvec::SmallVec;

use super::{
    Dice, Expr, Rounding, Target,
    arithmetic::{Compare, Operator, Unary},
    error::Span,
    expr::{Modifier, Node, Note, Side, Source},
    faces::Faces,
};

impl Source {
    pub(super) fn count(&self) -> Option<&Expr> {
        match self {
            Self::Plain { count, .. } | Self::Own { count, .. } => Some(count),
            Self::Fate { count } | Self::Coins { count } | Self::Damage { count } => Some(count),
            Self::Group(_) => None,
        }
    }

    pub(super) fn count_mut(&mut self) -> Option<&mut Expr> {
        match self {
            Self::Plain { count, .. } | Self::Own { count, .. } => Some(count),
            Self::Fate { count } | Self::Coins { count } | Self::Damage { count } => Some(count),
            Self::Group(_) => None,
        }
    }

    /// What its faces are worth, unless it is a group or its size takes dice.
    pub(super) fn faces(&self) -> Option<Faces> {
        let run = |offset, sides| Faces::Run { offset, sides };
        Some(match self {
            Self::Plain { sides, .. } => {
                run(0, sides.value_without_dice::<i64>()?.try_into().ok()?)
            }
            Self::Fate { .. } => run(-2, 3),
            Self::Coins { .. } => run(-1, 2),
            Self::Own { faces, .. } => Faces::Own(faces.clone()),
            Self::Damage { .. } => run(0, 6),
            Self::Group(_) => return None,
        })
    }
}

impl Dice {
    /// Adds a modifier. A bare `r` gets its target, so that two of them cannot print as `rr`.
    pub(super) fn push(&mut self, mut modifier: Modifier, span: Span) {
        if let Modifier::Reroll(on @ None) = &mut modifier {
            *on = Some(Target::exactly(self.source.faces().map_or(1, |faces| faces.ends().0)));
        }
        self.modifiers.push((modifier, span));
    }
}

macro_rules! targets {
    ($($name:ident $compare:ident $sign:literal,)*) => {
        impl Target {$(
            #[doc = concat!("`", $sign, "number`.")]
            pub fn $name(number: impl Into<Expr>) -> Self {
                Self { compare: Compare::$compare, number: number.into() }
            }
        )*}
    };
}

targets! {
    exactly Equal "=",
    below Less "<",
    at_most AtMost "<=",
    above Greater ">",
    at_least AtLeast ">=",
}

impl Target {
    /// `!!>5` is refused as Roll20's, so it is kept as the `!!>=6` that can be printed.
    fn inclusive(self) -> Self {
        match self.compare {
            Compare::Greater => Self::at_least(self.number + 1),
            Compare::Less => Self::at_most(self.number - 1),
            _ => self,
        }
    }
}

macro_rules! modifiers {
    ($($doc:literal $name:ident($given:ident: $type:ty) => $modifier:expr,)*) => {
        impl Dice {$(
            #[doc = $doc]
            pub fn $name(mut self, $given: impl Into<$type>) -> Self {
                let $given = $given.into();
                self.push($modifier, Span::default());
                self
            }
        )*}
    };
}

modifiers! {
    "`x`: each matching die adds one, and so do those. `None` is the top face."
    explode(on: Option<Target>) => Modifier::Explode(on, None),
    "`xo`: each matching die adds one, once."
    explode_once(on: Option<Target>) => Modifier::ExplodeOnce(on),
    "`!!`: as `x`, but added into the same die."
    compound(on: Option<Target>) => Modifier::Compound(on.map(Target::inclusive), None),
    "`r`: matching dice are rolled again, once. `None` is the lowest face."
    reroll(on: Option<Target>) => Modifier::Reroll(on),
    "`rr`: matching dice are rolled again until none matches."
    reroll_all(on: Option<Target>) => Modifier::RerollAll(on),
    "`kh`." keep_highest(count: Expr) => Modifier::Keep(Side::High, count),
    "`kl`." keep_lowest(count: Expr) => Modifier::Keep(Side::Low, count),
    "`dh`." drop_highest(count: Expr) => Modifier::Drop(Side::High, count),
    "`dl`." drop_lowest(count: Expr) => Modifier::Drop(Side::Low, count),
    "`min`: each die is worth at least this." min(least: Expr) => Modifier::Min(least),
    "`max`: each die is worth at most this." max(most: Expr) => Modifier::Max(most),
    "`cs`: the result is the number of matching dice. `None` is the top face."
    count_successes(on: Option<Target>) => Modifier::Successes(on),
    "`cf`: the same, named for failures. `None` is the lowest face."
    count_failures(on: Option<Target>) => Modifier::Failures(on),
    "`df`: after `cs`, each matching die takes a success off. `None` is the lowest face."
    deduct_failures(on: Option<Target>) => Modifier::Deduct(on),
}

impl From<Source> for Dice {
    fn from(source: Source) -> Self {
        Self { source, modifiers: SmallVec::new() }
    }
}

impl Expr {
    /// `3d6`. A mistake, such as no sides, shows when it is checked, rolled or solved.
    pub fn dice(count: impl Into<Self>, sides: impl Into<Self>) -> Dice {
        Source::Plain { count: count.into(), sides: sides.into() }.into()
    }

    /// `4dF`. The faces 1, 2 and 3 are worth -1, 0 and 1.
    pub fn fate(count: impl Into<Self>) -> Dice {
        Source::Fate { count: count.into() }.into()
    }

    /// `{1d8, 1d6}`, to keep or count among.
    pub fn group(first: impl Into<Self>, others: impl IntoIterator<Item = Self>) -> Dice {
        Source::Group([first.into()].into_iter().chain(others).collect()).into()
    }

    /// `4kz`: d6s that are each worth 1 on 4 or more.
    pub fn damage_dice(count: impl Into<Self>) -> Self {
        Dice::from(Source::Damage { count: count.into() }).into()
    }

    /// `2k6+`.
    pub fn open_ended() -> Self {
        Node::OpenEnded.into()
    }

    /// `min(self, other)`.
    pub fn min(self, other: impl Into<Self>) -> Self {
        self.then(Operator::Min, other.into())
    }

    /// `max(self, other)`.
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.then(Operator::Max, other.into())
    }

    /// `abs(self)`.
    pub fn abs(self) -> Self {
        Node::Unary(Unary::Abs, Box::new(self)).into()
    }

    /// `ceil(self / divisor)` and its like.
    pub fn divide(self, divisor: impl Into<Self>, rounding: Rounding) -> Self {
        // A group keeps a `/` within it from becoming exact.
        let whole = |it: Self| if it.has_fractions() { Self::group(it, []).into() } else { it };
        Node::Round(rounding, Box::new(whole(self) / whole(divisor.into()))).into()
    }

    /// `self[label]`. A `]` cannot stand in a label, and becomes `)`.
    pub fn label(self, label: &str) -> Self {
        Node::Noted(Box::new(self), Note::Label, label.replace(']', ")").into()).into()
    }

    #[inline]
    pub(super) fn then(mut self, operator: Operator, operand: Self) -> Self {
        let span = Span(self.span.0, operand.span.1);
        match &mut self.node {
            Node::Chain(_, rest) if rest[0].0.goes_with(operator) => rest.push((operator, operand)),
            _ => self = Node::Chain(Box::new(self), vec![(operator, operand)]).into(),
        }
        Self { span, ..self }
    }
}

impl From<Node> for Expr {
    fn from(node: Node) -> Self {
        Self { node, span: Span::default() }
    }
}

impl From<Dice> for Expr {
    fn from(dice: Dice) -> Self {
        Node::Dice(Box::new(dice)).into()
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        match number {
            0.. => Node::Number(number).into(),
            i64::MIN => Self::from(number + 1) - 1,
            _ => -Self::from(-number),
        }
    }
}

impl From<i32> for Expr {
    fn from(number: i32) -> Self {
        i64::from(number).into()
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        Node::Unary(Unary::Negate, Box::new(self)).into()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operator:expr,)*) => {$(
        impl<T: Into<Expr>> ops::$trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.then($operator, other.into())
            }
        }
    )*};
}

operators! {
    Add add Operator::Add,
    Sub sub Operator::Subtract,

    Div div Operator::Divide,
}

impl<T: Into<Expr>> ops::Mul<T> for Expr {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        self.into_factor().then(Operator::Multiply, other.into().into_factor())
    }
}
