//! What a plugin or an editor relies on: the schema, ids, overrides and lists of changes.

use std::collections::BTreeSet;

use kostky::{
    Document, EXAMPLES, Options, Play, Request, Scenario, Syntax,
    report::{Change, PartKind},
};
use serde_json::{Value, json};

fn examples() -> impl Iterator<Item = (&'static str, Document)> {
    EXAMPLES.iter().map(|it| (it.name, Document::parse(it.toml, Syntax::Toml).unwrap()))
}

fn roll(scenario: &Value, options: Options) -> kostky::Rolled {
    Scenario::from_value(scenario).unwrap().roll(&options).unwrap()
}

/// Each form that a value may take.
fn forms<'a>(schema: &'a Value, root: &'a Value) -> Vec<&'a Value> {
    match (schema["$ref"].as_str(), schema["anyOf"].as_array()) {
        (Some(name), _) => forms(root.pointer(&name[1..]).unwrap(), root),
        (_, Some(each)) => each.iter().flat_map(|it| forms(it, root)).collect(),
        _ => vec![schema],
    }
}

fn is_number(schema: &Value) -> bool {
    ["integer", "number"].iter().any(|name| schema["type"].to_string().contains(name))
}

/// The numbers that `value` has or could have in the tables that it has, each with its schema.
fn numbers<'a>(
    path: &str,
    value: &Value,
    schema: &'a Value,
    root: &'a Value,
) -> Vec<(String, &'a Value)> {
    let mut found = Vec::new();
    for form in forms(schema, root) {
        if is_number(form) && form["enum"].is_null() {
            found.push((path[1..].into(), form));
        }
        for (key, field) in form["properties"].as_object().into_iter().flatten() {
            if value.is_object() || (value.is_null() && form["required"] == json!([])) {
                found.extend(numbers(&format!("{path}.{key}"), &value[key], field, root));
            }
        }
        if !form["items"].is_null() && !value[0].is_null() {
            found.extend(numbers(&format!("{path}.0"), &value[0], &form["items"], root));
        }
    }
    found
}

#[test]
fn what_the_schema_rules_out_is_refused() {
    let (root, mut tried) = (kostky::schema(), 0);
    for (name, document) in examples() {
        let is_its =
            |it: &&Value| it["if"]["properties"]["kind"]["const"] == document.value()["kind"];
        let schema = &root["allOf"].as_array().unwrap().iter().find(is_its).unwrap()["then"];
        for (path, number) in numbers("", document.value(), schema, &root) {
            for (end, step) in [("minimum", -1.0), ("maximum", 1.0)] {
                let Some(bound) = number[end].as_f64() else { continue };
                let mut changed = document.clone();
                changed.set(&path, json!(bound + step)).unwrap();
                assert!(changed.check().is_err(), "{name}: {path} is taken past its {end}");
                tried += 1;
            }
        }
    }
    assert!(tried > 1000, "only {tried}");
}

#[test]
fn every_number_of_a_scenario_has_its_range_in_the_schema() {
    let (root, mut open) = (kostky::schema(), Vec::new());
    let is_input = |it: &Value| it["additionalProperties"] == false;
    for (name, table) in root["$defs"].as_object().unwrap() {
        let fields =
            table["properties"].as_object().filter(|_| is_input(table) && name != "Options");
        for (key, field) in fields.into_iter().flatten() {
            let each = forms(field, &root).into_iter().map(|it| it.get("items").unwrap_or(it));
            let mut numbers = each.filter(|it| is_number(it) && it["enum"].is_null());
            open.extend(numbers.any(|it| it["maximum"].is_null()).then_some(key.as_str()));
        }
    }
    open.sort_unstable();
    // A table of bonuses or another field bounds these, and a threshold may be anything.
    assert_eq!(open, ["length_m", "thresholds", "value", "weight_kg", "wind_bonus"]);
}

#[test]
fn the_schema_has_nothing_of_rust_s_documentation() {
    let schema = kostky::schema().to_string();
    assert!(!["[`", "`]", "```", "crate::"].iter().any(|sign| schema.contains(sign)));
}

#[test]
fn defense_and_health_can_be_overridden() {
    let pool = |target| {
        let blow = json!({ "kind": "nwod.melee", "attacker": { "brawl": 5 }, "target": target });
        roll(&blow, Options::new()).sheet.values["hit_pool"].clone()
    };
    assert_eq!([pool(json!({})), pool(json!({ "defense_override": 5 }))], [5, 2]);

    let is_down = |health: Value| {
        let target = json!({ "health_override": health });
        let shot = json!({ "kind": "nwod.shot", "shooter": { "firearms": 2 }, "target": target, "weapon": "pistol", "distance_m": 10 });
        roll(&shot, Options::new().faces(vec![8, 8, 1, 1, 8, 8, 8, 1, 1, 1])).measures["down"]
    };
    assert_eq!([is_down(Value::Null), is_down(5.into())], [0, 1]);
}

#[test]
fn changes_say_whose_they_are_by_name_and_id() {
    let shot = json!({
        "kind": "nwod.shot", "weapon": "pistol", "distance_m": 10,
        "shooter": { "firearms": 2, "id": "t1" }, "target": { "name": "Bob", "id": "t2" },
    });
    let changes = roll(&shot, Options::new().faces(vec![8, 1, 1, 1, 1, 1, 1, 1, 1, 1])).changes;
    let wound = json!({ "path": "target.damage.lethal", "name": "Bob", "id": "t2", "field": "damage.lethal", "before": 0, "after": 1 });
    assert!(changes.iter().any(|it| json!(it) == wound), "{changes:?}");
    let of_shooter = changes.iter().filter(|it| it.id.as_deref() == Some("t1"));
    assert_eq!(
        BTreeSet::from_iter(of_shooter.map(|it| it.field.as_str())),
        ["attacked_this_turn", "rounds_left"].into()
    );
}

#[test]
fn those_who_share_a_sheet_have_ids_of_their_own() {
    for (kind, more) in [("k6.fight", "max_rounds"), ("nwod.fight", "distance_m")] {
        let fighters = json!([{ "name": "a", "id": "x", "count": 2 }, { "name": "b" }]);
        let state =
            roll(&json!({ "kind": kind, more: 1, "fighters": fighters }), Options::new()).state;
        let ids = state.unwrap()["fighters"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].clone())
            .collect::<Value>();
        assert_eq!(ids, json!(["x 1", "x 2", null]));
    }
}

fn lay_over(scenario: &mut Value, changes: &[Change]) {
    for change in changes {
        let place =
            change.path.split('.').fold(&mut *scenario, |at, step| match step.parse::<usize>() {
                Ok(index) => {
                    let mut list = at.as_array().cloned().unwrap_or_default();
                    // A weapon that is dropped is a new item.
                    list.resize(list.len().max(index + 1), Value::Null);
                    *at = list.into();
                    &mut at[index]
                }
                Err(_) => &mut at[step],
            });
        *place = change.after.clone();
    }
}

#[test]
fn the_changes_alone_lead_where_the_state_does() {
    for (name, document) in examples().filter(|(_, it)| !it.value().to_string().contains("count")) {
        for seed in 0..30 {
            let rolled = roll(document.value(), Options::new().seed(seed));
            let (mut by_state, mut by_changes) =
                (document.value().clone(), document.value().clone());
            for (field, value) in rolled.state.iter().flat_map(|it| it.as_object().unwrap()) {
                by_state[field] = value.clone();
            }
            lay_over(&mut by_changes, &rolled.changes);
            assert!(rolled.changes.iter().all(|it| it.before != it.after), "{name}");
            let [first, second] = [by_state, by_changes].map(|mut next| {
                next.as_object_mut()
                    .unwrap()
                    .retain(|key, _| !["intents", "actions"].contains(&key.as_str()));
                let again =
                    Scenario::from_value(&next).and_then(|it| it.roll(&Options::new().seed(1)));
                again.map(|it| (it.story, it.state)).map_err(|error| error.message())
            });
            assert_eq!(first, second, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_play_s_replies_list_what_each_request_changed() {
    let fight = json!({ "kind": "k6.fight", "fighters": [{ "name": "a" }, { "name": "b" }] });
    let mut play = Play::new(&fight.into(), &Options::new().seed(1)).unwrap();
    let mut send =
        |request| json!(play.send(&Request::from_value(&request).unwrap()).unwrap().changes);
    let change = |before, after| json!([{ "path": "fighters.1.hp", "name": "b", "field": "hp", "before": before, "after": after }]);
    assert_eq!(send(json!({ "set": { "fighters.b.hp": 9 } })), change(8, 9));
    assert_eq!(send(json!({ "undo": 1 })), change(9, 8));
    let joined = send(json!({ "join": { "name": "c", "side": "b" } }));
    assert_eq!([&joined[0]["path"], &joined[0]["after"]["name"]], ["fighters.2", "c"]);
}

#[test]
fn notation_is_broken_down_as_it_is_written() {
    let expression =
        json!({ "kind": "notation", "expression": "(1d8 + 4) * 2 - {1d6, 3}kh + floor(1d4 / 2)" });
    let whole = roll(&expression, Options::new().faces(vec![5, 2, 3])).breakdown.unwrap();
    let each = whole.parts.iter().map(|it| (it.kind, it.total, it.negative, it.rolls));
    let parts = [
        (PartKind::Product, 18, false, (0, 1)),
        (PartKind::Group, 3, true, (1, 2)),
        (PartKind::Whole, 1, false, (2, 3)),
    ];
    assert_eq!((whole.total, Vec::from_iter(each)), (16, parts.into()));
    assert_eq!(Vec::from_iter(whole.parts[1].parts.iter().map(|it| it.discarded)), [true, false]);
}
