//! Saved plays. Never regenerate a golden file: add to it.

use kostky::{Document, Options, Play, Request, Syntax};
use serde_json::{Value, json};

use super::{by_hand, example, position, restore, typed};

fn in_the_third_turn() -> Play {
    let mut play = by_hand(example("western-duel"));
    typed(&mut play, "aim|aim|shoot|=1|=0|aim|8 1 1 1");
    play
}

fn saved(change: impl FnOnce(&mut Value)) -> String {
    let mut saved = serde_json::from_str(&in_the_third_turn().save().unwrap()).unwrap();
    change(&mut saved);
    saved.to_string()
}

#[test]
fn format_1_opens_whole_and_goes_on() {
    let golden = include_str!("../../golden/plays-1.jsonl");
    for line in golden.lines() {
        let golden: Value = serde_json::from_str(line).unwrap();
        let mut play = restore(&golden["saved"].to_string()).unwrap();
        let log = json!(play.send(&Request::Log).unwrap());
        let told =
            Value::from_iter(log["events"].as_array().unwrap().iter().map(|it| it["key"].clone()));
        assert_eq!(
            json!([log["round"], log["needs"]["kind"], log["needs"]["who"], told]),
            golden["at"]
        );
        assert!(
            log["warnings"].as_array().unwrap().iter().all(|it| it["code"] != "round-restarted")
        );
        while let Some(needs) = &play.reply().needs {
            play.send(&if needs.options().is_empty() {
                Request::Throw
            } else {
                Request::Option(0)
            })
            .unwrap();
        }
        for (name, value) in golden["measures"].as_object().unwrap() {
            assert_eq!(play.reply().measures.as_ref().unwrap()[name], *value, "{name}");
        }
        assert_eq!(play.send(&Request::Undo(play.requests())).unwrap().round, 1);
    }
    assert!(golden.lines().count() >= 2);
}

#[test]
fn a_play_of_format_1_keeps_the_tactic_that_it_began_with() {
    let golden = include_str!("../../golden/plays-1.jsonl").lines();
    for saved in golden.map(|line| serde_json::from_str::<Value>(line).unwrap()["saved"].take()) {
        assert_eq!((&saved["play"]["format"], &saved["tactic"]), (&json!(1), &Value::Null));
        let play = restore(&saved.to_string()).unwrap();
        let again: Value = serde_json::from_str(&play.save().unwrap()).unwrap();
        assert_eq!((&again["play"]["format"], &again["tactic"]), (&json!(2), &json!("first")));
        let rounds = again["play"]["rounds"].as_array().unwrap();
        assert!(rounds.iter().all(|round| round["scene"]["tactic"] == "first"));
        assert_eq!(restore(&again.to_string()).unwrap().requests(), play.requests());
    }
    let new: Value = serde_json::from_str(
        &Play::new(&example("k6-duel").into(), &Options::new()).unwrap().save().unwrap(),
    )
    .unwrap();
    assert_eq!(new["tactic"], "sensible");
}

#[test]
fn everybody_is_as_he_was_saved_though_a_rule_now_says_otherwise() {
    // As if the release that saved it had spent two rounds on a shot.
    let play = restore(&saved(|saved| saved["fighters"][0]["rounds_left"] = 4.into())).unwrap();
    let mut expected = position(in_the_third_turn().reply());
    expected[1]["fighters"][0]["rounds_left"] = 4.into();
    assert_eq!(
        [0, 1, 3].map(|at| position(play.reply())[at].clone()),
        [0, 1, 3].map(|at| expected[at].clone())
    );
}

#[test]
fn a_round_whose_answers_no_longer_fit_starts_again_and_keeps_its_story() {
    // As if the release that saved it had rolled three dice against shock.
    let fewer = |saved: &mut Value| {
        saved["play"]["rounds"][3]["requests"][1]["answer"]["faces"] = json!([8, 1, 1])
    };
    let (mut play, mut whole) = (restore(&saved(fewer)).unwrap(), in_the_third_turn());
    assert_eq!(play.reply().warnings[0].code, "round-restarted");
    assert_eq!((play.reply().round, &play.reply().board), (3, &whole.reply().board));
    let story = |play: &mut Play| play.send(&Request::Log).unwrap().story;
    assert!(story(&mut play).starts_with(&story(&mut whole)));
    assert_eq!(position(restore(&play.save().unwrap()).unwrap().reply()), position(play.reply()));
}

#[test]
fn a_damaged_play_is_refused_with_its_cause() {
    let cases: [(fn(&mut Value), _); 7] = [
        (|saved| saved["play"] = 3.into(), "damaged-play"),
        (|saved| saved["play"]["rounds"] = json!([]), "damaged-play"),
        (|saved| saved["play"]["rounds"][1]["scene"]["max_turns"] = 0.into(), "damaged-play"),
        (|saved| saved["play"]["rounds"][1]["drawn"] = u32::MAX.into(), "damaged-play"),
        (|saved| saved["play"]["seating"]["seed"] = "x".into(), "damaged-play"),
        (|saved| saved["play"] = json!({ "format": 3 }), "newer-format"),
        (|saved| saved["fighters"][0]["name"] = "".into(), "nameless"),
    ];
    for (damage, code) in cases {
        assert_eq!(restore(&saved(damage)).unwrap_err().code(), code);
    }
    let whole = saved(|_| {});
    assert_eq!(restore(&whole[..whole.len() / 2]).unwrap_err().code(), "syntax");
    let reseeded =
        Play::new(&Document::parse(&whole, Syntax::Json).unwrap(), &Options::new().seed(2));
    assert_eq!(reseeded.unwrap_err().code(), "kept-by-play");
}

#[test]
fn a_saved_play_is_a_scenario_that_can_be_changed() {
    let mut document =
        Document::parse(&saved(|saved| saved["max_turns"] = 3.into()), Syntax::Json).unwrap();
    let odds =
        |document: &Document| document.check().unwrap().odds(&Options::new()).unwrap().measures;
    let from_here = odds(&document);
    assert!((from_here["turns"].mean - 3.0).abs() < 1e-9 && from_here["wins.fast"].mean == 0.0);
    document.apply("fighters.slow.firearms=9").unwrap();
    assert!(odds(&document)["wins.slow"].mean > 2.0 * from_here["wins.slow"].mean);
}

#[test]
fn a_play_too_long_for_a_scenario_file_still_opens() {
    let tough = |name| json!({ "name": name, "count": 9, "hp": 9000 });
    let fight =
        json!({ "kind": "k6.fight", "max_rounds": 60, "fighters": [tough("a"), tough("b")] });
    let play = Play::new(&fight.into(), &Options::new().seed(1).control(Vec::new())).unwrap();
    let saved = play.save().unwrap();
    assert!(saved.len() > kostky::input::MAX_FILE_BYTES);
    assert_eq!(restore(&saved).unwrap().reply().measures, play.reply().measures);
}

#[test]
fn a_save_keeps_its_questions() {
    let mut duel = example("k6-duel");
    duel["ask"] = json!({ "long": "@rounds > 3" });
    let mut play = restore(&by_hand(duel).save().unwrap()).unwrap();
    assert!(typed(&mut play, "odds")["odds"]["measures"]["long"].is_object());
    let saved = Document::parse(&play.save().unwrap(), Syntax::Json).unwrap();
    assert!(saved.check().unwrap().odds(&Options::new()).unwrap().measures.contains_key("long"));
}

#[test]
fn later_saves_are_further_lines_that_do_not_grow() {
    let mut play = by_hand(example("western-duel"));
    let (mut file, mut lengths) = (play.save().unwrap() + "\n", Vec::new());
    for line in
        "aim|aim|shoot|=1|undo 3|wait|set slow stamina=3|undo|wait|wait|wait|wait|wait|wait|wait"
            .split('|')
    {
        let (point, before) = (play.save_point(), play.save().unwrap());
        typed(&mut play, line);
        let more = play.save_since(point).unwrap();
        lengths.push(more.len());
        // A line that was cut short is not read.
        assert_eq!(
            restore(&format!("{file}{}", &more[..more.len() / 2])).unwrap().save().unwrap(),
            before
        );
        file += &(more + "\n");
        assert_eq!(restore(&file).unwrap().save().unwrap(), play.save().unwrap());
    }
    assert!(lengths.last() <= lengths[..8].iter().max());
}

#[test]
fn tactics_of_your_own_are_not_lost_in_silence() {
    use nwod_homerules::{
        Fight, FightSetup,
        dice_core::Seating,
        fight::{Action, Situation},
    };
    let mut duel = example("western-duel");
    duel.as_object_mut().unwrap().remove("kind");
    let fight = serde_json::from_value::<FightSetup>(duel).unwrap().check().unwrap();
    let timid: Fight<fn(&Situation<'_>) -> Action> = fight.with_tactics(|_| Action::Dodge);
    let saved = json!(nwod_homerules::Play::new(timid.clone(), Seating::seeded(1)).unwrap());
    let error = serde_json::from_value::<nwod_homerules::Play>(saved.clone()).unwrap_err();
    assert!(error.to_string().contains("tactics of your own"), "{error}");
    assert!(nwod_homerules::Play::read_back(&timid, saved).unwrap().need().is_some());
}
