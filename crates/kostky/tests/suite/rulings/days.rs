//! What a party carries from fight to fight, and what follows a fight.

use dice_core::testing::{check_game, check_hints};
use kostky::{Document, Options, Scenario};
use serde_json::{Value, json};

use super::{mean, refusal, with};

fn day(party: Value, encounters: Value) -> Value {
    json!({ "kind": "k6.day", "fighters": party, "encounters": encounters })
}

fn against(name: &str, enemy: Value) -> Value {
    json!({ "name": name, "fighters": [with(&json!({ "name": "foe", "hp": 3 }), enemy)] })
}

fn hero(fields: Value) -> Value {
    with(&json!({ "name": "hero", "physique": 3, "hp": 6, "weapon": "sword" }), fields)
}

fn named(scenario: &Value, measure: &str) -> f64 {
    let scenario = Scenario::from_value(scenario).unwrap();
    scenario.odds(&Options::new().measures(vec![measure.into()])).unwrap().measures[measure].mean
}

fn gunman(name: &str) -> Value {
    json!({ "name": name, "firearms": 2, "weapon": "pistol", "tactic": "first" })
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-8, "{found} is not {expected}");
}

#[test]
fn a_day_is_its_fights_one_after_another() {
    let fight = |hp: i64, enemy: &Value| {
        let fighters = json!([hero(json!({ "hp": hp, "max_hp": 6 })), enemy["fighters"][0]]);
        json!({ "kind": "k6.fight", "max_rounds": 3, "fighters": fighters, "ask": { "left": "@wins.hero * @hp.hero" } })
    };
    let (rat, orc) =
        (against("rat", json!({})), against("orc", json!({ "weapon": "axe", "hp": 5 })));
    let first = Scenario::from_value(&fight(6, &rat)).unwrap().odds(&Options::new()).unwrap();
    let survivors = first.measures["left"].pmf.iter().filter(|(hp, _)| *hp > 0);
    let expected: f64 =
        survivors.map(|(hp, p)| p * mean(&fight((hp + 2).min(6), &orc), "wins.hero")).sum();
    let both =
        day(json!([hero(json!({}))]), json!([rat, with(&orc, json!({ "rest": { "heals": 2 } }))]));
    let both = with(&both, json!({ "max_rounds": 3 }));
    assert_near(mean(&both, "wins.hero"), expected);
    assert_near(mean(&both, "left.rat.hp"), first.measures["left"].mean);
    // The odds of each encounter alone, and those of them all together.
    let jointly = with(&both, json!({ "ask": { "again": "@falls.orc.hero" } }));
    assert_near(mean(&jointly, "again"), mean(&both, "falls.orc.hero"));
}

#[test]
fn every_way_of_playing_a_k6_day_agrees() {
    let mage = json!({ "name": "mage", "hp": 2, "spell": "blue-lightning", "casts": 1, "counters": { "luck": 1 },
        "abilities": [{ "on": "taking", "uses": "luck", "add": -1 }] });
    let rest = json!({ "rest": { "heals": 2, "casts": 1, "Luck": 1 }, "max_rounds": 1 });
    let fields = json!({ "max_rounds": 2, "serious_wounds": true, "fighters": [mage, hero(json!({ "hp": 2 }))],
        "encounters": [against("a", json!({ "hp": 2 })), with(&against("b", json!({ "hp": 1 })), rest)] });
    let day = serde_json::from_value::<drd_k6_combat::DaySetup>(fields).unwrap().check().unwrap();
    check_game(&day, 2000).unwrap();
    check_hints(&day.with_a_log(true)).unwrap();
}

#[test]
fn every_way_of_playing_a_gunfight_and_its_bleeding_agrees() {
    let small = |name| with(&gunman(name), json!({ "size": 2, "stamina": 1 }));
    let second = json!({ "name": "b", "rest": { "minutes": 1 }, "fighters": [with(&small("Cyril"), json!({ "size": 1 }))] });
    let fields = json!({ "distance_m": 10, "initiative": "listed", "max_turns": 1,
        "fighters": [with(&small("Ann"), json!({ "bleeding": { "successes_needed": 1 } }))],
        "encounters": [{ "name": "a", "fighters": [small("Bob")] }, second] });
    let day = serde_json::from_value::<nwod_homerules::DaySetup>(fields).unwrap().check().unwrap();
    check_game(&day, 2000).unwrap();
    check_hints(&day.map(|fight| fight.clone().with_bleeding_out())).unwrap();
}

#[test]
fn one_who_is_out_stays_out_until_he_is_healed_above_0() {
    let party = json!([hero(json!({ "hp": 50, "physique": 30 })), { "name": "page", "hp": 3,
        "counters": { "doom": 1 }, "abilities": [{ "on": "round-end", "uses": "doom", "harm": 5 }] }]);
    let rats = json!({ "name": "a", "fighters": [{ "name": "rat", "hp": 60, "immobile": true }] });
    for (heals, out) in [(0, 1.0), (2, 1.0), (3, 0.0)] {
        let second =
            with(&against("b", json!({ "immobile": true })), json!({ "rest": { "heals": heals } }));
        let day = day(party.clone(), json!([rats, second]));
        assert_near(mean(&day, "out.page"), out);
        assert_near(mean(&day, "falls.a.page") - mean(&day, "falls.b.page"), 1.0);
    }
}

#[test]
fn a_rest_gives_no_more_than_he_began_the_day_with() {
    let hurt = hero(json!({ "hp": 4, "max_hp": 9, "physique": 30, "counters": { "rage": 2 },
        "abilities": [{ "on": "attack", "uses": "rage", "add": 1 }] }));
    let statue = |name| against(name, json!({ "immobile": true }));
    let rested = day(
        json!([hurt]),
        json!([statue("a"), with(&statue("b"), json!({ "rest": { "heals": 9, "rage": 9 } }))]),
    );
    assert_near(mean(&rested, "hp.hero"), 4.0);
    assert_near(mean(&rested, "rage.hero"), 1.0);
}

#[test]
fn a_counter_that_an_enemy_gives_lasts_and_an_order_waits_for_its_enemy() {
    let strong = hero(json!({ "physique": 30, "orders": [{ "targets": ["lich"] }] }));
    let curse = json!({ "immobile": true, "abilities": [{ "on": "taken", "to": "other", "counters": { "curse": 1 } }] });
    let others = [
        against("b", json!({ "immobile": true })),
        against("c", json!({ "name": "lich", "immobile": true })),
    ];
    let cursed = day(json!([strong]), json!([against("a", curse), others[0], others[1]]));
    assert_near(mean(&cursed, "curse.hero"), 1.0);
    let misspelt =
        day(json!([hero(json!({ "orders": [{ "targets": ["litch"] }] }))]), json!(others));
    assert_eq!(refusal(&misspelt), "no-such-name at fighters.0.orders.0.targets");
}

#[test]
fn those_who_bleed_go_on_bleeding() {
    let wounded = with(
        &gunman("Ann"),
        json!({ "damage": { "lethal": 4 }, "bleeding": { "successes_needed": 4 },
        "orders": [{ "action": "wait" }] }),
    );
    let idle = with(&gunman("Bob"), json!({ "orders": [{ "action": "wait" }] }));
    let alone = mean(&json!({ "kind": "nwod.bleeding", "character": {}, "wounds": [4] }), "dead");
    let rules = json!({ "distance_m": 10, "initiative": "listed", "max_turns": 2 });
    let fight = with(&rules, json!({ "kind": "nwod.fight", "fighters": [wounded, idle] }));
    assert_near(named(&fight, "dies.Ann"), alone);
    assert_near(named(&with(&fight, json!({ "max_turns": 45 })), "dies.Ann"), alone);
    assert_near(
        named(&with(&fight, json!({ "ask": { "later": "@dies.Ann - @dead.Ann" } })), "later"),
        alone,
    );
    let waiting = json!([{ "name": "a", "rest": { "minutes": 600 }, "fighters": [idle] }]);
    let night =
        with(&rules, json!({ "kind": "nwod.day", "fighters": [wounded], "encounters": waiting }));
    assert_near(mean(&night, "dead.Ann"), alone);
}

#[test]
fn a_day_is_refused_with_the_path_of_what_is_wrong() {
    let (one, fine) = (json!([hero(json!({}))]), against("a", json!({})));
    let second = |fields| day(one.clone(), json!([fine, with(&against("b", json!({})), fields)]));
    let two_sides = json!([hero(json!({ "side": "north" })), { "name": "Kara", "side": "south" }]);
    let cases = [
        (day(two_sides, json!([fine])), "two-parties at fighters.1.side"),
        (day(one.clone(), json!([])), "out-of-range at encounters.length"),
        (day(one.clone(), json!(vec![fine.clone(); 129])), "out-of-range at encounters.length"),
        (second(json!({ "name": "a" })), "duplicate-name at encounters.1.name"),
        (second(json!({ "fighters": [] })), "out-of-range at encounters.1.fighters.length"),
        (
            second(json!({ "fighters": [{ "name": "hero", "side": "x" }] })),
            "duplicate-name at encounters.1.fighters.0.name",
        ),
        (
            second(json!({ "fighters": [{ "name": "x", "side": "hero" }] })),
            "among-enemies at encounters.1.fighters.0.side",
        ),
        (
            second(json!({ "fighters": [{ "name": "x", "hp": 1000000 }] })),
            "out-of-range at encounters.1.fighters.0.hp",
        ),
        (second(json!({ "rest": { "potions": 1 } })), "unknown-name at encounters.1.rest.potions"),
        (second(json!({ "rest": { "heals": -1 } })), "out-of-range at encounters.1.rest.heals"),
        (second(json!({ "order": ["nobody"] })), "no-such-name at encounters.1.order"),
    ];
    for (scenario, expected) in cases {
        assert_eq!(refusal(&scenario), expected);
    }
}

#[test]
fn a_story_names_each_encounter_s_own_enemies_and_counts_its_own_rounds() {
    let each = [against("a", json!({ "name": "rat" })), against("b", json!({ "name": "wolf" }))];
    let day = Document::from(day(json!([hero(json!({ "physique": 30 }))]), json!(each)));
    let story = day.check().unwrap().roll(&Options::new().seed(1)).unwrap().story;
    let lines = story.iter().filter(|it| {
        it.depth == 0 || it.text.contains("is out") || it.text.contains("unconscious")
    });
    let words =
        Vec::from_iter(lines.map(|it| Vec::from_iter(it.text.split(' ').take(2)).join(" ")));
    assert_eq!(
        words.iter().map(|it| it.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["Encounter:", "Round", "Rat", "Encounter:", "Round", "Wolf"]
    );
    assert_eq!(words[4], "Round 1");
}
