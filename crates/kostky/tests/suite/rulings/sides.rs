use kostky::{Document, Options, Play, Request};
use serde_json::{Value, json};

use super::{mean, refusal};

fn fights(sides: &[&str]) -> [Value; 2] {
    let each = ["Naria", "Kara", "Kira"].iter().zip(sides);
    let fighters = Vec::from_iter(each.map(|(name, side)| json!({ "name": name, "side": side })));
    [
        json!({ "kind": "k6.fight", "max_rounds": 3, "fighters": fighters }),
        json!({ "kind": "nwod.fight", "max_turns": 1, "distance_m": 1, "fighters": fighters }),
    ]
}

#[test]
fn a_slip_in_a_side_is_refused() {
    for fight in fights(&["party", "", "orcs"]) {
        assert_eq!(refusal(&fight), "no-side at fighters.1.side");
    }
    for slip in
        ["Družina", "druzina", "družina.", "dru žina", "družna", "držuina", "družiny", "družinka"]
    {
        for fight in fights(&["družina", "orcs", slip]) {
            let is_refused = Document::from(fight.clone()).check().is_err();
            assert!(is_refused && refusal(&fight) == "similar-sides at fighters.2.side", "{slip}");
        }
    }
}

#[test]
fn sides_that_are_meant_are_let_be() {
    for sides in [
        ["", "", ""],
        ["team 1", "team 2", "team 12"],
        ["A", "B", "A+"],
        ["elf", "elk", "Kira"],
        ["tým A", "tým B", "tým C"],
        ["us", "", "us"],
    ] {
        fights(&sides).into_iter().for_each(|fight| _ = Document::from(fight).check().unwrap());
    }
}

#[test]
fn a_letter_is_one_however_it_is_encoded() {
    let [composed, mixed] =
        ["družina", "druz\u{30c}ina"].map(|it| fights(&["družina", it, "orcs"]));
    assert_eq!(mean(&mixed[0], "wins.orcs"), mean(&composed[0], "wins.orcs"));

    let fighters = json!([{ "name": "Z\u{30c}ofka" }, { "name": "Bob" }]);
    let mut duel =
        Document::from(json!({ "kind": "k6.fight", "order": ["Žofka"], "fighters": fighters }));
    duel.apply("fighters.Žofka.hp=3").unwrap();
    duel.ask("won=@wins.Žofka").unwrap();
    let odds = duel
        .check()
        .unwrap()
        .odds(&Options::new().measures(vec!["wins.Žofka".into(), "won".into()]));
    assert_eq!(odds.unwrap().measures.len(), 2);
}

#[test]
fn one_who_joins_is_held_to_the_same() {
    for fight in fights(&["party", "party", "orcs"]) {
        let mut play = Play::new(&fight.into(), &Options::new().seed(1)).unwrap();
        let mut join = |side| {
            play.send(
                &Request::from_value(&json!({ "join": { "name": "Bo", "side": side } })).unwrap(),
            )
        };
        assert_eq!(join("").unwrap_err().code(), "no-side");
        assert_eq!(join("patry").unwrap_err().code(), "similar-sides");
        assert_eq!(join("party").unwrap().board.len(), 4);
    }
}

#[test]
fn a_play_that_was_saved_with_a_slip_still_opens() {
    for fight in fights(&["party", "trolls", "orcs"]) {
        let saved = Play::new(&fight.into(), &Options::new().seed(1)).unwrap().save().unwrap();
        for slip in ["patry", ""] {
            let saved: Value = serde_json::from_str(&saved.replace("trolls", slip)).unwrap();
            let mut play = Play::new(&saved.into(), &Options::new()).unwrap();
            assert!(play.send(&Request::Option(0)).is_ok());
        }
    }
}
