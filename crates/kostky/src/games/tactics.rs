//! What a fight says of the tactics that it assumes, and of where they go wrong.

use dice_core::{Game, tactic::Targeting};
use serde_json::json;

use crate::{Plan, Words};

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

/// How hurt somebody is, in as few grades as advice needs.
pub(super) fn health(left: i32, full: i32, words: Words) -> String {
    let grade = match left {
        _ if left >= full => "unhurt",
        _ if 2 * left >= full => "hurt",
        _ => "badly-hurt",
    };
    words.say("play", grade, &json!({}))
}
