//! What users have stored must open, and play as it did. Never regenerate a golden file: add to it.

use kostky::{Document, Options};
use serde_json::Value;

/// Whether all that was stored is there still. Later releases may add fields.
fn holds(stored: &Value, now: &Value) -> bool {
    match (stored, now) {
        (Value::Object(fields), _) => fields.iter().all(|(key, value)| holds(value, &now[key])),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b))
        }
        _ => stored == now,
    }
}

#[test]
fn format_1_opens_and_plays_as_it_did() {
    let mut kinds = std::collections::BTreeSet::new();
    for line in include_str!("../golden/format-1.jsonl").lines() {
        let golden: Value = serde_json::from_str(line).unwrap();
        let mut scenario = Document::from(golden["scenario"].clone());
        // It opens as it is, and after the changelog's upgrade step it also plays as it did.
        if scenario.check().unwrap().kind().ends_with(".fight") {
            scenario.apply("tactic=first").unwrap();
        }
        let scenario = scenario.check().unwrap();
        let faces = serde_json::from_value(golden["result"]["faces"].clone()).unwrap();
        for options in
            [Options::new().seed(golden["seed"].as_u64().unwrap()), Options::new().faces(faces)]
        {
            let now = serde_json::to_value(scenario.roll(&options).unwrap()).unwrap();
            assert!(holds(&golden["result"], &now), "{line}\nnow gives\n{now}");
        }
        kinds.insert(scenario.kind());
    }
    assert!(kinds.len() >= 17);
}

// The public types can cross threads, or this does not compile.
const _: () = {
    const fn shared<T: Send + Sync + std::fmt::Debug>() {}
    shared::<(kostky::Scenario, Document, kostky::Error, kostky::Odds, kostky::Rolled)>();
    shared::<(nwod_homerules::Fight, nwod_homerules::format::Turn, nwod_homerules::Error)>();
    shared::<(drd_k6_combat::Fight, drd_k6_combat::format::Round, drdplus_bonus::Sound)>();
    shared::<(dice_core::Table, dice_core::Sampler, dice_core::GameError, dice_core::notation::Expr)>(
    );
};
