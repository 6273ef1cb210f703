//! Orders, in both games.

use kostky::Play;

use super::*;

fn k6(own: Value, others: Value) -> Value {
    let own = with(&json!({ "name": "a", "side": "us", "weapon": "sword" }), own);
    let fighters = Vec::from_iter([own].into_iter().chain(others.as_array().unwrap().clone()));
    json!({ "kind": "k6.fight", "tactic": "first", "max_rounds": 1, "fighters": fighters })
}

fn orc() -> Value {
    json!([{ "name": "orc", "side": "them" }])
}

fn nwod(own: Value, his: Value) -> Value {
    let gunman =
        |name, more| with(&json!({ "name": name, "firearms": 2, "weapon": "pistol" }), more);
    json!({ "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "tactic": "first", "fighters": [gunman("a", own), gunman("b", his)] })
}

fn options(scenario: Value) -> Vec<String> {
    let play = Play::new(&scenario.into(), &Options::new().seed(1)).unwrap();
    play.reply().needs.as_ref().unwrap().options().iter().map(|it| it.label.clone()).collect()
}

fn follows(order: Value, others: Value) -> String {
    options(k6(json!({ "orders": [order], "carries": ["short-bow"] }), others)).remove(0)
}

#[test]
fn the_tactic_picks_whom_an_order_does_not_name() {
    assert_eq!(follows(json!({ "aims": ["floor"] }), orc()), "floor orc");
    assert_eq!(follows(json!({ "movement": "flee" }), orc()), "flee from orc");
    assert_eq!(follows(json!({ "movement": "retreat" }), orc()), "retreat from orc + wound orc");
    assert_eq!(follows(json!({ "task": "aim" }), orc()), "aim at orc");
    assert_eq!(follows(json!({ "draws": "short-bow" }), orc()), "draw short bow");
}

#[test]
fn a_healer_sees_to_whoever_is_worst_off() {
    let friend = |name, hp| json!({ "name": name, "side": "us", "hp": hp, "max_hp": 9 });
    let others = json!([friend("b", 5), friend("c", 3), orc()[0]]);
    assert_eq!(follows(json!({ "task": "heal", "heals": 3 }), others.clone()), "heal c");
    assert_eq!(
        follows(json!({ "when": "@other.hp = 5", "task": "heal", "heals": 3 }), others.clone()),
        "heal b"
    );
    assert_eq!(
        follows(json!({ "when": "@other.hp < 3", "task": "heal", "heals": 3 }), others),
        "wound orc"
    );
}

#[test]
fn an_order_that_is_not_legal_or_has_lost_its_target_is_passed_over() {
    let others = |more| json!([orc()[0], with(&json!({ "name": "chief", "side": "them" }), more)]);
    let order = json!({ "targets": ["chief"] });
    assert_eq!(follows(order.clone(), others(json!({}))), "wound chief");
    assert_eq!(follows(order.clone(), others(json!({ "hp": 0 }))), "wound orc");
    assert_eq!(follows(order, others(json!({ "position": 5 }))), "wound orc");
}

#[test]
fn a_player_is_offered_his_orders_and_pays_for_them() {
    let drinker = |potions| json!({ "counters": { "potions": potions }, "orders": [{ "when": "@hp < 2", "heals": 4, "uses": "potions" }] });
    assert_eq!(options(k6(drinker(1), orc()))[..2], ["wound orc", "drink for 4 (potions)"]);
    assert!(options(k6(drinker(0), orc())).iter().all(|it| !it.contains("drink")));

    let mut play = Play::new(
        &k6(drinker(1), orc()).into(),
        &Options::new().seed(1).control(vec!["us".into()]),
    )
    .unwrap();
    assert_eq!(play.reply().board[0].notes, ["potions 1"]);
    let reply = play.send(&play.understand("drink").unwrap()).unwrap();
    assert_eq!(reply.measures.unwrap()["potions.a"], 0);
}

#[test]
fn attacks_on_one_who_gives_up_lapse() {
    let coward = json!([{ "name": "orc", "side": "them", "orders": [{ "task": "surrender" }] }]);
    let measures = rolled(&k6(json!({}), coward), &[])["measures"].clone();
    assert_eq!([&measures["wins.us"], &measures["out.orc"], &measures["quits.orc"]], [1, 0, 1]);

    let measures = rolled(&nwod(json!({ "orders": [{ "action": "surrender" }] }), json!({})), &[])
        ["measures"]
        .clone();
    assert_eq!([&measures["wins.b"], &measures["down.a"], &measures["quits.a"]], [1, 0, 1]);
}

#[test]
fn willpower_comes_off_its_counter() {
    let tries = json!({ "counters": { "willpower": 1 }, "orders": [{ "action": "shoot", "willpower": true }] });
    let fight =
        with(&nwod(tries, json!({ "orders": [{ "action": "wait" }] })), json!({ "max_turns": 2 }));
    let report = rolled(&fight, &[1; 7 + 4]);
    assert_eq!(
        (&report["measures"]["willpower.a"], report["rolls"].as_array().unwrap().len()),
        (&json!(0), 2)
    );
    assert_eq!(options(fight)[..2], ["shoot b with Willpower", "shoot b"]);
}

#[test]
fn a_round_that_no_order_tells_apart_adds_no_states() {
    let own = json!({ "orders": [{ "when": "@round = 2", "task": "full-defence" }] });
    let fight = with(&k6(own, orc()), json!({ "max_rounds": 1000 }));
    assert!(Document::from(fight).check().unwrap().odds(&Options::new().budget(3000)).is_ok());
}

#[test]
fn an_order_that_could_never_be_followed_is_refused() {
    for (order, refused) in [
        (json!({ "task": "drink" }), "needed-with at fighters.0.orders.0.heals"),
        (json!({ "means": "spell" }), "no-spell at fighters.0.orders.0.means"),
        (json!({ "targets": ["ork"] }), "no-such-name at fighters.0.orders.0.targets"),
        (json!({ "who": "a" }), "not-in-orders at fighters.0.orders.0.who"),
        (json!({ "uses": "potions" }), "no-counters at fighters.0.orders.0.uses"),
        (json!({ "when": "@points" }), "not-in-an-order at fighters.0.orders.0.when"),
    ] {
        assert_eq!(refusal(&k6(json!({ "orders": [order] }), orc())), refused);
    }
    for (order, refused) in [
        (
            json!({ "action": "shoot", "bullets": 3 }),
            "not-automatic at fighters.0.orders.0.bullets",
        ),
        (
            json!({ "action": "run", "away_from": "@other" }),
            "needs-map at fighters.0.orders.0.away_from",
        ),
        (json!({ "action": "strike" }), "not-for-melee at fighters.0.orders.0.weapon"),
    ] {
        assert_eq!(refusal(&nwod(json!({ "orders": [order] }), json!({}))), refused);
    }
}
