//! The k6 kinds, sampled and exact where that fits, beside a loop written by hand.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use kostky::{Document, EXAMPLES, Options, Syntax};
use serde_json::{Value, json};
use support::{Case, TRIALS, by_hand, scenario, slow};

fn example(name: &str) -> Value {
    let example = EXAMPLES.iter().find(|example| example.name == name).unwrap();
    Document::parse(example.toml, Syntax::Toml).unwrap().into()
}

fn k6(criterion: &mut Criterion) {
    let attack = Case {
        name: "k6-attack",
        scenario: example("axe-against-greataxe"),
        measure: "damage",
        mean: 35.0 / 36.0,
    };
    attack.sampled(criterion, TRIALS / 20);
    attack.exact(criterion);

    let duel = Case {
        name: "k6-duel",
        scenario: example("k6-duel"),
        measure: "wins.strong",
        mean: 0.925_781_939,
    };
    duel.sampled(criterion, TRIALS);
    duel.exact(criterion);
    slow(criterion, duel.name, "by-hand", Some(TRIALS / 10), || {
        by_hand::tally(TRIALS / 10, duel.mean, by_hand::k6_duel)
    });

    let fighter = |name, side| json!({ "name": name, "side": side, "hp": 9, "weapon": "sword", "armor": "light" });
    let pairs =
        [fighter("a", "us"), fighter("b", "us"), fighter("c", "them"), fighter("d", "them")];
    let pairs = scenario(json!({ "kind": "k6.fight", "tactic": "first", "fighters": pairs }));
    slow(criterion, "k6-two-against-two", "exact", None, || {
        let odds = pairs.odds(&Options::new()).unwrap().measures;
        assert!((odds["wins.us"].mean - odds["wins.them"].mean).abs() < 1e-9);
    });

    let party = scenario(example("party-encounter"));
    slow(criterion, "k6-four-against-six", "sampled", Some(20_000), || {
        let found =
            party.simulate(&Options::new().seed(1).trials(20_000).threads(1)).unwrap().measures;
        assert!(
            found["wins.party"].mean > found["wins.raiders"].mean
                && found["undecided"].mean < 0.001
        );
    });
}

/// The same fights without any rule of their own, and with a troll who regenerates and two potions.
fn abilities(criterion: &mut Criterion) {
    let duel = example("troll-bridge");
    let mut party = example("party-encounter");
    let last = party["fighters"].as_array().unwrap().len() - 1;
    party["fighters"][last] = duel["fighters"][1].clone();
    party["fighters"][last]["side"] = "raiders".into();
    for (name, mut fight) in [("k6-troll-duel", duel.clone()), ("k6-troll-party", party)] {
        let troll = fight["fighters"].as_array().unwrap().len() - 1;
        fight["fighters"][0]["abilities"] = json!([]);
        fight["fighters"][troll]["abilities"] = json!([]);
        (fight["fighters"][0]["counters"], fight["fighters"][0]["orders"]) = (json!({}), json!([]));
        let plain = scenario(fight.clone());
        fight["fighters"][0]["counters"] = json!({ "potions": 2 });
        fight["fighters"][0]["orders"] = duel["fighters"][0]["orders"].clone();
        fight["fighters"][troll]["abilities"] = json!([{ "on": "round-end", "heal": 2 }]);
        let trials = if troll == 1 { TRIALS / 20 } else { 20_000 };
        for (version, fight) in [("plain", plain), ("with-abilities", scenario(fight))] {
            slow(criterion, name, version, Some(trials), || {
                let found = fight
                    .simulate(&Options::new().seed(1).trials(trials).threads(1))
                    .unwrap()
                    .measures;
                assert_eq!(found.keys().any(|it| it.starts_with("potions.")), version != "plain");
                assert!(found["undecided"].mean < 0.001);
            });
        }
    }
}

criterion_group!(benches, k6, abilities);
criterion_main!(benches);
