//! Every fight gets an answer, and what is refused is refused briefly.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use kostky::{
    Axis, Document, Lang, Options, Scenario, Sweep, games::drdplus::PrintedTable, report::Method,
};
use serde_json::{Value, json};

fn gunfight(count: u32, more: Value) -> Value {
    let side =
        |name, count| json!({ "name": name, "count": count, "firearms": 2, "weapon": "pistol" });
    let mut fight = json!({ "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "fighters": [side("a", 1), side("b", count)] });
    fight.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fight
}

#[test]
fn a_rough_answer_fits_a_budget_that_a_fine_one_does_not_and_brackets_it() {
    let fight = Scenario::from_value(&gunfight(1, json!({}))).unwrap();
    let (fine, within) = (fight.odds(&Options::new()).unwrap(), Options::new().budget(65_000));
    let refused = fight.odds(&within).unwrap_err().message();
    assert!(refused.contains("--tolerance") && refused.contains("--or-simulate"), "{refused}");

    let rough = fight.odds(&within.tolerance(0.01)).unwrap();
    let [wins, truth] =
        [&rough, &fine].map(|odds| odds.measures["wins.b"].distribution().exactly(&1));
    let unresolved = rough.unresolved.unwrap();
    assert!((1e-4..=0.01).contains(&unresolved) && (wins..=wins + unresolved).contains(&truth));
}

#[test]
fn each_answer_says_whether_it_is_exact_or_simulated() {
    let options = Options::new().budget(500).or_simulate(true).trials(1000);
    let fight = gunfight(1, json!({ "max_turns": 1, "compare": { "max_turns": 20 } }));
    let odds = Scenario::from_value(&fight).unwrap().odds(&options).unwrap();
    let each =
        odds.each_version().map(|(_, it)| (it.method.unwrap(), it.trials, it.unresolved.is_some()));
    assert_eq!(
        Vec::from_iter(each),
        [(Method::Exact, None, true), (Method::Simulated, Some(1000), false)]
    );

    let sweep = Sweep::new(&fight.into(), [Axis::new("max_turns", [1, 20])]).unwrap();
    let grid = sweep.means_only().odds(&options).unwrap();
    assert!(grid.seed.is_some() && grid.points[0].odds.measures["turns"].pmf.is_empty());
    let dice = Scenario::from_notation("4d6xkh3").unwrap().odds(&options).unwrap();
    assert_eq!(dice.method, Some(Method::Simulated));
}

#[test]
fn costly_trials_stop_long_before_their_batch_is_done() {
    let side = |name| json!({ "name": name, "count": 30, "hp": 10_000 });
    let brawl =
        json!({ "kind": "k6.fight", "max_rounds": 300, "fighters": [side("a"), side("b")] });
    for scenario in [brawl, json!({ "kind": "notation", "expression": "90000d6" })] {
        let done = AtomicU64::new(0);
        let watch = |more| {
            done.fetch_add(more, Relaxed);
            ControlFlow::Break(())
        };
        let odds = Scenario::from_value(&scenario)
            .unwrap()
            .simulate_watched(&Options::new().threads(1), &watch)
            .unwrap();
        assert!(odds.partial && odds.trials == Some(done.into_inner()) && odds.trials < Some(20));
    }
}

#[test]
fn an_error_is_short_and_names_its_cause() {
    let long = "x".repeat(400_000);
    let many = Value::from_iter((0..10_000).map(|at| (format!("k{at}"), 1)));
    let pool = |more: &str| format!(r#"{{ "kind": "nwod.pool", "dice": {more} }}"#);
    for (text, cause) in [
        (
            gunfight(1, json!({ "fighters": [{ "name": long }, { "name": "b" }] })).to_string(),
            "limit of 1000",
        ),
        (gunfight(1, json!({ "rules": long })).to_string(), "as-written"),
        (gunfight(1, json!({ "a.".repeat(20_000): 1 })).to_string(), "unknown field"),
        (gunfight(1, json!({ "compare": many })).to_string(), "0 to 1000"),
        (pool(&"[".repeat(200)), "128 levels"),
        (format!("dice = {}", "[".repeat(200)), "128 levels"),
        (format!("```json\n{}\n```", pool("3")), "Markdown fence"),
        (pool("3 // three\n"), "no comments"),
        (pool("/* three */ 3"), "no comments"),
        (pool("NaN"), "no NaN"),
        (pool("-Infinity"), "no NaN"),
    ] {
        let error =
            Document::from_bytes(text.as_bytes(), None).and_then(|it| it.check()).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert!(
            json!(error).to_string().len() < 5000
                && !error.in_language(Lang::Cs).message().contains('⟦')
        );
    }
    let no_threads = Scenario::from_notation("2d6").unwrap().simulate(&Options::new().threads(0));
    assert_eq!(no_threads.unwrap_err().path(), "threads");
}

#[test]
fn the_table_of_sound_takes_a_range() {
    let rows = PrintedTable::new("sound", Some(94..=95), Lang::En).unwrap().rows;
    assert_eq!(json!(rows), json!([[94, 59.5, ""], [95, 60.0, "normal talk"]]));
}
