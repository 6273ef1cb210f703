//! What a fight says of the tactics that it assumes.

use dice_core::{Game, Targeting};
use serde_json::json;

use crate::Plan;

/// A line for each way of picking targets, with those who follow it. A duel has nothing to pick.
pub(super) fn assume<G: Game>(mut plan: Plan<G>, names: &[String], each: &[Targeting]) -> Plan<G> {
    for tactic in Targeting::NAMES.iter().filter(|_| names.len() > 2) {
        let followers = names.iter().zip(each).filter(|(_, own)| own.name() == *tactic);
        let followers: Vec<_> = followers.map(|(name, _)| name).collect();
        if !followers.is_empty() {
            let everybody = followers.len() == names.len();
            let names = if everybody { Vec::new() } else { followers };
            plan = plan.assumed(tactic, json!({ "names": names }));
        }
    }
    plan
}
