//! What one reply of a play costs with ten fighters, early in a fight and late in it.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use kostky::{Options, Play, Request};
use serde_json::{Value, json};

/// Five against five, too tough to fall within sixty rounds.
fn fights() -> [Value; 2] {
    let sides = |sheet: Value| {
        ["red", "blue"].map(|name| {
            let mut sheet = sheet.clone();
            (sheet["name"], sheet["count"]) = (name.into(), 5.into());
            sheet
        })
    };
    let gunman = json!({ "firearms": 3, "weapon": "pistol", "stimulant": 100, "regeneration": 100, "size": 100 });
    let swordsman = json!({ "hp": 5000, "weapon": "sword" });
    [
        json!({ "kind": "nwod.fight", "distance_m": 10, "max_turns": 60, "fighters": sides(gunman) }),
        json!({ "kind": "k6.fight", "max_rounds": 60, "fighters": sides(swordsman) }),
    ]
}

/// Takes the first option to the end of the round, and gives the mean time of a reply in JSON.
fn play_a_round(play: &mut Play, saves: bool) -> Duration {
    let (round, before, began) = (play.reply().round, play.requests(), Instant::now());
    while play.reply().round == round {
        let reply = play.send(&Request::Option(0)).unwrap();
        assert!(serde_json::to_string(&reply).unwrap().contains(r#""needs""#));
        assert!(!saves || play.save().is_ok());
    }
    let (took, replies) = (began.elapsed(), play.requests() - before);
    play.send(&Request::Undo(replies)).unwrap();
    took / u32::try_from(replies).unwrap()
}

fn replies(criterion: &mut Criterion) {
    for fight in fights() {
        let mut group =
            criterion.benchmark_group(format!("{}-reply", fight["kind"].as_str().unwrap()));
        group.sample_size(10).warm_up_time(Duration::from_millis(200));
        group.measurement_time(Duration::from_millis(500));
        let mut play = Play::new(&fight.into(), &Options::new().seed(1)).unwrap();
        for round in [1, 50] {
            while play.reply().round < round {
                play.send(&Request::Option(0)).unwrap();
            }
            for (name, saves) in [("round", false), ("saved-round", true)] {
                group.bench_function(format!("{name}-{round}"), |bencher| {
                    bencher.iter_custom(|times| {
                        (0..times).map(|_| play_a_round(&mut play, saves)).sum()
                    });
                });
            }
        }
    }
}

criterion_group!(benches, replies);
criterion_main!(benches);
