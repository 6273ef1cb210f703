//! Sweeps through the library.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use kostky::{Axis, Document, Options, Sweep};
use serde_json::json;

fn pools(axis: &str) -> Sweep {
    let pool = Document::from(json!({ "kind": "nwod.pool", "compare": { "rote": true } }));
    Sweep::new(&pool, [Axis::parse(axis).unwrap()]).unwrap()
}

#[test]
fn commas_in_brackets_and_quotes_part_nothing() {
    let axis = Axis::parse(r#"x = -1..1, [1,2], {"a":1,"b":2}, "c,\"..", max(d6,d8)"#).unwrap();
    let values = json!([-1, 0, 1, [1, 2], { "a": 1, "b": 2 }, "c,\"..", "max(d6,d8)"]);
    assert_eq!((axis.path.as_str(), json!(axis.values)), ("x", values));
}

#[test]
fn threads_change_nothing() {
    let (sweep, options) = (pools("dice=1..7"), Options::new().seed(3).trials(20_000));
    let grid = sweep.simulate(&options).unwrap();
    for threads in [1, 2, 64] {
        assert_eq!(sweep.simulate(&options.clone().threads(threads)).unwrap(), grid);
    }
    assert!(!grid.partial && grid.points.iter().all(|point| point.odds.compared.is_none()));
    assert_eq!(sweep.planned_trials(&options), Some(280_000));
}

#[test]
fn a_fresh_seed_serves_the_whole_grid() {
    let grid = pools("dice=1..3").simulate(&Options::new().trials(10)).unwrap();
    assert!(grid.seed.is_some() && grid.points.iter().all(|point| point.odds.seed == grid.seed));
}

#[test]
fn a_stopped_sweep_keeps_the_points_done() {
    let done = AtomicU64::new(0);
    let watch = |more| match done.fetch_add(more, Relaxed) + more {
        ..3 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let (sweep, options) = (pools("dice=1..9"), Options::new().threads(1));
    let grid = sweep.odds_watched(&options, &watch).unwrap();
    assert!(grid.partial);
    assert_eq!(grid.points, sweep.odds(&options).unwrap().points[..3]);
}

#[test]
fn a_measure_need_not_be_at_every_point() {
    let fight = json!({ "kind": "k6.fight", "fighters": [{ "name": "A" }, { "name": "B" }] });
    let sweep = Sweep::new(&fight.into(), [Axis::new("fighters.0.name", ["A", "C"])]).unwrap();
    let grid = sweep.odds(&Options::new().measures(vec!["wins.C".into()])).unwrap();
    let counts: Vec<_> = grid.points.iter().map(|point| point.odds.measures.len()).collect();
    assert_eq!(counts, [0, 1]);
}

#[test]
fn two_paths_to_one_field_are_refused_unless_some_field_is_left() {
    let fight = json!({ "kind": "k6.fight", "fighters": [{ "name": "A" }, { "name": "B" }] });
    let sweep = |paths: [_; 2]| Sweep::new(&fight.clone().into(), paths.map(|p| Axis::new(p, [4])));
    assert_eq!(sweep(["fighters.0.hp", "fighters.A.hp"]).unwrap_err().code(), "swept-twice");
    assert!(sweep(["fighters.*.hp", "fighters.A.hp"]).is_ok());
}

#[test]
fn a_sweep_takes_every_version() {
    let pool = serde_json::json!({ "kind": "nwod.pool", "dice": 1, "compare": { "name": "rote", "rote": true } });
    let grid = Sweep::new(&pool.into(), [Axis::parse("dice=3,6").unwrap()])
        .unwrap()
        .odds(&Options::new())
        .unwrap();
    let rows = grid.points.iter().map(|it| {
        (it.settings["version"] == "rote", (it.mean("successes").unwrap() * 10.0).round())
    });
    assert_eq!(Vec::from_iter(rows), [(false, 10.0), (true, 17.0), (false, 20.0), (true, 34.0)]);
}
