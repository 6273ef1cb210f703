use serde_json::{Value, json};

use super::{mean, refusal, rolled, with};

/// `a`, `b` and `c`, each of 30 hit points, with these fields on their sheets.
fn round(sheets: Value, intents: Value) -> Value {
    let each = ["a", "b", "c"].iter().zip(sheets.as_array().unwrap());
    let fighters = each.map(|(name, it)| with(&json!({ "name": name, "hp": 30 }), it.clone()));
    json!({ "kind": "k6.round", "fighters": Vec::from_iter(fighters), "intents": intents })
}

/// The round that follows one on these faces.
fn next(round: &Value, faces: &[u32], intents: Value) -> Value {
    with(&with(round, rolled(round, faces)["state"].clone()), json!({ "intents": intents }))
}

fn held(restricts: &str, by: &str) -> Value {
    json!({ "restricts": restricts, "by": by })
}

#[test]
fn the_bound_do_no_task() {
    let bound = json!({ "immobile": true, "hp": 2, "max_hp": 8 });
    let after = rolled(&round(json!([bound]), json!([{ "who": "a", "heals": 4 }])), &[]);
    assert_eq!(after["state"]["fighters"][0]["hp"], 2);
    assert_eq!(after["warnings"][0]["code"], "immobile");
    let attack = json!({ "kind": "k6.attack", "attacker": bound, "target": {} });
    assert_eq!((mean(&attack, "damage"), mean(&attack, "successes")), (0.0, 0.0));
}

#[test]
fn the_bound_do_not_meet_a_charge() {
    let sheets = json!([{ "immobile": true }, { "position": 1 }]);
    let intents = json!([{ "who": "a", "meets_a_charge": true }, { "who": "b", "targets": ["a"] }]);
    assert_eq!(mean(&round(sheets, intents), "damage.b"), 0.0);
}

#[test]
fn a_pinned_arm_is_of_no_use() {
    let one = json!({ "weapon": "crossbow", "loaded": false, "circumstances": [held("arm-pinned", "b")] });
    assert_eq!(
        refusal(&round(json!([one, {}]), json!([{ "who": "a", "task": "load" }]))),
        "arm-unusable at intents.0.task"
    );

    let both = json!({ "spell": "blue-lightning", "circumstances": [held("arm-pinned", "b"), held("arm-pinned", "c")] });
    let tries =
        |fields| round(json!([both, {}, {}]), json!([with(&json!({ "who": "a" }), fields)]));
    for fields in [
        json!({ "targets": ["b"] }),
        json!({ "targets": ["b"], "means": "unarmed" }),
        json!({ "task": "ward" }),
    ] {
        assert_eq!(refusal(&tries(fields)), "no-arm at intents.0.who");
    }
    let free = rolled(
        &tries(json!({ "targets": ["b"], "means": "unarmed", "aims": ["break-hold"] })),
        &[6, 1],
    );
    assert_eq!(free["state"]["fighters"][0]["circumstances"].as_array().unwrap().len(), 1);
}

#[test]
fn finishing_off_takes_peace_and_one_who_is_still_out() {
    let (kill, heal) =
        (json!({ "who": "a", "victim": "b" }), json!({ "who": "c", "patient": "b", "heals": 3 }));
    let grabbed = json!([{ "circumstances": [held("grabbed", "c")] }, { "hp": 0 }, {}]);
    assert_eq!(refusal(&round(grabbed, json!([kill]))), "restricted at intents.0.victim");

    let race = round(json!([{}, { "hp": 0, "max_hp": 8 }, {}]), json!([kill, heal]));
    let dies = |order| {
        rolled(&with(&race, json!({ "order": order })), &[])["state"]["fighters"][1]["dead"].clone()
    };
    assert_eq!([json!(null), json!(["c"]), json!(["a"])].map(dies), [false, false, true]);
}

#[test]
fn a_hold_ends_when_the_two_part() {
    let caster = |position| json!({ "position": position, "spell": "blue-lightning", "circumstances": [held("silenced", "b")] });
    let casts =
        |position| round(json!([caster(position), {}]), json!([{ "who": "a", "targets": ["b"] }]));
    assert!(mean(&casts(1), "damage.b") > 0.0);
    assert_eq!(refusal(&casts(0)), "restricted at intents.0.means");
    let leaves = round(
        json!([caster(0), {}]),
        json!([{ "who": "a", "movement": "retreat", "relative_to": "b" }]),
    );
    assert_eq!(mean(&leaves, "restricted.a"), 0.0);
}

#[test]
fn one_who_moves_off_leaves_what_he_shares_his_cover_and_his_healer() {
    let sheets = json!([{ "hp": 2, "max_hp": 8, "circumstances": [{ "kind": "cover" }] }, {}]);
    let intents = json!([{ "who": "a", "movement": "retreat", "relative_to": "b" }, { "who": "b", "patient": "a", "heals": 3 }]);
    let items = json!({ "items": [{ "name": "chest", "held_by": ["a", "b"] }] });
    let after = &rolled(&with(&round(sheets, intents), items), &[])["state"];
    let a = &after["fighters"][0];
    assert_eq!(
        json!([a["hp"], a["circumstances"], after["items"][0]["held_by"]]),
        json!([2, [], ["b"]])
    );
}

#[test]
fn one_who_charges_out_of_cover_has_none() {
    let charge = |circumstances| {
        round(
            json!([{ "circumstances": circumstances }, { "position": 1 }]),
            json!([{ "who": "a", "targets": ["b"] }]),
        )
    };
    assert_eq!(
        mean(&charge(json!([{ "kind": "cover" }])), "damage.b"),
        mean(&charge(json!([])), "damage.b")
    );
}

#[test]
fn what_is_dropped_lies_where_it_fell() {
    let sheets = json!([{}, { "weapon": "sword" }, { "position": 2 }]);
    let disarms = round(
        sheets,
        json!([{ "who": "a", "targets": ["b"], "aims": ["disarm"] }, { "who": "b", "movement": "retreat", "relative_to": "a" }]),
    );
    let fetches = |who| next(&disarms, &[6, 1], json!([{ "who": who, "item": "b's weapon" }]));
    assert_eq!(refusal(&fetches("c")), "item-out-of-reach at intents.0.item");
    let back = &rolled(&fetches("b"), &[])["state"]["fighters"][1];
    assert_eq!(json!([back["position"], back["weapon"]]), json!([0.0, "sword"]));

    let throws = round(
        json!([{ "weapon": "spear" }, { "position": 3 }]),
        json!([{ "who": "a", "targets": ["b"] }]),
    );
    let after = &rolled(&throws, &[1, 6])["state"];
    assert_eq!([&after["items"][0]["position"], &after["fighters"][0]["position"]], [3.0, 0.0]);
}

#[test]
fn a_push_counts_in_exactly_one_round() {
    let (push, blow) = (
        json!({ "who": "a", "targets": ["b"], "aims": ["push"] }),
        json!({ "who": "c", "targets": ["b"] }),
    );
    let lasts = |intents, faces: &[u32]| {
        let pushed = with(&round(json!([{}, {}, {}]), intents), json!({ "order": ["a", "c"] }));
        rolled(&next(&pushed, faces, json!([blow])), &[3, 3])["measures"]["damage.b"].clone()
    };
    assert_eq!([lasts(json!([push]), &[3, 3]), lasts(json!([push, blow]), &[3, 3, 3, 3])], [1, 0]);
}

#[test]
fn one_who_runs_past_is_struck_from_behind() {
    let hurt = |targets| {
        let intents = json!([{ "who": "a", "targets": ["b"] }, { "who": "b", "targets": targets }]);
        mean(&round(json!([{}, {}, { "position": 1 }]), intents), "damage.b")
    };
    assert!(
        (hurt(json!([])) - 35.0 / 36.0).abs() < 1e-9
            && (hurt(json!(["c"])) - 56.0 / 36.0).abs() < 1e-9
    );
}

#[test]
fn poison_has_its_doses_and_needs_its_latency() {
    let poison = json!({ "strength": 3, "damage": 2, "latency": 9 });
    let in_blood = |weapon, first: &[u32]| {
        let blow = json!([{ "who": "a", "targets": ["b"] }]);
        let first_round = round(json!([{ "weapon": weapon, "poison": poison }, {}]), blow.clone());
        rolled(&next(&first_round, first, blow), &[6, 1])["state"]["fighters"][1]["poisoned"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["dagger", "short-bow", "unarmed"].map(|it| in_blood(it, &[6, 1])), [1, 1, 2]);
    assert_eq!(["dagger", "short-bow"].map(|it| in_blood(it, &[1, 6])), [1, 0]);

    let timeless = round(json!([{ "poison": { "strength": 3, "damage": 2 } }, {}]), json!([]));
    assert_eq!(rolled(&timeless, &[])["warnings"][0]["code"], "no-latency");
    let fight = json!({ "kind": "k6.fight", "fighters": timeless["fighters"] });
    assert_eq!(refusal(&fight), "no-latency at fighters.0.poison.latency");
}

#[test]
fn an_attack_is_a_round_of_two() {
    for (own, his, distance) in [
        ("spear", "spear", 1),
        ("spear", "javelin", 2),
        ("short-bow", "sword", 1),
        ("sword", "crossbow", 1),
    ] {
        let intents = json!([{ "who": "a", "targets": ["b"] }, { "who": "b", "targets": ["a"] }]);
        let both =
            round(json!([{ "weapon": own }, { "weapon": his, "position": distance }]), intents);
        let [attacker, target] = [0, 1].map(|at| &both["fighters"][at]);
        let attack = json!({ "kind": "k6.attack", "attacker": attacker, "target": target, "distance": distance, "mutual": true });
        assert!((mean(&attack, "damage") - mean(&both, "damage.b")).abs() < 1e-12, "{own}");
        assert!((mean(&attack, "damage_taken") - mean(&both, "damage.a")).abs() < 1e-12, "{own}");
    }
}

#[test]
fn an_area_is_one_place() {
    let sheets = json!([{ "spell": "fireball" }, { "position": 1 }, { "position": 2 }]);
    let ball = round(sheets, json!([{ "who": "a", "targets": ["c", "b"] }]));
    assert!(mean(&ball, "damage.b") == 0.0 && mean(&ball, "damage.c") > 0.0);
}

#[test]
fn a_two_handed_weapon_takes_the_other_hand_too() {
    let sheets = json!([{ "weapon": "sword", "shield": true, "carries": ["greataxe"] }, {}]);
    let takes = round(sheets, json!([{ "who": "a", "draws": "greataxe" }]));
    let after = &rolled(&takes, &[])["state"];
    assert_eq!(
        json!([after["fighters"][0]["shield"], after["items"][1]["name"]]),
        json!([false, "a's shield"])
    );
    let picked_up = rolled(&next(&takes, &[], json!([{ "who": "b", "item": "a's shield" }])), &[]);
    assert_eq!(picked_up["state"]["fighters"][1]["shield"], true);
}

#[test]
fn a_weapon_can_be_drawn_into_the_off_hand() {
    let draws = |shield| {
        let intent = json!([{ "who": "a", "targets": ["b"], "draws": "dagger", "off_hand": true }]);
        round(json!([{ "weapon": "sword", "shield": shield, "carries": ["dagger"] }, {}]), intent)
    };
    let after = rolled(&draws(false), &[3, 3]);
    let a = &after["state"]["fighters"][0];
    assert_eq!(
        json!([after["measures"]["damage.b"], a["weapon"], a["off_hand"]]),
        json!([3, "sword", "dagger"])
    );
    assert_eq!(refusal(&draws(true)), "shield-needs-a-hand at intents.0.off_hand");
}

#[test]
fn a_bare_touch_outlasts_a_drawn_weapon() {
    let added = json!([{ "dice": 1, "damage_type": "fire" }]);
    let draws = round(
        json!([{ "added": added, "carries": ["dagger"] }, {}]),
        json!([{ "who": "a", "draws": "dagger" }]),
    );
    let blow = |means| next(&draws, &[], json!([{ "who": "a", "targets": ["b"], "means": means }]));
    assert_eq!(rolled(&blow("unarmed"), &[3, 3, 6])["measures"]["damage.b"], 1);
    let disarms = next(&draws, &[], json!([{ "who": "b", "targets": ["a"], "aims": ["disarm"] }]));
    assert_eq!(rolled(&disarms, &[6, 1])["state"]["fighters"][0]["added"], added);
}

#[test]
fn one_who_can_be_neither_caught_nor_shot_has_escaped() {
    let escapes = |pursuer| {
        let sheets = json!([{}, with(&json!({ "position": 1 }), pursuer)]);
        let flees = round(sheets, json!([{ "who": "a", "movement": "flee", "relative_to": "b" }]));
        rolled(&flees, &[])["state"]["fighters"][0]["escaped"].clone()
    };
    let pursuers = [
        json!({ "weapon": "sword" }),
        json!({ "speed": "fast" }),
        json!({ "carries": ["short-bow"] }),
    ];
    assert_eq!(pursuers.map(escapes), [true, false, false]);
}

#[test]
fn a_potion_says_how_much_it_heals() {
    assert_eq!(
        refusal(&round(json!([{}]), json!([{ "who": "a", "task": "drink" }]))),
        "needed-with at intents.0.heals"
    );
}
