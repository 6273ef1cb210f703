//! The JSON Schema of scenarios, options and results, from the types that read and write them.

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Map, Value, json};

use crate::{FORMAT, Odds, Options, Rolled, Sheet, kinds::KINDS};

/// A number or a text.
#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it only lends its schema")]
pub(crate) enum Scalar {
    Number(f64),
    Text(String),
}

pub(crate) fn kind(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": crate::kinds().collect::<Vec<_>>() })
}

/// The JSON Schema of a scenario as it is best written. Its `$defs` also hold `Options`, and the
/// results `Sheet`, `Rolled` and `Odds`.
///
/// ```
/// assert!(kostky::schema()["$defs"]["NwodShotScenario"]["properties"]["distance_m"].is_object());
/// ```
pub fn schema() -> Value {
    let mut inputs = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    inputs.subschema_for::<Options>();
    let (mut defs, mut kinds) = (Map::new(), Vec::new());
    for kind in KINDS {
        let name: String = kind.name.split('.').chain(["scenario"]).map(capitalised).collect();
        kinds.push(json!({ "$ref": format!("#/$defs/{name}") }));
        defs.insert(name, with_envelope((kind.schema)(&mut inputs).to_value(), kind.name));
    }

    let mut outputs = SchemaSettings::draft2020_12().for_serialize().into_generator();
    outputs.subschema_for::<(Sheet, Rolled, Odds)>();
    let mut events = vec![event(
        "round",
        json!({
            "type": "object", "properties": { "number": { "type": "integer" } }, "required": ["number"],
        }),
    )];
    events.extend(events_of::<nwod_homerules::Event>("nwod", &mut outputs));
    events.extend(events_of::<drdplus_bonus::Event>("drdplus", &mut outputs));
    events.extend(events_of::<drd_k6_combat::Event>("k6", &mut outputs));

    defs.extend(outputs.take_definitions(true));
    defs.extend(inputs.take_definitions(true));
    defs.insert(
        "Event".into(),
        json!({ "description": "One event, as data and in words.", "oneOf": events }),
    );
    defs.insert("Who".into(), json!({ "description": "A character's name.", "type": "string" }));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Scenario",
        "oneOf": kinds,
        "$defs": defs,
    })
}

fn capitalised(word: &str) -> String {
    if word == "drdplus" { "DrdPlus".into() } else { word[..1].to_uppercase() + &word[1..] }
}

/// Adds the fields that every kind has.
fn with_envelope(mut setup: Value, kind: &str) -> Value {
    let common = json!({
        "format": { "description": "The version of the format.", "type": "integer", "minimum": 1, "maximum": FORMAT },
        "compare": { "description": "Changes that make a second version, to show beside this one.", "type": "object", "additionalProperties": true },
        "$schema": { "type": "string" },
    });
    let fields = [json!({ "kind": { "const": kind } }), setup["properties"].take(), common];
    setup["properties"] = fields.iter().filter_map(Value::as_object).flat_map(Map::clone).collect();
    let required = setup["required"].as_array().cloned().unwrap_or_default();
    setup["required"] = ["kind".into()].into_iter().chain(required).collect();
    setup
}

/// A game's events as a report has them. Its `roll` is no event there, but the head of a roll.
fn events_of<E: JsonSchema>(game: &str, generator: &mut SchemaGenerator) -> Vec<Value> {
    let schema = E::json_schema(generator).to_value();
    let variants = schema["oneOf"].as_array().into_iter().flatten().filter_map(|variant| {
        let key = variant["properties"]["key"]["const"].as_str().filter(|key| *key != "roll")?;
        let mut described =
            event(&format!("{game}.{key}"), variant["properties"]["params"].clone());
        described["description"] = variant["description"].clone();
        Some(described)
    });
    variants.collect()
}

fn event(key: &str, params: Value) -> Value {
    json!({
        "type": "object",
        "properties": { "key": { "const": key }, "params": params, "text": { "type": "string" } },
        "required": ["key", "params", "text"],
    })
}
