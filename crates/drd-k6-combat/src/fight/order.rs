use dice_core::ability::Condition;

use super::Intent;

/// A checked order. Wherever its intent points at himself, somebody is still to be picked.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) when: Condition,
    pub(crate) intent: Intent,
    pub(crate) party: Party,
    /// Whether it said nothing of an attack, and so is followed without one that does not fit.
    pub(crate) may_not_attack: bool,
    /// The field that it came from.
    pub(crate) path: String,
}

/// Whom an order is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    /// Those whom it names.
    Named,
    /// Whom his tactic would attack.
    Foe,
    /// Whoever of his side is worst off.
    Patient,
    /// An enemy who is out.
    Victim,
}
