use serde_json::json;

use crate::{POOL, example, run};

#[test]
fn each_point_is_what_set_gives() {
    let grid = run("simulate - --sweep dice=1..3 --sweep again=10,8 --seed 5 --json", POOL).json();
    let alone = run("simulate - --set dice=2 --set again=8 --seed 5 --json", POOL).json();
    assert_eq!(grid["points"].as_array().unwrap().len(), 6);
    assert_eq!(grid["points"][3]["settings"], json!({ "dice": 2, "again": 8 }));
    assert_eq!(grid["points"][3]["measures"], alone["measures"]);
}

#[test]
fn tables_take_the_shape_of_the_grid() {
    let tables = ["dice=1,2", "dice=1..5", "dice=1..3 --sweep rote=false,true"]
        .map(|sweep| run(&format!("odds - --measure successes --sweep {sweep}"), POOL).text());
    let bodies = tables.each_ref().map(|text| text.split_once("Exact").unwrap().0);
    insta::assert_snapshot!(bodies.concat());
}

#[test]
fn calc_sweeps_its_values() {
    let line = "calc - --sweep pace=walk,sprint --measure speed_kmh --csv";
    let csv = run(line, example("kayak")).text();
    assert!(csv.starts_with("pace,measure,mean,sd\nwalk,speed_kmh,"), "{csv}");
    assert!(csv.ends_with("\nsprint,speed_kmh,18.0,\n"), "{csv}");
}

#[test]
fn calc_heeds_measure_without_a_sweep_too() {
    let sheet = run("calc - --measure speed_kmh --json", example("kayak")).json();
    assert_eq!(sheet["values"], json!({ "speed_kmh": 18.0 }));
    run("calc - --measure sped_kmh --csv", example("kayak")).refused_with("`speed_kmh`?");
}

#[test]
fn a_bad_sweep_is_refused_before_any_work() {
    for (sweep, words) in [
        ("dise=1..5", "did you mean `dice`?"),
        ("dice", "not a sweep"),
        ("dice=5..1", "is empty"),
        ("dice=1..2.5", "not a range"),
        ("dice=1,,2", "missing"),
        ("dice=1,100000", "out of range"),
        ("dice=1..9223372036854775807", "at most 10000"),
        ("dice=1..101 --sweep again=1..100", "10100 points"),
        ("dice=1,2 --sweep dice=3,4", "same field"),
        ("compare.dice=1,2", "every version of `compare`"),
        ("dice=1,2 --measure hits", "`hits` is not known"),
        ("dice=1,2 --threads 0", "threads"),
        ("dice=1,2 --csv --json", "choose one"),
        ("dice=5..1 --lang cs", "je prázdný"),
    ] {
        // Any work at all would take hours.
        run(&format!("simulate - --trials 1e12 --sweep {sweep}"), POOL).refused_with(words);
    }
}

#[test]
fn a_designer_compares_asks_and_solves() {
    let lines = [
        ("odds 1d4 2d2", ""),
        ("odds 1d4 --style at-least --csv", ""),
        (
            "calc - --sweep current_kmh=-30,0 --set journey_km=1 --measure journey,fatigue --csv",
            "kayak",
        ),
        (
            "odds - --ask hurt=@damage>2 --given @hits>0 --measure hurt --set variant.shock=false",
            "pistol-shot",
        ),
        (
            "roll - --ask @down=0 --given @hits>0 --measure @down=0 --seed 1 --lang cs",
            "pistol-shot",
        ),
        ("odds - --solve distance_m=5..50:5 --until @hits<0.5", "pistol-shot"),
    ];
    let input = |name: &str| if name.is_empty() { "" } else { crate::example(name) };
    let texts = lines.map(|(line, name)| format!("$ {line}\n{}", run(line, input(name)).text()));
    insta::assert_snapshot!(texts.join("\n"));
    run("odds - 2d6", "").refused_with("only dice notation");
    assert!(run("odds 1 --csv --set ask.＝x=1", "").text().contains("\n'＝x,1"));
}
