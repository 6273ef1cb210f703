//! What the rulebook does not foresee.

use kostky::{Document, Lang, Options, Play, Request, Scenario, options::Thrower};
use serde_json::{Value, json};

use super::{by_hand, example, position, refusal, restore, send, typed};

fn brawl() -> Value {
    json!({ "kind": "k6.fight", "serious_wounds": true, "fighters": [
        { "name": "Kara", "side": "party", "weapon": "sword", "hp": 10, "counters": { "lektvary": 2, "lano": 1 } },
        { "name": "skřet", "side": "foes", "weapon": "axe", "physique": 3 },
        { "name": "goblin", "side": "foes", "count": 3, "hp": 4, "id": "g" },
    ] })
}

fn gunfight(initiative: &str) -> Value {
    let each = ["Ann", "Bob", "Cyril"]
        .map(|name| json!({ "name": name, "firearms": 2, "weapon": "pistol" }));
    json!({ "kind": "nwod.fight", "distance_m": 10, "initiative": initiative, "fighters": each })
}

fn story(reply: &Value) -> String {
    let lines = reply["story"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap());
    Vec::from_iter(lines).join(" ")
}

/// Those who are asked, one after another, as each is given his line.
fn asked(play: &mut Play, lines: &str) -> String {
    let each = lines
        .split('|')
        .map(|line| typed(play, line)["needs"]["who"].as_str().unwrap()[..1].to_owned());
    each.collect()
}

#[test]
fn each_request_is_told_and_outlasts_an_undo_a_redo_and_a_save() {
    let requests = |who: &str| {
        [
            json!({ "hurt": { "who": who, "points": 3 } }),
            json!({ "heal": { "who": who, "points": 1 } }),
            json!({ "roll": "2d6+1" }),
            json!({ "circumstance": { "who": who, "what": "sand" } }),
            json!({ "join": { "like": who } }),
            json!({ "remove": who }),
        ]
    };
    for (scenario, who) in
        [(brawl(), "skřet"), (gunfight("listed"), "Bob"), (example("goblin-caves"), "Naria")]
    {
        let mut play = by_hand(scenario);
        for request in requests(who) {
            let before = position(play.reply());
            let reply = send(&mut play, request.clone()).unwrap();
            let told = story(&json!(reply));
            assert!(!told.is_empty() && !told.contains(['{', '⟦']), "{request}: {told}");
            assert_eq!(position(&play.send(&Request::Undo(1)).unwrap()), before, "{request}");
            play = restore(&play.save().unwrap()).unwrap();
            let again = play.send(&Request::Redo(1)).unwrap();
            assert_eq!(
                (position(&again), again.story),
                (position(&reply), reply.story),
                "{request}"
            );
            assert_eq!(refusal(&mut play, "redo"), "cannot-redo");
        }
    }
}

#[test]
fn a_wound_rolls_over_on_the_track_with_shock_and_bleeding() {
    let mut play = by_hand(gunfight("listed"));
    let bob = &typed(&mut play, "hurt Bob 5 bashing|hurt Bob 4")["state"]["fighters"][1];
    assert_eq!(bob["damage"], json!({ "bashing": 3, "lethal": 4, "aggravated": 0 }));
    assert!(bob["shock"]["lasting"].as_u64() > Some(0) && bob["bleeding"].is_object(), "{bob}");
    let bob = &typed(&mut play, "heal Bob 99")["state"]["fighters"][1];
    assert_eq!((&bob["damage"]["lethal"], &bob["bleeding"]), (&json!(0), &Value::Null));
    assert_eq!(refusal(&mut play, "hurt Bob 0"), "out-of-range");
    assert_eq!(refusal(&mut play, "hurt Bob"), "bad-wound");
    assert_eq!(
        send(&mut play, json!({ "hurt": { "who": "Bob", "points": 1, "damage_type": "fire" } }))
            .unwrap_err()
            .code(),
        "unknown-name"
    );
}

#[test]
fn a_trap_wounds_seriously_and_sets_off_abilities_and_healing_stops_at_full() {
    let mut scenario = brawl();
    scenario["fighters"][1]["armor"] = 5.into();
    scenario["fighters"][1]["abilities"] =
        json!([{ "on": "taken", "damage_type": "fire", "timers": { "burnt": 2 } }]);
    let mut play = by_hand(scenario);
    let orc = &typed(&mut play, "zraň skřeta 1")["state"]["fighters"][1];
    assert_eq!(
        json!([orc["hp"], orc["timers"]["burnt"], orc["serious_wounds"]]),
        json!([7, null, []])
    );
    let orc = &typed(&mut play, "zran skret 4 ohen")["state"]["fighters"][1];
    assert_eq!(
        json!([orc["hp"], orc["timers"]["burnt"], orc["serious_wounds"]]),
        json!([3, 2, ["leg"]])
    );
    let orc = &typed(&mut play, "vyleč skřeta 50")["state"]["fighters"][1];
    assert_eq!(json!([orc["hp"], orc["serious_wounds"]]), json!([8, []]));
}

#[test]
fn a_free_roll_leaves_the_machine_s_dice_and_the_odds_as_they_are() {
    let [mut plain, mut other] =
        [(); 2].map(|()| Play::new(&brawl().into(), &Options::new().seed(3)).unwrap());
    let rolled = typed(&mut other, "hoď 2k6+1");
    let (roll, faces) =
        (&rolled["rolls"][0], |at: usize| rolled["rolls"][0]["dice"][at]["face"].as_i64().unwrap());
    assert_eq!(roll["total"], faces(0) + faces(1) + 1);
    assert_eq!(typed(&mut other, "undo|roll 2d6+1")["rolls"], rolled["rolls"]);
    assert_eq!(typed(&mut other, "||||||")["state"], typed(&mut plain, "||||||")["state"]);
    assert_eq!(refusal(&mut other, "roll"), "bad-roll");
}

#[test]
fn circumstances_have_words_and_run_out() {
    let mut play = by_hand(brawl());
    let notes = |reply: Value, at: usize| reply["board"][at]["notes"].to_string();
    assert!(notes(typed(&mut play, "cover Kara"), 0).contains("cover"));
    assert!(!notes(typed(&mut play, "bez krytu Kara"), 0).contains("cover"));
    assert!(notes(typed(&mut play, "písek skřet"), 1).contains("poor visibility"));
    assert!(
        notes(typed(&mut play, "fear g2 for 2 rounds|wait|wait|wait|wait|wait"), 3)
            .contains("fear")
    );
    assert!(!notes(typed(&mut play, "wait|wait|wait|wait|wait"), 3).contains("fear"));
    assert_eq!(typed(&mut play, "skřet se vzdává")["board"][1]["is_out"], true);
    // These are still choices.
    assert!(matches!(play.understand("floor g1"), Ok(Request::Choose(_))));
    assert!(matches!(play.understand("surrender"), Ok(Request::Choose(_) | Request::Option(_))));

    let mut play = by_hand(gunfight("listed"));
    assert_eq!(typed(&mut play, "sand Ann|shoot Bob")["needs"]["count"], 2);
    assert_eq!(
        typed(&mut play, "undo|wait|wait|wait|wait|wait|wait|shoot Bob")["needs"]["count"],
        4
    );
    assert_eq!(typed(&mut play, "undo 8|cover Bob 1|shoot Bob")["needs"]["count"], 3);
    assert_eq!(typed(&mut play, "undo|draw shotgun")["state"]["fighters"][0]["weapon"], "shotgun");
}

#[test]
fn a_potion_and_a_rope_go_by_their_names() {
    for line in ["vypít lektvar 5", "vypit lektvar 5", "drink potion 5"] {
        let mut play = by_hand(brawl());
        let kara = &typed(
            &mut play,
            &format!("hurt Kara 2|hurt Kara 2|{line}|wait|wait|wait|wait"),
        )["state"]["fighters"][0];
        assert_eq!(json!([kara["hp"], kara["counters"]["lektvary"]]), json!([10, 1]), "{line}");
        let kara = &typed(&mut play, "použít lano|wait|wait|wait|wait")["state"]["fighters"][0];
        assert_eq!(kara["counters"]["lano"], 0);
    }
    let mut scenario = gunfight("listed");
    scenario["fighters"][0]["counters"] = json!({ "potions": 1 });
    let ann =
        &typed(&mut by_hand(scenario), "set Ann lethal=3|vypít lektvar 2")["state"]["fighters"][0];
    assert_eq!(json!([ann["damage"]["lethal"], ann["counters"]["potions"]]), json!([1, 0]));
}

#[test]
fn one_who_is_removed_lets_go_and_is_attacked_no_more() {
    let mut scenario = brawl();
    scenario["fighters"][0]["circumstances"] = json!([{ "restricts": "grabbed", "by": "skřet" }]);
    let mut play = by_hand(scenario);
    let reply = typed(&mut play, "wound skřet|remove skřet");
    assert_eq!(
        json!([reply["state"]["fighters"][0]["circumstances"], reply["needs"]["who"]]),
        json!([[], "Kara"])
    );
    assert!(!reply["needs"]["options"].to_string().contains("skřet"));
    assert_eq!(typed(&mut play, "remove g1|remove g2|remove g3")["measures"]["wins.party"], 1);
}

#[test]
fn one_more_goblin_comes_unhurt() {
    let mut play = by_hand(brawl());
    let sheets =
        &typed(&mut play, "hurt g1 3|sand g1|join goblin|přidej skret hp=3")["state"]["fighters"];
    let seen = |at: usize| {
        json!([
            sheets[at]["name"],
            sheets[at]["side"],
            sheets[at]["hp"],
            sheets[at]["id"],
            sheets[at]["circumstances"]
        ])
    };
    assert_eq!(
        [seen(5), seen(6)],
        [json!(["goblin 4", "foes", 4, null, []]), json!(["skřet 2", "foes", 3, null, []])]
    );
    assert_eq!(
        send(&mut play, json!({ "join": { "name": "goblin" } })).unwrap().board[7].name,
        "goblin 5"
    );
    let board = &typed(&mut play, "join 2 goblins|přidej skřeta")["board"];
    assert_eq!([8, 9, 10].map(|at| &board[at]["name"]), ["goblin 6", "goblin 7", "skřet 3"]);
}

#[test]
fn one_who_delays_keeps_his_new_place() {
    let mut play = by_hand(gunfight("listed"));
    assert_eq!(asked(&mut play, "delay Bob|wait|wait|wait|wait"), "BACBA");
    assert_eq!(refusal(&mut play, "delay Bob"), "not-still-to-act");
    assert_eq!(refusal(&mut play, "delay"), "missing-field");
}

#[test]
fn a_new_initiative_counts_from_the_next_turn() {
    let mut play = by_hand(gunfight("rolled"));
    typed(&mut play, "9|5|1");
    assert_eq!(
        asked(
            &mut play,
            "wait|set Ann initiative=0|nastav Cyril iniciativa=20|wait|wait|wait|wait"
        ),
        "BBBCCBA"
    );
    let totals = play.reply().board.iter().map(|row| row.initiative.unwrap());
    assert_eq!(Vec::from_iter(totals), [20, 9, 0]);
    assert_eq!(
        asked(&mut by_hand(gunfight("listed")), "set Cyril initiative=14|wait|wait|wait|wait"),
        "ABCCA"
    );
}

#[test]
fn initiative_can_be_rolled_in_each_turn() {
    let mut play = by_hand(gunfight("each-turn"));
    assert_eq!(asked(&mut play, "1|5|9|wait|wait|wait|9|1|5|wait"), "BCCBAABCAC");
    let mut duel = gunfight("each-turn");
    duel["fighters"].as_array_mut().unwrap().pop();
    duel["max_turns"] = 2.into();
    let odds = Scenario::from_value(&duel).unwrap().odds(&Options::new().tolerance(1e-5)).unwrap();
    assert!((odds.measures["wins.Ann"].mean - odds.measures["wins.Bob"].mean).abs() < 1e-4);
}

#[test]
fn a_fight_that_has_run_out_of_rounds_goes_on() {
    let mut scenario = gunfight("listed");
    scenario["max_turns"] = 1.into();
    let mut play = by_hand(scenario);
    assert_eq!(typed(&mut play, "wait|wait|wait")["out_of_rounds"], true);
    assert_eq!(typed(&mut play, "pokračuj")["round"], 2);
}

#[test]
fn the_party_goes_on_to_the_next_fight_as_it_is() {
    let next = json!({ "kind": "k6.fight", "fighters": [{ "name": "Kara", "side": "heroes", "position": 1 }, { "name": "ogre", "hp": 20 }] });
    for mut scenario in [
        brawl(),
        json!({ "kind": "k6.day", "fighters": [brawl()["fighters"][0]], "encounters": [{ "name": "cave", "fighters": [brawl()["fighters"][1], brawl()["fighters"][2]] }] }),
    ] {
        scenario["ask"] = json!({ "easy": "@wins.party" });
        let options = Options::new().seed(1).dice(Thrower::Mine).lang(Lang::Cs);
        let mut play = Play::new(&Document::from(scenario), &options).unwrap();
        assert_eq!(send(&mut play, json!({ "next": next })).unwrap_err().code(), "not-over");
        typed(
            &mut play,
            "hurt Kara 2|floored Kara|set Kara weapon=axe|remove skřet|remove g1|remove g2|hurt g3 9",
        );
        assert_eq!(
            send(&mut play, json!({ "next": gunfight("listed") })).unwrap_err().code(),
            "not-next"
        );
        let (end, reply) =
            (position(play.reply()), json!(send(&mut play, json!({ "next": next })).unwrap()));
        let kara = &reply["state"]["fighters"][0];
        let seen =
            ["hp", "max_hp", "weapon", "circumstances", "side", "position"].map(|it| &kara[it]);
        assert_eq!(
            json!([seen, reply["round"], reply["board"][1]["name"]]),
            json!([[8, 10, "axe", [], "heroes", 1.0], 1, "ogre"])
        );

        let told = story(&typed(&mut play, "hurt ogre 1|log"));
        assert!(
            told.contains("Goblin 3 ztrácí 9")
                && told.contains("Další boj")
                && told.contains("Ogre ztrácí 1"),
            "{told}"
        );
        let mut play = Play::new(
            &Document::parse(&play.save().unwrap(), kostky::Syntax::Json).unwrap(),
            &Options::new().lang(Lang::Cs),
        )
        .unwrap();
        assert_eq!(position(&play.send(&Request::Undo(2)).unwrap())[1], end[1]);
    }
}

#[test]
fn the_game_master_s_word_is_told_in_the_language_of_the_day() {
    let mut play = by_hand(brawl());
    typed(&mut play, "set Kara hp=3 weapon=dagger|fear skřet 3|join goblin");
    let saved = Document::parse(&play.save().unwrap(), kostky::Syntax::Json).unwrap();
    let told =
        story(&typed(&mut Play::new(&saved, &Options::new().lang(Lang::Cs)).unwrap(), "záznam"));
    let wanted = "Pán jeskyně mění situaci: Kara, životy 3, zbraň dýka. Skřet má strach na 3 kola. Goblin 4 se přidává do boje.";
    assert_eq!(told, format!("Kolo 1 {wanted}"));
}

#[test]
fn a_word_on_one_who_has_just_fallen_leaves_him_his_last_blow() {
    for word in ["fear g1", "hurt g1 9", "set g1 finesse=3"] {
        let mut play = by_hand(brawl());
        typed(&mut play, "wound g1|wait|wound skřet|wait|wait|6|1|wound");
        let needs = &typed(&mut play, word)["needs"];
        assert_eq!(json!([needs["kind"], needs["who"]]), json!(["dice", "goblin 1"]), "{word}");
    }
}

#[test]
fn a_run_of_autofire_ends_when_the_shooter_or_his_target_is_gone() {
    for word in ["surrender Ann", "hurt Ann 7", "remove Cyril"] {
        let mut scenario = gunfight("listed");
        scenario["fighters"][0] =
            json!({ "name": "Ann", "strength": 5, "firearms": 4, "weapon": "assault-rifle" });
        let mut play = by_hand(scenario);
        assert_eq!(typed(&mut play, "shoot Cyril 5|=3|=0")["needs"]["who"], "Ann");
        assert_eq!(typed(&mut play, word)["needs"]["who"], "Bob", "{word}");
    }
}

#[test]
fn another_rule_for_initiative_neither_skips_a_turn_nor_adds_one() {
    for (before, lines) in [
        ("each-turn", "9|3|3|set initiative=listed"),
        ("each-turn", "9|set initiative=listed"),
        ("rolled", "9|3|3|set initiative=each-turn|9|5|1"),
    ] {
        let mut play = by_hand(gunfight(before));
        assert_eq!(typed(&mut play, lines)["round"], 1, "{lines}");
        assert_eq!(typed(&mut play, "wait|wait|wait")["round"], 2, "{lines}");
    }
}

#[test]
fn a_drawn_weapon_goes_on_to_the_next_fight_whatever_it_did_to_this_one() {
    let mut scenario = gunfight("listed");
    scenario["fighters"][0]["rounds_left"] = 5.into();
    for (at, side) in ["law", "gang", "gang"].into_iter().enumerate() {
        scenario["fighters"][at]["side"] = side.into();
    }
    let mut play = by_hand(scenario);
    assert_eq!(refusal(&mut play, "draw knife Bob"), "unused-word");
    assert_eq!(refusal(&mut play, "drink potion"), "potion-heals");
    typed(&mut play, "draw shotgun|draw Bob knife|join Cyril|join Cyril");
    let sheets = play.sheets().unwrap();
    assert_eq!(
        json!([sheets[0]["weapon"], sheets[1]["weapon"], sheets[4]["name"]]),
        json!(["shotgun", "knife", "Cyril 3"])
    );
}

#[test]
fn the_side_called_party_goes_on_even_after_it_has_given_up() {
    let mut play = by_hand(brawl());
    typed(&mut play, "hurt Kara 1|surrender Kara");
    let board = send(&mut play, json!({ "next": brawl() })).unwrap().board;
    assert_eq!((board[0].health, board[0].is_out), (9, false));
}

#[test]
fn the_first_die_of_the_next_fight_is_asked_of_one_who_is_in_it() {
    let mut play = by_hand(gunfight("listed"));
    typed(&mut play, "remove Ann|remove Cyril");
    let next = json!({ "distance_m": 5, "fighters": [{ "name": "Dan" }] });
    assert_eq!(send(&mut play, json!({ "next": next })).unwrap().needs.unwrap().who(), Some("Bob"));
}
