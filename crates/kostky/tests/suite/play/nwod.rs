use kostky::{Document, Options, Play};
use serde_json::{Value, json};

use super::{by_hand, example, labels, refusal, send, typed};

fn on_a_map() -> Value {
    json!({ "kind": "nwod.fight", "initiative": "listed", "fighters": [
        { "name": "Jana", "firearms": 3, "strength": 5, "weapon": "assault-rifle", "position": [0, 0] },
        { "name": "thug", "count": 2, "weapon": "knife", "position": [1, 0] },
    ] })
}

#[test]
fn he_is_asked_only_once_it_is_known_that_he_can_act() {
    let mut play = by_hand(example("western-duel"));
    // One lethal point shocks the slower man, who loses this turn, and rolls against it in the next.
    let reply = typed(&mut play, "shoot slow|=1|=0");
    assert_eq!((&reply["round"], &reply["needs"]["who"]), (&json!(2), &json!("fast")));
    assert_eq!(typed(&mut play, "wait")["needs"]["purpose"], "shock");
    let needs = &typed(&mut play, "8 1 1 1")["needs"];
    assert_eq!((&needs["kind"], &needs["who"]), (&json!("choice"), &json!("slow")));
}

#[test]
fn faces_are_typed_as_they_lie() {
    let mut play = by_hand(example("western-duel"));
    assert_eq!(typed(&mut play, "")["needs"]["count"], 4);
    for (line, code) in [
        ("8 3", "bad-dice"),
        ("1 2 3 11", "no-such-face"),
        ("1 2 3 4 5", "face-count"),
        ("=999", "no-such-successes"),
    ] {
        assert_eq!(refusal(&mut play, line), code);
    }
    assert_eq!(typed(&mut play, "8031")["needs"]["count"], 1);
    assert_eq!(refusal(&mut play, "=2"), "no-such-successes");
    let apart = typed(&mut play, "9");
    assert_eq!(apart["rolls"][0]["total"], 3);
    assert_eq!(typed(&mut play, "undo 2|8, 10, 3, 1, 9")["rolls"], apart["rolls"]);
}

#[test]
fn after_a_miss_he_decides_whether_to_spray() {
    let mut play = by_hand(on_a_map());
    typed(&mut play, "shoot t1 5|=0");
    assert_eq!(labels(&play), ["wait", "spray the rest at thug 1 ×4"]);
    assert_eq!(refusal(&mut play, "dodge"), "spray-or-wait");
    assert_eq!(typed(&mut play, "wait")["state"]["fighters"][0]["rounds_left"], 20);
    assert_eq!(typed(&mut play, "undo|2")["state"]["fighters"][0]["rounds_left"], 16);
    assert_eq!(refusal(&mut play, "set thug 2 position=[0, 9]"), "bullets-in-the-air");
}

#[test]
fn he_moves_and_then_acts_or_says_both_at_once() {
    let mut play = by_hand(on_a_map());
    let moved = typed(&mut play, "move to -5 0");
    assert_eq!(moved["state"]["fighters"][0]["position"], json!([-5.0, 0.0]));
    assert!(moved["needs"]["who"] == "Jana" && !labels(&play).contains(&"aim"));
    assert_eq!(refusal(&mut play, "move away t1"), "has-moved");
    let mut in_two = typed(&mut play, "střelba thug 2 vůle|=0");
    let mut at_once = typed(&mut play, "undo 3|shoot t2 willpower to -5 0|=0");
    // Each lists only what its last request changed.
    assert_ne!(at_once["changes"].take(), in_two["changes"].take());
    assert_eq!(at_once, in_two);
}

#[test]
fn words_that_mean_nothing_or_too_much_are_refused() {
    let mut play = by_hand(on_a_map());
    for (line, code) in [
        ("shoot thug", "ambiguous-word"),
        ("shot Jana", "unknown-word"),
        ("shoot Jana", "needs-target"),
        ("shoot t1 t2", "unused-word"),
        ("aim who=thug 1", "not-up"),
        ("reload 3", "not-for-action"),
        ("99", "out-of-range"),
        ("=2", "needs-choice"),
        ("set Jana", "bad-set"),
        ("set Jana name=Eva", "in-play"),
        ("undo", "cannot-undo"),
    ] {
        assert_eq!(refusal(&mut play, line), code, "{line}");
    }
}

#[test]
fn a_latecomer_rolls_for_his_place_and_acts_from_the_next_turn() {
    let mut duel = example("western-duel");
    duel["initiative"] = "rolled".into();
    let mut play = by_hand(duel);
    let joined = typed(&mut play, "9|2|join Cyril side=slow weapon=pistol|wait|wait");
    assert_eq!((&joined["round"], &joined["needs"]["purpose"]), (&json!(2), &json!("initiative")));
    let placed = typed(&mut play, "5");
    assert_eq!(placed["state"]["order"], json!(["fast", "Cyril", "slow"]));
    assert!(play.reply().board.iter().map(|row| row.initiative).eq([13, 9, 6].map(Some)));
}

#[test]
fn the_game_masters_word_can_end_a_fight_and_take_it_up_again() {
    let mut play = by_hand(example("western-duel"));
    assert_eq!(typed(&mut play, "wait|set slow damage.lethal=7")["measures"]["wins.fast"], 1);
    assert_eq!(refusal(&mut play, "wait"), "play-over");
    let back = typed(&mut play, "nastav slow zranění.letální=1");
    assert_eq!((&back["round"], &back["needs"]["who"]), (&json!(1), &json!("slow")));
    assert_eq!(typed(&mut play, "set max_turns=1|wait")["measures"]["undecided"], 1);
    assert_eq!(typed(&mut play, "set max_turns=2")["round"], 2);
}

#[test]
fn a_change_keeps_the_dice_that_still_fit() {
    let mut play = by_hand(example("western-duel"));
    typed(&mut play, "shoot|8 8 1 1");
    assert_eq!(typed(&mut play, "set slow stimulant=9")["needs"]["purpose"], "damage");
    let needs = &typed(&mut play, "set fast firearms=3")["needs"];
    assert_eq!((&needs["purpose"], &needs["count"]), (&json!("hit"), &json!(5)));
}

#[test]
fn the_odds_from_here_count_the_dice_on_the_table() {
    let mut duel = example("western-duel");
    duel["max_turns"] = 1.into();
    let whole = Document::from(duel.clone()).check().unwrap().odds(&Options::new()).unwrap();
    let mut play = by_hand(duel);
    let wins = |play: &mut Play| {
        send(play, json!({ "odds": {} })).unwrap().odds.unwrap().measures["wins.fast"].mean
    };
    assert!((wins(&mut play) - whole.measures["wins.fast"].mean).abs() < 1e-12);

    // With one die of the pool still to come, they are the mean of the odds after each face.
    typed(&mut play, "shoot|8 8 8 0");
    let (before, mut after) = (wins(&mut play), 0.0);
    for face in 1..=10 {
        send(&mut play, json!({ "faces": [face] })).unwrap();
        after += wins(&mut play) / 10.0;
        typed(&mut play, "undo");
    }
    assert!((before - after).abs() < 1e-9 && before > 4.0 * whole.measures["wins.fast"].mean);
}

#[test]
fn the_game_master_adds_and_takes_away() {
    let mut play = by_hand(example("western-duel"));
    let slow =
        &typed(&mut play, "set slow lethal=3|set slow lethal -=1 ammo=2")["state"]["fighters"][1];
    assert_eq!((&slow["damage"]["lethal"], &slow["rounds_left"]), (&json!(2), &json!(2)));
    assert_eq!(refusal(&mut play, "set slow lethal=+1"), "bad-set");
    assert_eq!(refusal(&mut play, "set slow weapon+=1"), "bad-set");
    assert_eq!(refusal(&mut play, "set slow size=1 size=2"), "duplicate-key");
}

#[test]
fn a_line_may_name_its_speaker_and_ask_for_his_usual_attack() {
    for line in ["fast shoot slow", "attack slow", "shoot at slow", "útok na slow"] {
        let reply = typed(&mut by_hand(example("western-duel")), line);
        assert_eq!(reply["story"][0]["text"], "Fast shoots at slow.", "{line}");
    }
    assert_eq!(refusal(&mut by_hand(example("western-duel")), "slow shoot fast"), "not-up");
}
