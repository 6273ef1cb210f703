//! A rolled expression, part by part.

use dice_core::notation::{self, Shape};
use serde::Serialize;

use crate::data::reports;

reports! {
    /// A part of a rolled expression.
    pub struct Part {
        /// What it is made of.
        pub kind: PartKind,
        /// How it is written.
        pub formula: String,
        /// What it comes to.
        pub total: i64,
        /// Where its dice are in `rolls`: the first place, and the one after the last.
        pub rolls: (usize, usize),
        /// What a sum, a product or a group is made of.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub parts: Vec<Part>,
        /// In a sum, it is taken away.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub negative: bool,
        /// In a group, it was dropped.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub discarded: bool,
        /// In a group, it counts as a success.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub success: bool,
        /// In a group, it counts against the roller.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub failure: bool,
    }
}

/// What a part of an expression is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PartKind {
    /// One roll.
    Dice,
    /// Parts that are added or taken away.
    Sum,
    /// Parts that are multiplied.
    Product,
    /// The members of a group.
    Group,
    /// A number, or what is not broken down further, such as a rounding.
    #[default]
    Whole,
}

impl From<&notation::Part<'_>> for Part {
    fn from(part: &notation::Part<'_>) -> Self {
        let (kind, parts) = match &part.shape {
            Shape::Dice => (PartKind::Dice, Vec::new()),
            Shape::Sum(parts) => {
                let signed = |(sign, it): &(i8, _)| Self { negative: *sign < 0, ..Self::from(it) };
                (PartKind::Sum, parts.iter().map(signed).collect())
            }
            Shape::Product(parts) => (PartKind::Product, parts.iter().map(Self::from).collect()),
            Shape::Group(members) => {
                let marked = members.iter().map(|(marks, it)| Self {
                    discarded: marks.discarded,
                    success: marks.success,
                    failure: marks.failure,
                    ..Self::from(it)
                });
                (PartKind::Group, marked.collect())
            }
            _ => (PartKind::Whole, Vec::new()),
        };
        let (formula, rolls) = (format!("{:#}", part.formula), (part.terms.start, part.terms.end));
        Self { kind, formula, total: part.total, rolls, parts, ..Self::default() }
    }
}
