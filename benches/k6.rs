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

criterion_group!(benches, k6);
criterion_main!(benches);
