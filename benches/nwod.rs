//! The nWoD kinds, sampled and exact, beside loops written by hand.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use support::{Case, TRIALS, by_hand, slow};

fn nwod(criterion: &mut Criterion) {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let pool = Case {
        name: "pool",
        scenario: json!({ "kind": "nwod.pool", "dice": 10 }),
        measure: "successes",
        mean: 10.0 / 3.0,
    };
    let shot = Case {
        name: "shot",
        scenario: json!({
            "kind": "nwod.shot", "weapon": "pistol", "distance_m": 10,
            "shooter": { "firearms": 2 }, "target": {},
        }),
        measure: "damage",
        mean: 2.853_133_333,
    };
    let magazine = Case {
        name: "magazine",
        scenario: json!({
            "kind": "nwod.shot", "weapon": "assault-rifle", "distance_m": 10, "bullets": 21,
            "shooter": { "dexterity": 4, "firearms": 4, "strength": 3 }, "target": { "armor": 3 },
        }),
        measure: "damage",
        mean: 17.751_607_84,
    };
    let burst = Case {
        name: "burst",
        scenario: json!({
            "kind": "nwod.burst", "weapon": "assault-rifle", "bullets": 20,
            "targets": [{ "name": "near", "distance_m": 3 }, { "name": "far", "distance_m": 7 }],
        }),
        measure: "hits.far",
        mean: 0.574_89,
    };
    let duel = Case {
        name: "western-duel",
        scenario: json!({
            "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "tactic": "first",
            "fighters": [gunman("fast"), gunman("slow")],
        }),
        measure: "wins.fast",
        mean: 0.850_269_268,
    };
    for case in [&pool, &shot, &magazine, &burst, &duel] {
        case.sampled(criterion, if case.name == "shot" { TRIALS / 20 } else { TRIALS });
        case.exact(criterion);
    }
    let on_two = support::scenario(duel.scenario.clone());
    for (name, threads) in [("one-thread", 1), ("two-threads", 2)] {
        let options = kostky::Options::new().seed(1).trials(5 * TRIALS).threads(threads);
        slow(criterion, duel.name, name, options.trials, || {
            assert!(
                (on_two.simulate(&options).unwrap().measures[duel.measure].mean - duel.mean).abs()
                    < 1e-3
            );
        });
    }
    slow(criterion, pool.name, "by-hand", Some(TRIALS / 10), || {
        by_hand::tally(TRIALS / 10, pool.mean, |rng| by_hand::pool(rng, 10) as usize)
    });
    slow(criterion, magazine.name, "by-hand", Some(TRIALS / 10), || {
        by_hand::tally(TRIALS / 10, magazine.mean, by_hand::magazine)
    });
    slow(criterion, duel.name, "by-hand", Some(TRIALS / 10), || {
        by_hand::tally(TRIALS / 10, duel.mean, by_hand::western_duel)
    });
}

fn best_play(criterion: &mut Criterion) {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = support::scenario(json!({
        "kind": "nwod.fight", "distance_m": 30, "initiative": "listed", "tactic": "first",
        "fighters": [gunman("a"), gunman("b")],
    }));
    let only = ["shoot", "aim", "reload"].map(String::from);
    let options = kostky::Options::new().side("a".into()).only(only.into());
    slow(criterion, "duel-at-30-m", "advised", None, || {
        assert!((duel.advise(&options).unwrap().value - 0.644_096_788).abs() < 1e-9);
    });
}

criterion_group!(benches, nwod, best_play);
criterion_main!(benches);
