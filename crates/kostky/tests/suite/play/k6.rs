use kostky::{Document, Options, Play, options::Thrower};
use serde_json::{Value, json};

use super::{by_hand, labels, refusal, typed};

fn skirmish() -> Value {
    json!({ "kind": "k6.fight", "tactic": "first", "fighters": [
        { "name": "Naria", "weapon": "sword", "carries": ["dagger"] },
        { "name": "orc", "side": "foes", "weapon": "axe" },
        { "name": "goblin", "side": "foes", "weapon": "knife", "hp": 4 },
    ] })
}

fn as_naria(fight: Value) -> Play {
    let options = Options::new().seed(1).control(vec!["Naria".into()]).dice(Thrower::Mine);
    Play::new(&fight.into(), &options).unwrap()
}

#[test]
fn a_player_hears_the_tactics_first_and_can_meet_a_charge() {
    let mut fight = skirmish();
    (fight["fighters"][1]["position"], fight["fighters"][1]["speed"]) = (2.into(), "fast".into());
    fight["fighters"][2]["position"] = 3.into();
    let mut play = as_naria(fight);
    let declared = &json!(play.reply())["needs"]["declared"];
    assert_eq!([&declared[0]["label"], &declared[1]["label"]], ["wound Naria", "approach Naria"]);
    assert_eq!(refusal(&mut play, "goblin"), "out-of-reach");
    assert_eq!(typed(&mut play, "orc")["events"][0]["params"]["mutual"], true);
}

#[test]
fn successes_are_spent_once_the_roll_is_known() {
    let mut play = by_hand(skirmish());
    assert_eq!(refusal(&mut play, r#"orc spend=["wound"]"#), "spent-after-the-roll");
    let needs = &typed(&mut play, "disarm floor wound orc|||5|2")["needs"];
    assert_eq!(
        json!([needs["kind"], needs["target"], needs["successes"]]),
        json!(["spend", "orc", 2])
    );
    assert_eq!(labels(&play), ["disarm", "floor, wound", "floor, disarm", "wound, disarm"]);
    assert_eq!(refusal(&mut play, "grab"), "outside-intent");
    assert_eq!(refusal(&mut play, "disarm wound"), "too-few-successes");

    let next = typed(&mut play, "odzbrojit|1|6");
    assert_eq!(
        (&next["round"], &next["state"]["items"][0]["name"]),
        (&json!(2), &json!("orc's weapon"))
    );
    typed(&mut play, "wait");
    assert!(labels(&play).contains(&"pick up orc's weapon + wound Naria"));
}

#[test]
fn words_choose_tasks_moves_and_several_targets() {
    for (line, label) in [
        ("", "wound orc"),
        ("o g", "wound orc, goblin"),
        ("draw dagger goblin", "draw dagger + wound goblin"),
        ("tasit", "draw dagger"),
        ("plná obrana", "full defence"),
        ("flee", "flee from orc"),
        ("retreat wound goblin", "retreat from goblin + wound goblin"),
        ("srazit", "floor orc"),
        ("unarmed goblin", "wound goblin (unarmed)"),
        ("aim orc", "aim at orc"),
        ("drink 3", "drink for 3"),
        ("wait", "wait"),
    ] {
        let reply = typed(&mut by_hand(skirmish()), line);
        assert_eq!(reply["needs"]["declared"][0]["label"], label, "{line}");
    }
}

#[test]
fn a_change_while_intents_are_declared_lets_the_tactics_think_again() {
    let mut play = by_hand(skirmish());
    let reply = typed(&mut play, "goblin|join wolf side=Naria|set Naria hp=3");
    assert_eq!(reply["needs"]["declared"][0]["label"], "wound goblin");
    assert_eq!(reply["state"]["fighters"][0]["max_hp"], 8);
    assert_eq!(typed(&mut play, "set Naria hp=0")["needs"]["options"][0]["label"], "wound wolf");
    let end = typed(&mut play, "set wolf escaped=true");
    assert_eq!([&end["measures"]["wins.foes"], &end["measures"]["hp_lost.Naria"]], [1, 8]);
}

#[test]
fn the_odds_from_here_keep_what_a_fallen_patient_has_lost() {
    let mut fight = skirmish();
    fight["max_rounds"] = 1.into();
    let fallen = json!({ "name": "Kara", "side": "Naria", "hp": -3, "max_hp": 7 });
    fight["fighters"].as_array_mut().unwrap().push(fallen);
    let mut play = as_naria(fight);
    let odds = &typed(&mut play, "heal Kara 2|odds")["odds"];
    assert!(
        odds["measures"]["out.Kara"]["mean"].as_f64().unwrap() > 1.0 - 1e-9
            && odds["unresolved"].is_number()
    );
}

/// Rolls it with these faces or else a seed, and lays the state over it.
fn next(mut scenario: Value, options: Options) -> Value {
    let state =
        Document::from(scenario.clone()).check().unwrap().roll(&options).unwrap().state.unwrap();
    scenario.as_object_mut().unwrap().extend(state.as_object().unwrap().clone());
    scenario.as_object_mut().unwrap().remove("intents");
    assert_eq!(Document::from(scenario.clone()).check().err(), None);
    scenario
}

#[test]
fn a_state_is_accepted_back_however_its_lists_have_grown() {
    let round = |target: Value, intent: Value| {
        let attacker =
            json!({ "name": "a", "weapon": "dagger", "poison": { "strength": 1, "damage": 1 } });
        let items = Vec::from_iter((0..128).map(|number| json!({ "name": number })));
        json!({ "kind": "k6.round", "fighters": [attacker, target], "intents": [intent], "items": items })
    };
    let hit = || Options::new().faces(vec![6, 1]);
    let target = json!({
        "name": "b", "hp": 20, "weapon": "sword",
        "poisoned": vec![json!({ "strength": 1, "damage": 1 }); 1000],
        "circumstances": vec![json!({ "kind": "fear", "rounds": 9 }); 100],
    });
    let attack = json!({ "who": "a", "targets": ["b"], "aims": ["wound", "floor"] });
    let after = &next(round(target.clone(), attack), hit())["fighters"][1];
    assert_eq!(
        ["poisoned", "circumstances"].map(|it| after[it].as_array().unwrap().len()),
        [1001, 101]
    );
    let disarm = json!({ "who": "a", "targets": ["b"], "aims": ["disarm"] });
    assert_eq!(next(round(target, disarm), hit())["items"].as_array().unwrap().len(), 129);

    let flee = json!({ "who": "b", "movement": "flee", "relative_to": "a" });
    let at_the_end =
        next(round(json!({ "name": "b", "position": 1e6 }), flee), Options::new().seed(1));
    assert_eq!(at_the_end["fighters"][1]["position"], 1e6);
}

#[test]
fn one_who_is_let_go_can_make_use_of_it() {
    let held =
        json!({ "name": "thief", "circumstances": [{ "restricts": "grabbed", "by": "guard" }] });
    let fighters = json!([{ "name": "guard" }, held, { "name": "dog" }]);
    let mut play = by_hand(json!({ "kind": "k6.fight", "fighters": fighters }));
    typed(&mut play, "wound thief");
    assert_eq!(refusal(&mut play, "retreat guard"), "restricted");
    let after = typed(&mut play, "undo|wound dog|retreat guard|wait|1|6");
    let thief = &after["state"]["fighters"][1];
    assert!(thief["circumstances"] == json!([]) && thief["position"] != 0.0, "{thief}");
}

#[test]
fn the_fallen_can_crawl_and_be_finished_off_afterwards() {
    let goblins = json!([{ "name": "lame", "side": "foes", "hp": 0 }, { "name": "hale", "side": "foes", "hp": 1 }]);
    let fighters = json!([{ "name": "Kara", "weapon": "sword" }, goblins[0], goblins[1]]);
    let mut play = by_hand(json!({ "kind": "k6.fight", "fighters": fighters }));
    assert_eq!(refusal(&mut play, "lame wound Kara"), "cannot-act");
    assert_eq!(typed(&mut play, "lame retreat Kara")["needs"]["who"], "Kara");
    let end = typed(&mut play, "wound hale|wait|4|3|1");
    assert_eq!(
        json!([end["measures"]["wins.Kara"], end["state"]["fighters"][1]["position"]]),
        json!([1, 0.25])
    );

    assert_eq!(refusal(&mut play, "wound lame"), "play-over");
    assert_eq!(refusal(&mut play, "finish-off Kara"), "not-helpless");
    let after = typed(&mut play, "finish-off lame");
    assert_eq!(
        json!([after["state"]["fighters"][1]["dead"], after["measures"]]),
        json!([true, end["measures"]])
    );
    let mut again = super::restore(&play.save().unwrap()).unwrap();
    assert_eq!(json!(again.reply().state), after["state"]);
    assert_eq!(typed(&mut again, "undo")["state"], end["state"]);
}
