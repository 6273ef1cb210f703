//! What is legal, has one meaning, and is hardly of use.

use std::ops::Range;

use super::{
    Dice, Expr,
    expr::{Modifier, Node},
    faces::Test,
};

/// Something in an expression that deserves a second look. It changes no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct Warning {
    /// The bytes of the text that it is about.
    pub span: Range<usize>,
    /// What deserves it.
    pub kind: WarningKind,
}

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum WarningKind {
    #[error("no face can meet `{modifier}`")]
    NeverMet { modifier: String },
}

impl Expr {
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let each = self.all_parts().filter_map(|part| {
            let Node::Dice(dice) = &part.node else { return None };
            let (modifier, _) = dice.modifiers.iter().find(|(it, _)| dice.is_never_met(it))?;
            let kind = WarningKind::NeverMet { modifier: modifier.to_string() };
            Some(Warning { span: part.span.0 as usize..part.span.1 as usize, kind })
        });
        let mut warnings = Vec::from_iter(each);
        warnings.sort_by_key(|warning| warning.span.start);
        warnings.dedup_by(|a, b| a.kind == b.kind);
        warnings
    }
}

impl Dice {
    /// Whether no face can meet this modifier's target.
    pub(super) fn is_never_met(&self, modifier: &Modifier) -> bool {
        // These give a die values that none of its faces has.
        let leaves_the_faces = || {
            let mut all = self.modifiers.iter().map(|(it, _)| it);
            all.any(|it| matches!(it, Modifier::Compound(..) | Modifier::Min(_) | Modifier::Max(_)))
        };
        let target = modifier.target().filter(|_| !matches!(modifier, Modifier::Margin(_)));
        let test = target.and_then(|it| {
            Some(Test { compare: it.compare, number: it.number.value_without_dice()? })
        });
        test.zip(self.source.faces())
            .is_some_and(|(test, faces)| !faces.any(test) && !leaves_the_faces())
    }
}
