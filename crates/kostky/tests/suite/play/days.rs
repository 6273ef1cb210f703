//! A day at the table.

use kostky::{Document, Options, Play, Request, Scenario};
use serde_json::json;

use super::{by_hand, example, position, restore, send, typed};

#[test]
fn the_first_options_give_the_roll_and_a_save_at_any_point_goes_on_alike() {
    for (name, seed) in [
        ("goblin-caves", 1),
        ("goblin-caves", 2),
        ("night-at-the-docks", 1),
        ("night-at-the-docks", 4),
    ] {
        let (day, options) = (Document::from(example(name)), Options::new().seed(seed));
        let rolled = day.check().unwrap().roll(&options).unwrap();
        let mut play = Play::new(&day, &options).unwrap();
        let mut story = play.reply().story.clone();
        while play.reply().needs.is_some() {
            story.extend(play.send(&Request::Option(0)).unwrap().story);
            if play.requests().is_multiple_of(7) {
                let restored = restore(&play.save().unwrap()).unwrap();
                assert_eq!(position(restored.reply()), position(play.reply()), "{name}");
                play = restored;
            }
        }
        assert_eq!(story, rolled.story, "{name}");
        assert_eq!(play.send(&Request::Log).unwrap().story, rolled.story, "{name}");
        assert_eq!(play.reply().measures.as_ref(), Some(&rolled.measures), "{name}");
        assert_eq!(
            play.party().unwrap()["fighters"][0]["hp"],
            rolled.state.unwrap()["fighters"][0]["hp"]
        );
        play.send(&Request::Undo(play.requests())).unwrap();
        assert_eq!(position(play.reply()), position(Play::new(&day, &options).unwrap().reply()));
    }
}

#[test]
fn the_game_master_s_word_lasts_into_the_next_encounter() {
    let mut play = by_hand(example("goblin-caves"));
    typed(&mut play, "set Naria hp=5|set Naria weapon=axe|set Naria position=1");
    let out = json!({ "fighters.3.hp": 0, "fighters.4.hp": 0, "fighters.5.hp": 0 });
    let reply = json!(send(&mut play, json!({ "set": out })).unwrap());
    let (naria, wolf) = (&reply["state"]["fighters"][1], &reply["state"]["fighters"][3]);
    assert_eq!(
        json!([naria["hp"], naria["weapon"], naria["position"], wolf["name"], reply["round"]]),
        json!([5, "axe", 0.0, "wolf 1", 1])
    );
    let odds = send(&mut play, json!({ "odds": { "trials": 200 } })).unwrap().odds.unwrap();
    assert_eq!(odds.measures["passed.gate"].mean, 1.0);
    assert_eq!(odds.measures["left.gate.hp"].mean, 27.0);
}

#[test]
fn advice_saves_a_spell_for_the_fight_that_needs_it() {
    let mage = json!({ "name": "mage", "soul": 5, "physique": 2, "hp": 3, "weapon": "sword", "spell": "blue-lightning", "casts": 1 });
    let each = [("rat", 1, -4), ("ogre", 3, 9)].map(|(name, hp, physique)| {
        json!({ "name": name, "fighters": [{ "name": name, "hp": hp, "physique": physique, "finesse": 0, "soul": 0 }] })
    });
    let day = json!({ "kind": "k6.day", "max_rounds": 1, "fighters": [mage], "encounters": each });
    let day = Scenario::from_value(&day).unwrap();
    let advice = day.advise(&Options::new().side("mage".into())).unwrap();
    let wins = day.odds(&Options::new()).unwrap().measures["wins.mage"].mean;
    assert!((advice.tactic - wins).abs() < 1e-8, "{advice:?}");
    assert!(
        advice.value > wins + 0.005 && advice.options[0].option.fields["means"] != "spell",
        "{advice:?}"
    );
}

#[test]
fn a_gunfight_that_is_over_still_has_the_odds_of_bleeding_to_death() {
    let bleeds = json!({ "name": "Ann", "weapon": "pistol", "damage": { "lethal": 4 }, "bleeding": { "successes_needed": 4 } });
    let duel = json!({ "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "max_turns": 1, "fighters": [bleeds, { "name": "Bob", "weapon": "pistol" }] });
    let mut play = by_hand(duel);
    assert!(typed(&mut play, "wait|wait")["needs"].is_null());
    let odds = send(&mut play, json!({ "odds": { "measures": ["dies"] } })).unwrap().odds.unwrap();
    assert!((odds.measures["dies.Ann"].mean - 0.135).abs() < 0.001);
}
