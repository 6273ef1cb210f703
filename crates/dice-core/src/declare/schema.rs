use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

/// The JSON Schema of a table, built field by field.
#[derive(Debug, Default)]
pub struct TableSchema {
    properties: Map<String, Value>,
    required: Vec<Value>,
}

impl TableSchema {
    /// Takes over the fields of `T`.
    pub fn extend<T: JsonSchema>(&mut self, generator: &mut SchemaGenerator) {
        let base = T::json_schema(generator).to_value();
        self.properties.extend(base["properties"].as_object().cloned().unwrap_or_default());
        self.required.extend(base["required"].as_array().cloned().unwrap_or_default());
    }

    /// Adds a field, which is required unless it has a default.
    pub fn field<T: JsonSchema + serde::Serialize>(
        &mut self,
        generator: &mut SchemaGenerator,
        name: &str,
        doc: &[&str],
        default: Option<T>,
    ) {
        let mut schema = describe(generator.subschema_for::<T>(), doc);
        match default.and_then(|value| serde_json::to_value(value).ok()) {
            Some(Value::Null) => {}
            Some(value) => _ = schema.insert("default".into(), value),
            None => self.required.push(name.into()),
        }
        self.properties.insert(name.into(), schema.to_value());
    }

    /// Gives a field's number, or each in its list, a range.
    pub fn bound(&mut self, name: &str, range: RangeInclusive<impl Into<Value>>) {
        let field = &mut self.properties[name];
        let number = if field.get("items").is_some() { &mut field["items"] } else { field };
        let (least, most) = range.into_inner();
        (number["minimum"], number["maximum"]) = (least.into(), most.into());
    }

    /// The finished schema.
    pub fn finish(self, doc: &[&str]) -> Schema {
        let Self { properties, required } = self;
        let schema = json_schema!({
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": false,
        });
        describe(schema, doc)
    }
}

/// Gives a schema the first paragraph of a doc comment as its description.
pub fn describe(mut schema: Schema, doc: &[&str]) -> Schema {
    let lines: Vec<_> = doc.iter().map(|line| line.trim()).take_while(|l| !l.is_empty()).collect();
    schema.insert("description".into(), lines.join(" ").into());
    schema
}

/// The schema of a whole number in a range.
pub fn whole_number(range: RangeInclusive<i32>) -> Schema {
    json_schema!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
}

/// The schema of a value that may take any of several forms.
pub fn any_of(forms: &[Schema]) -> Schema {
    json_schema!({ "anyOf": forms })
}
