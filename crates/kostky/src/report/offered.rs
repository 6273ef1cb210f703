use serde::Serialize;
use serde_json::{Map, Value};

use crate::data::{drop_nulls, reports, to_json};

reports! {
    /// An option: its fields, as a scenario would have them, and its words.
    pub struct Offered {
        /// Its words.
        pub label: String,
        /// Its fields.
        #[serde(flatten)]
        pub fields: Map<String, Value>,
    }
}

impl Offered {
    /// An option with the fields of a table.
    pub fn new(label: impl Into<String>, fields: Value) -> Self {
        let fields = if let Value::Object(fields) = fields { fields } else { Map::new() };
        Self { label: label.into(), fields }
    }

    /// The fields of a struct that differ from those of a `plain` one.
    pub fn fields_of<T: Serialize>(own: &T, plain: &T) -> Value {
        let (mut fields, plain) = (to_json(own), to_json(plain));
        fields.as_object_mut().into_iter().for_each(|it| it.retain(|key, own| plain[key] != *own));
        drop_nulls(&mut fields);
        fields
    }

    /// Whether it has all of these fields, with these values.
    pub fn has(&self, fields: &Map<String, Value>) -> bool {
        fields.iter().all(|(key, value)| self.fields.get(key) == Some(value))
    }
}
