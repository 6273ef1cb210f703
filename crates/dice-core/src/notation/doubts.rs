//! What is legal but hardly meant.

use std::ops::Range;

use super::{
    Dice, Expr, Limits, Target,
    arithmetic::{Fraction, Operator, Unary},
    build::Source,
    expr::{Node, Span},
    steps::{Compare, Modifier, Test},
};

/// Something in an expression that deserves a second look. It changes no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{doubt}")]
#[non_exhaustive]
pub struct Warning {
    /// The bytes of the text that it is about.
    pub span: Range<usize>,
    /// What is doubtful.
    pub doubt: Doubt,
}

/// The ways in which notation can be doubtful. `likely` is a spelling to put in the span's place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Doubt {
    #[error(
        "the division is rounded down before it is multiplied; `{likely}` rounds only at the end"
    )]
    RoundedEarly { likely: String },
    #[error("no face can meet `{modifier}`")]
    NeverMet { modifier: String },
    #[error("`x` explodes dice, and no face can meet this one; to multiply, write `{likely}`")]
    ExplodesForTimes { likely: String },
    #[error(
        "this keeps or drops the group's only member as a whole; for its dice, write `{likely}`"
    )]
    LoneMember { likely: String },
    #[error(
        "`!` explodes dice, so this is read as `{read}`; a target cannot be unequal, and totals are compared with `<>`"
    )]
    NotUnequal { read: String },
    #[error("only x and !! take a cap, so this is read as a comparison of the total of `{read}`")]
    NoCap { read: String },
    #[error(
        "the first number caps the explosions; to explode on it and count dice, write `{likely}`"
    )]
    CapOfTopFace { likely: String },
}

impl Warning {
    pub(super) fn new(span: Span, doubt: Doubt) -> Self {
        Self { span: span.0 as usize..span.1 as usize, doubt }
    }
}

impl Expr {
    /// `is_exact` says whether it stands within `floor` or its like.
    pub(super) fn find_doubts(&self, is_exact: bool, found: &mut Vec<Warning>) {
        let doubt = match &self.node {
            Node::Number(_) => return,
            Node::Chain(first, rest) if !is_exact && multiplies_what_is_rounded(first, rest) => {
                found.push(Warning::new(
                    self.span,
                    Doubt::RoundedEarly { likely: format!("floor({self})") },
                ));
                return self.find_doubts(true, found);
            }
            Node::Dice(dice) => dice
                .lone_member()
                .or_else(|| dice.target_never_met())
                .or_else(|| dice.cap_of_top_face()),
            _ => None,
        };
        found.extend(doubt.map(|doubt| Warning::new(self.span, doubt)));
        let ([open, closed], rounds) = (self.parts(), matches!(self.node, Node::Round(..)));
        open.iter().for_each(|part| part.find_doubts(is_exact, found));
        closed.iter().for_each(|part| part.find_doubts(rounds, found));
    }

    /// Whether a division in its arithmetic may leave a remainder.
    fn may_lose_a_remainder(&self) -> bool {
        self.is_quotient()
            && !self.value_without_dice::<Fraction>().is_some_and(|it| it.is_integer())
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

impl Dice {
    fn lone_member(&self) -> Option<Doubt> {
        let [member] = self.members() else { return None };
        let Node::Dice(member) = &member.without_notes().node else { return None };
        let selects = matches!(self.modifiers.first()?.0, Modifier::Keep(..) | Modifier::Drop(..));
        let mut likely = Some(member.clone())
            .filter(|it| selects && !matches!(it.source, Source::Damage { .. }))?;
        likely.modifiers.extend(self.modifiers.iter().cloned());
        let likely = Expr::from(*likely);
        likely.check(Limits::new()).ok().map(|()| Doubt::LoneMember { likely: likely.to_string() })
    }

    /// `10d10x10>=8` is more likely a pool whose `cs` was forgotten.
    fn cap_of_top_face(&self) -> Option<Doubt> {
        let [before @ .., (Modifier::Explode(Some(target), Some(cap)), _)] = &self.modifiers[..]
        else {
            return None;
        };
        let is_top = cap.value_without_dice() == Some(self.source.faces()?.ends().1);
        let dice =
            Self { source: self.source.clone(), modifiers: before.iter().cloned().collect() };
        let likely = Expr::from(
            dice.explode(Target::exactly((**cap).clone())).count_successes(target.clone()),
        );
        (is_top && target.compare != Compare::Equal && likely.check(Limits::new()).is_ok())
            .then(|| Doubt::CapOfTopFace { likely: likely.to_string() })
    }

    fn target_never_met(&self) -> Option<Doubt> {
        // These give a die values that none of its faces has.
        let leaves_the_faces = |(it, _): &(Modifier, Span)| {
            matches!(it, Modifier::Compound(..) | Modifier::Min(_) | Modifier::Max(_))
        };
        if self.modifiers.iter().any(leaves_the_faces) {
            return None;
        }
        self.modifiers.iter().enumerate().find_map(|(at, (modifier, _))| {
            let target = modifier.target().filter(|_| !matches!(modifier, Modifier::Margin(_)))?;
            let test =
                Test { compare: target.compare, number: target.number.value_without_dice()? };
            if self.source.faces()?.any(test) {
                return None;
            }
            let is_last = at + 1 == self.modifiers.len();
            Some(match modifier {
                Modifier::Explode(_, None) if is_last && test.compare == Compare::Equal => {
                    let dice = Self {
                        source: self.source.clone(),
                        modifiers: self.modifiers[..at].iter().cloned().collect(),
                    };
                    Doubt::ExplodesForTimes { likely: (Expr::from(dice) * test.number).to_string() }
                }
                _ => Doubt::NeverMet { modifier: modifier.to_string() },
            })
        })
    }
}
