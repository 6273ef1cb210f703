use kostky::{Document, Options, Play, options::Against};
use serde_json::{Value, json};

use super::{mean, refusal, rolled, with};

fn fight(fighters: Value) -> Value {
    json!({ "kind": "nwod.fight", "initiative": "listed", "max_turns": 3, "fighters": fighters })
}

fn gun_and_knife(distance_m: f64) -> Value {
    let fighters = json!([{ "name": "gun", "firearms": 3, "weapon": "pistol" }, { "name": "knife", "weapon": "knife" }]);
    with(&fight(fighters), json!({ "distance_m": distance_m }))
}

#[test]
fn a_blade_has_to_close_in() {
    let (apart, mut placed) = (gun_and_knife(25.0), gun_and_knife(0.0));
    placed["fighters"][0]["position"] = json!([0, 0]);
    placed["fighters"][1]["position"] = json!([25, 0]);
    assert_eq!(mean(&apart, "wins.knife"), mean(&placed, "wins.knife"));
    assert_eq!(mean(&with(&apart, json!({ "max_turns": 1 })), "fired.knife"), 0.0);

    let mut three = apart;
    three["fighters"].as_array_mut().unwrap().push(json!({ "name": "third", "weapon": "pistol" }));
    assert_eq!(refusal(&three), "too-far-to-strike at distance_m");
}

#[test]
fn a_declared_blow_closes_in_too() {
    let fighters = &gun_and_knife(0.0)["fighters"];
    let blow = json!([{ "who": "knife", "action": "strike", "target": "gun", "distance_m": 25 }]);
    let turn = json!({ "kind": "nwod.turn", "initiative": "listed", "fighters": fighters, "actions": blow });
    assert_eq!(rolled(&turn, &[])["state"]["fighters"][1]["position"], json!([7.0, 0.0]));
}

#[test]
fn no_fist_is_offered_from_afar() {
    let mut duel = gun_and_knife(10.0);
    duel["fighters"][1]["weapon"] = "pistol".into();
    let mut play = Play::new(&duel.into(), &Options::new().seed(1)).unwrap();
    let options = play.reply().needs.as_ref().unwrap().options();
    assert!(options.iter().all(|option| option.fields["action"] != "strike"));
    let punch = play.understand("strike knife").unwrap();
    assert_eq!(play.send(&punch).unwrap_err().code(), "too-far-to-strike");
}

fn rifleman(fields: Value, distance_m: f64) -> Value {
    let rifle =
        json!({ "name": "rifle", "weapon": "assault-rifle", "arc_deg": 30, "position": [0, 0] });
    fight(
        json!([with(&rifle, fields), { "name": "post", "weapon": "pistol", "mounted": true, "modifier": -100, "position": [distance_m, 0] }]),
    )
}

#[test]
fn a_burst_is_of_ten_bullets_from_an_automatic() {
    let one_turn = |fields| with(&rifleman(fields, 3.0), json!({ "max_turns": 1 }));
    let hits = mean(&one_turn(json!({})), "wins.rifle");
    assert!(hits > 0.0 && hits == mean(&one_turn(json!({ "bullets": 10 })), "wins.rifle"));
    assert_eq!(
        refusal(&one_turn(json!({ "weapon": "pistol" }))),
        "burst-needs-automatic at fighters.0.arc_deg"
    );

    let burst = json!({ "kind": "nwod.burst", "weapon": "assault-rifle", "targets": [{ "name": "x", "distance_m": 3 }] });
    assert!((mean(&burst, "hits.x") - 0.6).abs() < 1e-9);
    assert_eq!(
        refusal(&with(&burst, json!({ "weapon": "pistol", "bullets": 1 }))),
        "burst-needs-automatic at weapon"
    );
}

#[test]
fn one_who_fires_bursts_closes_in_until_they_threaten() {
    let scenario = Document::from(with(&rifleman(json!({}), 60.0), json!({ "max_turns": 4 })))
        .check()
        .unwrap();
    let told = scenario.roll(&Options::new().seed(1)).unwrap();
    let own = json!(told.events).as_array().unwrap().clone();
    let own = own
        .iter()
        .filter(|it| it["params"]["who"] == "rifle")
        .map(|it| it["key"].as_str().unwrap());
    let deeds = Vec::from_iter(
        own.filter(|key| ["nwod.moves", "nwod.sprays", "nwod.shoots"].contains(key)),
    );
    assert_eq!(deeds, ["nwod.moves", "nwod.moves", "nwod.moves", "nwod.sprays"]);
}

#[test]
fn a_vampire_does_not_bleed_whatever_he_brings() {
    let vampire = json!({ "nature": "vampire", "bleeding": { "successes_needed": 3 } });
    assert_eq!(mean(&json!({ "kind": "nwod.bleeding", "character": vampire }), "bled"), 0.0);
}

#[test]
fn the_core_book_names_no_variant() {
    let named = |rules| {
        let fields = json!({ "rules": rules, "variant": { "shock": false } });
        Document::from(with(&gun_and_knife(1.0), fields)).check().unwrap().calc(&Options::new())
    };
    assert_eq!((named("house").variant.len(), named("As Written").variant.len()), (1, 0));
    assert_eq!(named("as-written").assumed, [""; 0]);
}

#[test]
fn advice_answers_what_was_asked_or_refuses() {
    let mut options = Options::new().side("gun".to_owned()).budget(100);
    let advise = |fields, options: &Options| {
        Document::from(with(&gun_and_knife(1.0), fields)).check().unwrap().advise(options)
    };
    assert_eq!(
        advise(json!({ "given": "@turns > 1" }), &options).unwrap_err().code(),
        "advice-has-no-given"
    );
    options = options.against(Against::Best);
    assert_eq!(advise(json!({}), &options).unwrap_err().code(), "best-needs-exact");
}

#[test]
fn an_edit_does_not_change_a_volley_in_flight() {
    use dice_core::{Answer, Seating};
    use nwod_homerules as nwod;

    let second_bullet = |firearms: i32| {
        let ann = nwod::Fighter::new(nwod::Character::named("Ann").firearms(2));
        let bob = nwod::Fighter::new(nwod::Character::named("Bob")).weapon(nwod::Preset::Pistol);
        let fighters = [ann.weapon(nwod::Preset::AssaultRifle).bullets(3), bob];
        let fight = nwod::FightSetup::new(nwod::Options::house(), 10, fighters);
        let fight = fight.initiative(nwod::Initiative::Listed).check().unwrap();
        let seating = Seating::seeded(1).control(["Ann"]).own_dice(true);
        let mut play = nwod::Play::new(fight, seating).unwrap();
        play.answer(Answer::Option(0)).unwrap();
        play.answer(Answer::Successes(1)).unwrap();
        play.amend("", |scene| scene.fighters[0].character.firearms = firearms).unwrap();
        play.answer(Answer::Successes(0)).unwrap();
        format!("{:?}", play.need())
    };
    assert!(second_bullet(2).contains("Recoil"));
    assert_eq!(second_bullet(5), second_bullet(2));
}
