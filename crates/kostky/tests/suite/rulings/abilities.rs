//! Counters, timers and abilities, in both games.

use dice_core::ability::{Ability, AnyAbility, Moment, Occasion};
use dice_core::{
    Adviser, Group, Who,
    testing::{check_advice, check_game, check_hints},
};
use drd_k6_combat as k6;
use nwod_homerules as nwod;

use super::*;

/// One round of two swordsmen with these further fields, who attack each other.
fn duel(own: Value, his: Value) -> Value {
    let fighter =
        |name, more| with(&json!({ "name": name, "weapon": "sword", "tactic": "first" }), more);
    json!({ "kind": "k6.fight", "max_rounds": 1, "fighters": [fighter("a", own), fighter("b", his)] })
}

fn able(abilities: Value) -> Value {
    json!({ "abilities": abilities })
}

fn hp(report: &Value) -> [i64; 2] {
    [0, 1].map(|at| report["state"]["fighters"][at]["hp"].as_i64().unwrap())
}

fn story(report: &Value) -> String {
    report["story"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| format!("{}\n", line["text"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_roll_and_a_wound_name_what_was_added() {
    let own = able(
        json!([{ "name": "rage", "on": "attack", "add": 2 }, { "name": "edge", "on": "dealing", "add": "1d4" }]),
    );
    let his = able(json!([{ "name": "hide", "on": "taking", "add": "-@points / 2" }]));
    let report = rolled(&duel(own, his), &[3, 3, 4]);
    assert_eq!(
        report["rolls"][0]["modifiers"][1],
        json!({ "source": "ability", "label": "rage", "amount": 2 })
    );
    assert!(
        story(&report).contains("(margin 2 + weapon 2 + edge 4 - hide 4)"),
        "{}",
        story(&report)
    );
    assert_eq!(hp(&report), [8, 4]);
}

#[test]
fn a_defence_is_only_a_roll_for_defence() {
    let parries = able(json!([{ "on": "defence", "add": 3 }]));
    assert_eq!(hp(&rolled(&duel(json!({}), parries.clone()), &[4, 3])), [8, 5]);
    let attack = json!({ "kind": "k6.attack", "attacker": {}, "target": parries });
    assert_eq!(rolled(&attack, &[4, 3])["measures"]["margin"], -2);
}

#[test]
fn a_simultaneous_round_is_seen_as_it_began() {
    let rages = able(json!([{ "on": "attack", "when": "@hp < @max_hp", "add": 5 }]));
    let round = json!({
        "kind": "k6.round",
        "fighters": [{ "name": "a" }, with(&rages, json!({ "name": "b" })), { "name": "c", "hp": 20 }],
        "intents": [{ "who": "a", "targets": ["b"] }, { "who": "b", "targets": ["c"] }],
    });
    assert_eq!(rolled(&round, &[5, 3, 3, 3])["measures"]["damage.c"], 0);
    assert_eq!(
        rolled(&with(&round, json!({ "order": ["a"] })), &[5, 3, 3, 3])["measures"]["damage.c"],
        5
    );
}

#[test]
fn harm_comes_before_healing_and_the_fallen_are_not_healed() {
    let drinks =
        json!({ "hp": 2, "max_hp": 8, "abilities": [{ "on": "dealt", "heal": "@points" }] });
    let thorns = |harm| able(json!([{ "on": "taken", "to": "other", "harm": harm }]));
    assert_eq!(hp(&rolled(&duel(drinks.clone(), thorns(1)), &[4, 3])), [4, 5]);
    assert_eq!(hp(&rolled(&duel(drinks, thorns(2)), &[4, 3])), [0, 5]);
}

#[test]
fn harm_sets_off_nothing() {
    let thorns = able(json!([{ "on": "taken", "to": "other", "harm": 1 }]));
    assert_eq!(hp(&rolled(&duel(thorns.clone(), thorns), &[4, 3])), [7, 5]);
}

#[test]
fn added_damage_is_of_its_own_type_and_no_second_hit() {
    let own = json!({ "added": [{ "dice": 1, "damage_type": "fire" }] });
    let his = able(json!([
        { "on": "taken", "damage_type": "oheň", "counters": { "burns": "@points" } },
        { "on": "taken", "counters": { "hits": 1, "all": "@points" } },
        { "on": "taking", "add": -1 },
    ]));
    let report = rolled(&duel(own, his), &[4, 3, 6]);
    assert_eq!(
        report["state"]["fighters"][1]["counters"],
        json!({ "all": 3, "burns": 1, "hits": 1 })
    );
}

#[test]
fn a_timer_falls_after_the_rounds_end_has_seen_it() {
    let burns = json!({ "timers": { "burning": 2 }, "immobile": true, "abilities": [{ "on": "round-end", "when": "@burning", "harm": 3 }] });
    let fight = with(&duel(json!({ "immobile": true }), burns), json!({ "max_rounds": 5 }));
    let report = rolled(&fight, &[]);
    assert_eq!(
        (hp(&report), &report["state"]["fighters"][1]["timers"]),
        ([8, 2], &json!({ "burning": 0 }))
    );
}

#[test]
fn names_are_read_in_any_case() {
    let own = json!({ "counters": { "Síla": 1 }, "abilities": [{ "on": "dealing", "when": "@HP > 1 AND @síla", "add": "1D4", "uses": "SÍLA" }] });
    assert_eq!(hp(&rolled(&duel(own, json!({})), &[4, 3, 2])), [8, 3]);
}

#[test]
fn one_counter_pays_for_one_use() {
    let smite = json!({ "on": "dealing", "add": 2, "uses": "smites" });
    let own = json!({ "counters": { "smites": 1 }, "abilities": [smite, smite] });
    let report = rolled(&duel(own, json!({})), &[4, 3]);
    assert_eq!((hp(&report), &report["measures"]["smites.a"]), ([8, 3], &json!(0)));
}

#[test]
fn a_spell_leaves_a_circumstance_for_its_rounds() {
    let blinds =
        json!({ "resisted_by": "soul", "leaves": { "kind": "poor-visibility", "rounds": 2 } });
    let fight = duel(json!({ "spell": blinds, "casts": 1, "hp": 50 }), json!({ "hp": 50 }));
    let report = rolled(&with(&fight, json!({ "max_rounds": 4 })), &[6, 1, 4, 3, 4, 3, 4, 3]);
    assert_eq!(hp(&report), [50, 50 - 4 - 4 - 3]);
}

#[test]
fn the_damage_done_and_the_hit_points_left_wait_to_be_asked_for() {
    let fight =
        duel(able(json!([{ "on": "dealt", "to": "other", "harm": 1 }])), json!({ "hp": 50 }));
    let asking = with(&fight, json!({ "ask": { "sum": "@dealt.a + @hp.b" } }));
    assert!((mean(&asking, "sum") - 50.0).abs() < 1e-9);
    let plain = Document::from(fight).check().unwrap().odds(&Options::new()).unwrap();
    assert!(!plain.measures.contains_key("dealt.a"));
}

fn shot(shooter: Value, target: Value) -> Value {
    json!({ "kind": "nwod.shot", "shooter": shooter, "target": target, "weapon": "pistol", "distance_m": 10 })
}

#[test]
fn a_bullets_damage_is_changed_before_its_floor() {
    let crit = able(json!([{ "name": "crit", "on": "dealing", "when": "@margin >= 1", "add": 3 }]));
    let report = rolled(&shot(crit, json!({ "armor": 3 })), &[8, 1, 1, 1, 1, 1, 1, 8, 8, 8]);
    assert_eq!(report["measures"]["damage"], 1);
    assert!(story(&report).contains("Crit: 3 more damage."), "{}", story(&report));
}

#[test]
fn a_defense_that_abilities_raise_is_spent_like_any_other() {
    let fighters = [
        json!({ "name": "thug", "count": 4, "brawl": 3 }),
        with(&able(json!([{ "on": "defence", "add": 1 }])), json!({ "name": "x" })),
    ];
    let actions = Vec::from_iter(
        (1..=4).map(|at| json!({ "who": format!("thug {at}"), "action": "strike", "target": "x" })),
    );
    let turn = json!({ "kind": "nwod.turn", "initiative": "listed", "fighters": fighters, "actions": actions });
    let pools = rolled(&turn, &[1; 2 + 3 + 4 + 5])["rolls"].clone();
    assert_eq!(
        Vec::from_iter((0..4).map(|at| pools[at]["dice"].as_array().unwrap().len())),
        [2, 3, 4, 5]
    );
}

#[test]
fn a_house_rule_holds_in_a_burst() {
    let burst = json!({ "kind": "nwod.burst", "weapon": "assault-rifle", "targets": [{ "name": "x", "distance_m": 3 }] });
    assert!(mean(&burst, "damage.x") > 1.0);
    assert_eq!(
        mean(&with(&burst, able(json!([{ "on": "taking", "add": "-@points" }]))), "damage.x"),
        0.0
    );
}

#[test]
fn sensible_minds_what_changes_an_attack() {
    let mage =
        json!({ "tactic": "sensible", "soul": 4, "spells": ["fire-bolt", "blue-lightning"] });
    let first_spell = |his| {
        let play =
            kostky::Play::new(&duel(mage.clone(), his).into(), &Options::new().seed(1)).unwrap();
        play.reply().needs.as_ref().unwrap().options()[0].label.clone()
    };
    assert_eq!(first_spell(json!({})), "wound b");
    assert_eq!(
        first_spell(able(json!([{ "on": "taking", "damage_type": "fire", "add": "-@points" }]))),
        "wound b (blue lightning)"
    );

    let enemy = |name, add| json!({ "name": name, "side": "them", "weapon": "pistol", "abilities": [{ "on": "taking", "add": add }] });
    for (adds, target) in [([-4, 0], "shoot c"), ([0, -4], "shoot b")] {
        let fighters = [
            json!({ "name": "a", "side": "us", "weapon": "pistol" }),
            enemy("b", adds[0]),
            enemy("c", adds[1]),
        ];
        let fight = json!({ "kind": "nwod.fight", "distance_m": 5, "initiative": "listed", "fighters": fighters });
        let play = kostky::Play::new(&fight.into(), &Options::new().seed(1)).unwrap();
        assert_eq!(play.reply().needs.as_ref().unwrap().options()[0].label, target);
    }
}

#[test]
fn slips_are_refused_with_their_path() {
    let potions = json!({ "potions": 1 });
    let cases = [
        (json!({ "on": "round-ned", "heal": 1 }), "unknown-name", "on", "round-end"),
        (
            json!({ "on": "taken", "when": "@potoins", "heal": 1 }),
            "no-such-key",
            "when",
            "@potions",
        ),
        (
            json!({ "on": "taken", "when": "@other.hpp", "heal": 1 }),
            "no-such-key",
            "when",
            "@other.hp",
        ),
        (json!({ "on": "taken", "when": "hp < 3", "heal": 1 }), "name-needs-mark", "when", "@hp"),
        (
            json!({ "on": "taken", "uses": "potion", "heal": 1 }),
            "unknown-name",
            "uses",
            "`potions`?",
        ),
        (
            json!({ "on": "taken", "counters": { "potoins": 1 } }),
            "unknown-name",
            "counters.potoins",
            "`potions`?",
        ),
        (
            json!({ "on": "taken", "damage_type": "fier", "heal": 1 }),
            "unknown-name",
            "damage_type",
            "`fire`?",
        ),
        (
            json!({ "on": "taken", "timers": { "potions": 1 } }),
            "name-is-taken",
            "timers.potions",
            "potions",
        ),
        (
            json!({ "on": "taken", "counters": { "wins": 1 } }),
            "name-is-taken",
            "counters.wins",
            "wins",
        ),
        (
            json!({ "on": "taken", "when": "1d6 > 3", "heal": 1 }),
            "dice-in-a-question",
            "when",
            "dice",
        ),
        (json!({ "on": "taken", "add": 1 }), "not-at-this-moment", "add", "taken"),
        (json!({ "on": "attack", "heal": 1 }), "not-at-this-moment", "heal", "attack"),
        (json!({ "on": "attack", "add": "@points" }), "not-at-this-moment", "add", "@points"),
        (
            json!({ "on": "round-end", "heal": "@other.hp" }),
            "not-at-this-moment",
            "heal",
            "@other.hp",
        ),
        (json!({ "on": "round-end", "heal": -1 }), "out-of-range", "heal", "-1"),
        (json!({ "on": "attack" }), "does-nothing", "on", "add"),
    ];
    for (ability, code, field, says) in cases {
        let fight = duel(json!({ "counters": potions, "abilities": [ability] }), json!({}));
        assert_eq!(refusal(&fight), format!("{code} at fighters.0.abilities.0.{field}"));
        let message = Document::from(fight).check().unwrap_err().message();
        assert!(message.contains(says), "{message}");
    }
    let many = vec![json!({ "on": "attack", "add": 1 }); 101];
    assert_eq!(
        refusal(&duel(able(json!(many)), json!({}))),
        "out-of-range at fighters.0.abilities.length"
    );
    assert_eq!(
        refusal(&duel(able(json!(["rage"])), json!({}))),
        "only-a-name at fighters.0.abilities.0"
    );
}

#[test]
fn an_error_in_play_ends_it_with_the_abilitys_path() {
    let failure = |ability: Value| {
        let still = json!({ "immobile": true, "counters": { "x": 1 }, "abilities": [ability] });
        let fight = with(&duel(still, json!({ "immobile": true })), json!({ "max_rounds": 1000 }));
        let scenario = Document::from(fight).check().unwrap();
        let error = scenario.odds(&Options::new()).unwrap_err();
        assert_eq!(scenario.simulate(&Options::new()).unwrap_err(), error);
        format!("{} at {}", error.code(), error.path())
    };
    assert_eq!(
        failure(json!({ "on": "round-end", "heal": "6 / @allies" })),
        "division-by-zero at fighters.0.abilities.0.heal"
    );
    assert_eq!(
        failure(json!({ "on": "round-end", "counters": { "x": "@x" } })),
        "out-of-range at fighters.0.abilities.0.counters.x"
    );
}

#[test]
fn a_counter_without_bound_meets_the_budget() {
    let grows = json!({ "immobile": true, "abilities": [{ "on": "round-end", "counters": { "x": "1d100", "y": "1d100" } }] });
    let fight = with(&duel(grows, json!({ "immobile": true })), json!({ "max_rounds": 1000 }));
    let refused = Document::from(fight).check().unwrap().odds(&Options::new().budget(20_000));
    assert_eq!(refused.unwrap_err().code(), "over-budget");
}

/// Rules that look at all that a fight might forget.
fn prying() -> Value {
    json!([
        { "on": "attack", "when": "@round <= 1 or @other.hp < 2", "add": 1 },
        { "on": "defence", "add": "@enemies - @allies" },
        { "on": "dealing", "when": "@other.aimed or @margin > 1", "add": "1d2" },
        { "on": "dealt", "heal": "@other.hp + 1", "timers": { "fed": 2 } },
        { "on": "taken", "when": "@ammunition", "to": "other", "harm": 1 },
        { "on": "round-end", "when": "not @fed", "harm": 1 },
    ])
}

#[test]
fn what_is_forgotten_changes_no_odds() {
    let adviser = Adviser::new(Group::of(Who(0)));
    for (order, heals) in [(json!(null), false), (json!([]), false), (json!(null), true)] {
        let orders = Vec::from_iter(heals.then(|| json!({ "task": "heal", "heals": 2 })));
        let fighters = json!([
            { "name": "a", "side": "us", "hp": 2, "orders": orders },
            { "name": "b", "side": "us", "hp": 2 },
            { "name": "c", "side": "them", "hp": 3, "abilities": prying() },
        ]);
        let fight = json!({ "max_rounds": 2, "order": order, "fighters": fighters });
        let fight = serde_json::from_value::<k6::Fight>(fight).unwrap().with_costs();
        check_hints(&fight).unwrap();
        check_game(&fight, 3000).unwrap();
    }
    let gunman = |name, side| json!({ "name": name, "side": side, "health_override": 2, "weapon": { "based_on": "pistol", "damage": 1, "again": "none" } });
    let fighters = [with(&gunman("a", "us"), able(prying())), gunman("b", "them")];
    let fight =
        json!({ "max_turns": 2, "distance_m": 20, "initiative": "listed", "fighters": fighters });
    let fight = serde_json::from_value::<nwod::Fight>(fight).unwrap();
    check_hints(&fight).unwrap();
    check_game(&fight, 3000).unwrap();
    check_advice(&fight, &adviser).unwrap();
}

/// Whoever wounds him, all his enemies feel it.
#[derive(Debug)]
struct Shriek(&'static str);

impl Ability for Shriek {
    fn name(&self) -> &str {
        "shriek"
    }

    fn moments(&self) -> &[Moment] {
        &[Moment::Taken]
    }

    fn names(&self) -> Vec<&str> {
        vec!["soul"]
    }

    fn act(&self, now: &mut Occasion<'_>) {
        for enemy in now.enemies().iter() {
            now.harm(enemy, (now.get(now.who(), self.0) - 1).into());
        }
    }
}

#[test]
fn an_ability_in_rust_is_solved_saved_and_held_to_its_names() {
    use dice_core::{Answer, Game, GameError, Seating};
    let fight = |ability: AnyAbility| {
        let fighters =
            [k6::Fighter::named("a").hp(3).abilities([ability]), k6::Fighter::named("b").hp(3)];
        k6::FightSetup::new(fighters).check().unwrap()
    };
    let own = fight(AnyAbility::own(Shriek("soul")));
    let written =
        serde_json::from_value(json!({ "on": "taken", "to": "other", "harm": 1 })).unwrap();
    let wins = |fight: &k6::Fight| fight.odds().unwrap().probability(|end| end.winner == Some(0));
    assert!((wins(&own) - wins(&fight(written))).abs() < 1e-9);

    let mut play = k6::Play::new(own.clone(), Seating::seeded(1)).unwrap();
    play.answer(Answer::Option(0)).unwrap();
    let saved = serde_json::to_value(&play).unwrap();
    assert!(serde_json::from_value::<k6::Play>(saved.clone()).is_err());
    let mut restored = k6::Play::read_back(&own, saved).unwrap();
    for play in [&mut play, &mut restored] {
        while play.need().is_some() {
            play.answer(Answer::Option(0)).unwrap();
        }
    }
    assert_eq!(restored.record(), play.record());

    let Err(GameError::Illegal(error)) = fight(AnyAbility::own(Shriek("hp"))).odds() else {
        panic!("`hp` is not declared")
    };
    assert!(
        error.to_string().starts_with("fighters.0.abilities.0: this ability uses `hp`"),
        "{error}"
    );
}
