//! Variants, questions, versions, `solve` and look-ups.

use kostky::{
    Axis, Document, Error, Odds, Options, Play, Plot, Registry, Request, Scenario, Sweep,
};
use serde_json::{Value, json};

fn shot(more: Value) -> Value {
    let mut shot = json!({
        "kind": "nwod.shot", "weapon": "pistol", "distance_m": 20,
        "shooter": { "dexterity": 3, "firearms": 2, "strength": 3 }, "target": {},
    });
    shot.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    shot
}

fn odds(scenario: Value) -> Result<Odds, Error> {
    Scenario::from_value(&scenario)?.odds(&Options::new())
}

#[track_caller]
fn mean(scenario: Value, name: &str) -> f64 {
    odds(scenario).unwrap().mean(name).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn each_nwod_number_reaches_its_rule() {
    let with = |variant: Value, name| mean(shot(json!({ "variant": variant })), name);
    assert_near(with(json!({ "range": [0, 0, 2, 0] }), "hit_pool"), 7.0);
    assert_near(with(json!({ "range": { "2": 1 } }), "hit_pool"), 6.0);
    assert_near(with(json!({ "shock": false }), "shocked"), 0.0);
    assert_near(with(json!({ "bleeding": "no" }), "bleeding"), 0.0);
    assert_near(with(json!({ "bleeding_margin": -5 }), "bleeding"), with(json!({}), "shocked"));
    let rifle = |more: Value| {
        let mut rifle = shot(more);
        (rifle["weapon"], rifle["bullets"]) = ("assault-rifle".into(), 3.into());
        mean(rifle, "hits")
    };
    assert_near(
        rifle(json!({ "variant": { "recoil": [0, 9, 9] } })),
        rifle(json!({ "mounted": true })),
    );
    assert_near(
        rifle(json!({ "variant": { "recoil": [9, 9, 2] }, "mounted": true })),
        rifle(json!({})),
    );
    let burst = json!({
        "kind": "nwod.burst", "weapon": "assault-rifle", "bullets": 10,
        "targets": [{ "name": "a", "distance_m": 5 }], "variant": { "burst_density": 2 },
    });
    assert_near(mean(burst, "hits.a"), 4.0 * 0.3);
    let cut = json!({ "kind": "nwod.bleeding", "character": {}, "wounds": [3], "variant": { "bleeding_margin": 2 } });
    assert_near(mean(cut, "bled"), 0.0);
}

#[test]
fn each_k6_number_reaches_its_rule() {
    let attack = |more: Value, variant: Value, name| {
        let mut attack = json!({ "kind": "k6.attack", "attacker": { "weapon": "long-bow" }, "target": { "weapon": "sword" }, "variant": variant });
        attack.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        mean(attack, name)
    };
    assert_near(attack(json!({ "distance": 2 }), json!({ "range": [0, -4, 0] }), "margin"), -4.0);
    assert_near(attack(json!({}), json!({ "ladder": [-5, -5, 5] }), "successes"), 2.0 + 1.0 / 36.0);
    for modifier in [0, -1, -3] {
        let margin =
            attack(json!({ "mutual": true }), json!({ "point_blank": modifier }), "margin");
        assert_near(margin, modifier.into());
    }
    let flaming =
        json!({ "attacker": { "added": [{ "dice": 6, "damage_type": "fire" }] }, "modifier": 5 });
    let [sure, rare] =
        [1, 6].map(|face| attack(flaming.clone(), json!({ "damage_die": face }), "damage"));
    assert_near(sure - rare, 5.0);
}

#[test]
fn each_drdplus_number_reaches_its_rule() {
    let variant = json!({ "thunder_base": 100, "thunder_per_point": 10, "deafness": [33, 40] });
    let sound = json!({ "kind": "drdplus.sound", "thunder": { "points": 10 }, "threshold": 121, "variant": variant });
    assert_eq!([mean(sound.clone(), "power"), mean(sound.clone(), "thunder_points")], [200.0, 3.0]);
    assert_near(mean(sound, "deaf"), 15.0 / 36.0);
    let kayak = |more: &str| {
        let mut kayak = Document::from(json!({
            "kind": "drdplus.boat", "rowers": [{ "strength": 6 }], "weight_kg": 100, "length_m": 3.1,
            "pace": "sprint", "shape": 15, "skill": 3, "journey_km": 1,
        }));
        more.split(' ').for_each(|setting| kayak.apply(setting).unwrap());
        kayak.check().unwrap().calc(&Options::new())
    };
    assert_eq!(kayak("variant.pace=[0,0,0,40]").values["rowing_bonus"], 36);
    assert_eq!(kayak("wind_bonus=30 headwind=true").values["speed_kmh"], 7.0);
    assert!(
        kayak("skill=3").working.last().unwrap().starts_with("The 1 km journey takes 3 min 20 s")
    );
}

#[test]
fn a_report_names_what_a_variant_changes_and_a_play_keeps_it() {
    let sheet =
        odds(shot(json!({ "variant": { "shock": false, "bleeding_margin": 1 } }))).unwrap().sheet;
    assert_eq!(
        (json!(sheet.variant), &*sheet.assumed[0]),
        (json!({ "shock": false }), "Variant: shock off.")
    );

    let fight = json!({ "kind": "k6.fight", "variant": { "ladder": [0, 1, 2] }, "fighters": [{ "name": "a" }, { "name": "b" }] });
    let mut play = Play::new(&fight.into(), &Options::new().seed(1)).unwrap();
    (0..3).for_each(|_| drop(play.send(&Request::Option(0)).unwrap()));
    let rest = Scenario::from_json(&play.save().unwrap()).unwrap();
    assert_eq!(rest.calc(&Options::new()).variant["ladder"], json!([0, 1, 2]));
}

#[test]
fn questions_are_about_one_and_the_same_play() {
    let asked = json!({ "ask": { "unhurt": "@hits > 0 and @damage = 0", "each": "@damage / @hits" }, "given": "@hits" });
    let (all, hit) = (odds(shot(json!({}))).unwrap(), odds(shot(asked.clone())).unwrap());
    assert_near(hit.given.unwrap(), 0.51);
    assert_near(hit.measures["each"].mean * 0.51, all.measures["damage"].mean);
    assert!(
        hit.measures["unhurt"].yes_no
            && hit.measures["unhurt"].mean == 0.0
            && !hit.measures["each"].yes_no
    );

    let scenario = Scenario::from_value(&shot(asked)).unwrap();
    let roll = |faces: &[u32]| scenario.roll(&Options::new().faces(faces.into())).unwrap();
    let (good, miss) = (roll(&[8, 8, 9, 1, 1, 1, 1, 1]), roll(&[1, 1]));
    assert_eq!(
        (good.given, good.measures["each"], miss.given, miss.measures.get("each")),
        (Some(1), 3, Some(0), None)
    );
}

#[test]
fn a_simulated_conditional_has_the_interval_of_the_trials_kept() {
    let rare = json!({ "kind": "notation", "expression": "1d100", "given": "@total > 98", "ask": { "top": "@total = 100" } });
    let rare = Scenario::from_value(&rare).unwrap();
    let run = |options: Options| rare.simulate(&options).unwrap();
    let covers = |seed: &u64| {
        let odds = run(Options::new().seed(*seed).trials(5000));
        let (low, high) = odds.measures["top"].interval.unwrap();
        assert!(high - low > 0.15 && odds.kept < Some(150) && odds.trials == Some(5000));
        (low..high).contains(&0.5)
    };
    assert!((0..60).filter(covers).count() >= 54);
    assert!(run(Options::new().seed(1).precision(0.02)).kept > Some(2000));
}

#[test]
fn a_rare_condition_is_solved_more_finely_and_a_question_may_need_the_detail() {
    assert!(odds(shot(json!({ "given": "@damage > 10" }))).unwrap().unresolved < Some(1e-10));
    let duel = json!({
        "kind": "nwod.fight", "distance_m": 5, "max_turns": 2, "ask": { "both": "@damage.a > 0 and @damage.b > 0" },
        "fighters": [{ "name": "a", "weapon": "pistol" }, { "name": "b", "weapon": "pistol" }],
    });
    let simulated = Scenario::from_value(&duel)
        .unwrap()
        .simulate(&Options::new().seed(1).trials(40_000))
        .unwrap();
    let (low, high) = simulated.measures["both"].interval.unwrap();
    assert!(low > 0.0 && (low..high).contains(&mean(duel, "both")));
}

#[test]
fn mistakes_name_their_field() {
    for (more, code, path) in [
        (json!({ "variant": { "recoil": [1, 1, 99] } }), "out-of-range", "variant.recoil"),
        (json!({ "variant": { "shok": false } }), "unknown-field", "variant.shok"),
        (json!({ "ask": { "x": "@hit" } }), "no-such-key", "ask.x"),
        (json!({ "ask": { "x": "1d6" } }), "dice-in-a-question", "ask.x"),
        (json!({ "ask": { "hits": "1" } }), "registered-twice", "ask.hits"),
        (json!({ "ask": { "x": "@damage / @hits" } }), "division-by-zero", "ask.x"),
        (json!({ "ask": ["@hits"] }), "wrong-type", "ask"),
        (json!({ "given": "@hits > 1" }), "never-holds", "given"),
        (json!({ "compare": [{}, { "bullets": 3 }] }), "not-automatic", "compare.1.bullets"),
        (json!({ "compare": [{ "name": "a" }, { "name": "a" }] }), "registered-twice", "compare"),
        (json!({ "include": ["other.toml"] }), "include-needs-a-file", "include"),
    ] {
        let error = odds(shot(more)).unwrap_err();
        assert_eq!((error.code(), error.path()), (code, path), "{error}");
        let czech = error.clone().in_language(kostky::Lang::Cs).message();
        assert!(czech != error.message() && !czech.contains('⟦'), "{czech}");
    }
    let never = Scenario::from_value(&shot(json!({ "given": "0" }))).unwrap();
    assert_eq!(never.simulate(&Options::new().precision(0.1)).unwrap_err().code(), "never-holds");
}

#[test]
fn versions_stand_side_by_side() {
    let versions = json!([{ "name": "near", "distance_m": 1 }, { "modifier": 1 }]);
    let odds = odds(shot(json!({ "compare": versions, "ask": { "one": "1" } }))).unwrap();
    let each = odds.each_version().map(|(label, it)| {
        format!("{label}: {} {}", it.sheet.values["hit_pool"], it.measures.len())
    });
    assert_eq!(Vec::from_iter(each), ["as given: 2 7", "near: 8 7", "modifier 1: 3 7"]);
}

#[test]
fn solving_gives_the_first_value_and_its_neighbour() {
    let guns = shot(json!({ "weapon": "shotgun", "shooter": { "firearms": 3 }, "compare": [{ "name": "A rifle", "weapon": "assault-rifle" }] })).into();
    let solve = |until| {
        let distances = Axis::parse("distance_m=5..45:5").unwrap();
        Registry::builtin().solve(&guns, distances, until, &Options::new(), Scenario::odds)
    };
    let worse = solve("@damage < @a-rifle.damage").unwrap();
    let is_worse = |at: usize| {
        worse.points[at].mean("damage") < worse.points[at].odds.versions[0].odds.mean("damage")
    };
    assert_eq!(
        ([0, 1].map(is_worse), worse.found.as_ref()),
        ([false, true], Some(&worse.points[1].settings[0]))
    );
    assert_eq!(solve("@hits > 1.5").unwrap().found, None);
    assert!(solve("@damge > 1").unwrap_err().message().contains("`@damage`"));
}

#[test]
fn a_range_takes_a_step_and_a_sweep_leaves_gaps_only_if_asked() {
    assert_eq!(
        json!(Axis::parse("x=-0.2..1:0.4,7..9:5").unwrap().values),
        json!([-0.2, 0.2, 0.6, 1, 7])
    );
    for bad in ["x=1..5:0", "x=1..5:-1", "x=0.5..2", "x=1..5:a", "x=0..10:2,5"] {
        assert_eq!(Axis::parse(bad).unwrap_err().code(), "bad-range", "{bad}");
    }
    let (pistol, axis) = (shot(json!({})).into(), |text| [Axis::parse(text).unwrap()]);
    assert_eq!(Sweep::new(&pistol, axis("distance_m=90,10")).unwrap_err().code(), "out-of-reach");
    let gaps = |text| Registry::builtin().sweep_with_gaps(&pistol, axis(text));
    assert_eq!(gaps("distance_m=90,99").unwrap_err().code(), "out-of-reach");
    let grid = gaps("distance_m=90,10,20")
        .unwrap()
        .odds(&Options::new().measures(vec!["hits".into()]))
        .unwrap();
    assert_eq!(
        (grid.points[0].mean("hits"), &*grid.points[0].odds.sheet.warnings[0].code),
        (None, "out-of-reach")
    );
    assert_eq!(Plot::new(&grid).svg().unwrap().matches("<circle").count(), 2);
}

#[test]
fn a_line_is_a_look_up_or_else_notation() {
    for (line, working) in [
        ("950 m", "β(950 m) = +60"),
        ("2,5km", "β(2.5 km) = +68"),
        ("+34 km/h", "τ(+34) = 18 km/h"),
        ("3 min 20 s", "β(20 rounds) = +26"),
        ("+26 kol", "τ(+26) = 20 rounds = 3 min 20 s"),
        ("3 ⊞ 3", "+3 ⊞ +3 = +9"),
        ("+3[+]-2 [+] 0", "+3 ⊞ -2 ⊞ +0 = +10"),
        ("2d6 + 3", "2d6 + 3"),
        ("4kz", "4kz"),
    ] {
        assert_eq!(
            Document::of_line(line).check().unwrap().calc(&Options::new()).working[0],
            working
        );
    }
}
