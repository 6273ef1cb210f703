//! The JSON Schema of scenarios, options and results, from the types that read and write them.

use schemars::{Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::{Kind, Registry, Rulebook};
use crate::{
    input::FORMAT,
    options::Options,
    play::Reply,
    report::{Advice, Odds, Rolled, Sheet},
};

pub(super) type Describe = fn(&mut SchemaGenerator) -> Schema;

impl Registry {
    /// The JSON Schema of a scenario as it is best written. Its `$defs` also hold `Options`, and
    /// the results `Sheet`, `Rolled`, `Odds`, `Reply` and `Advice`.
    pub fn schema(&self) -> Value {
        let mut inputs = SchemaSettings::draft2020_12().for_deserialize().into_generator();
        inputs.subschema_for::<Options>();
        let mut outputs = SchemaSettings::draft2020_12().for_serialize().into_generator();
        outputs.subschema_for::<(Sheet, Rolled, Odds, Reply, Advice)>();

        let round = json!({
            "type": "object", "properties": { "number": { "type": "integer" } }, "required": ["number"],
        });
        let amended = json!({
            "type": "object", "properties": { "note": { "type": "string" } }, "required": ["note"],
        });
        let (mut defs, mut kinds, mut events) =
            (Map::new(), Vec::new(), vec![event("round", round), event("amended", amended)]);
        for rulebook in &self.rulebooks {
            for kind in &rulebook.kinds {
                let name = type_name(rulebook, kind);
                let setup = kind.schema.map(|describe| describe(&mut inputs).to_value());
                let mut setup = setup.unwrap_or_else(|| json!({ "type": "object" }));
                if kind.play.is_some() {
                    setup["properties"]["play"] = json!({
                        "description": "In a saved play, all that has happened.",
                        "type": "object", "additionalProperties": true,
                    });
                }
                kinds.push(json!({ "$ref": format!("#/$defs/{name}") }));
                defs.insert(name, with_envelope(setup, kind.name));
            }
            let described = rulebook.events.map(|describe| describe(&mut outputs).to_value());
            events.extend(events_of(rulebook.wording.game(), &described.unwrap_or_default()));
        }

        defs.extend(outputs.take_definitions(true));
        defs.extend(inputs.take_definitions(true));
        for report in ["Sheet", "Rolled", "Odds", "Reply", "Advice"] {
            defs[report]["properties"]["kind"]["enum"] = self.kinds().collect();
        }
        defs.insert(
            "Event".into(),
            json!({ "description": "One event, as data and in words.", "oneOf": events }),
        );
        defs.insert(
            "Who".into(),
            json!({ "description": "A character's name.", "type": "string" }),
        );
        // A `oneOf` would only tell a validator that nothing fits. These tell it where.
        let by_kind = self.kinds().zip(&kinds).map(|(kind, fields)| {
            json!({ "if": { "properties": { "kind": { "const": kind } }, "required": ["kind"] }, "then": fields })
        });
        let mut schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Scenario",
            "type": "object",
            "properties": { "kind": { "enum": Vec::from_iter(self.kinds()) } },
            "required": ["kind"],
            "allOf": Vec::from_iter(by_kind),

            "$defs": defs,
        });
        keep_plain_words(&mut schema);
        schema
    }
}

/// Descriptions are doc comments, whose examples and links mean nothing outside Rust.
fn keep_plain_words(schema: &mut Value) {
    match schema {
        Value::Object(table) => {
            if let Some(Value::String(text)) = table.get_mut("description") {
                *text = unlinked(text.split("\n\n").next().unwrap_or_default()).replace('\n', " ");
            }
            table.values_mut().for_each(keep_plain_words);
        }
        Value::Array(list) => list.iter_mut().for_each(keep_plain_words),
        _ => {}
    }
}

fn unlinked(text: &str) -> String {
    let link = text.split_once("[`").and_then(|(head, rest)| Some((head, rest.split_once("`]")?)));
    let Some((head, (name, rest))) = link else { return text.into() };
    let past_target = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    format!("{head}`{name}`{}", unlinked(past_target.map_or(rest, |(_, rest)| rest)))
}

/// `NwodShotScenario`, for `nwod.shot`.
fn type_name(rulebook: &Rulebook, kind: &Kind) -> String {
    let game = rulebook.wording.game();
    let name = kind.name.replacen(game, rulebook.type_prefix.unwrap_or(game), 1);
    let words = name.split(|c: char| !c.is_alphanumeric()).chain(["scenario"]);
    let capitalised = words.flat_map(|word| {
        word.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
    });
    capitalised.collect()
}

/// Adds the fields that every kind has.
fn with_envelope(mut setup: Value, kind: &str) -> Value {
    let table = json!({ "type": "object", "additionalProperties": true });
    let common = json!({
        "format": { "description": "The version of the format.", "type": "integer", "minimum": 1, "maximum": FORMAT },
        "compare": {
            "description": "Changes that make a second version, to show beside this one; or a list of such, each with a `name`.",
            "anyOf": [table, { "type": "array", "items": table }],
        },
        "ask": { "description": "Further measures by name, in dice notation over `@measures`.", "type": "object", "additionalProperties": { "type": "string" } },
        "given": { "description": "Keeps only the plays in which this is not 0.", "type": "string" },
        "include": { "description": "In a file: the files that this one is laid over.", "type": "array", "items": { "type": "string" } },
        "$schema": { "type": "string" },
    });
    let fields = [json!({ "kind": { "const": kind } }), setup["properties"].take(), common];
    setup["properties"] = fields.iter().filter_map(Value::as_object).flat_map(Map::clone).collect();
    let required = setup["required"].as_array().cloned().unwrap_or_default();
    setup["required"] = ["kind".into()].into_iter().chain(required).collect();
    setup
}

/// A game's events as a report has them. Its `roll` is no event there, but the head of a roll.
fn events_of(game: &str, schema: &Value) -> Vec<Value> {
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
