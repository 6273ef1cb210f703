//! Serde's complaints, as our errors. The reader adds the path and the value as written.

use std::fmt::Display;

use serde::de::{Expected, Unexpected};
use serde_json::json;

use crate::{error::Error, names::suggest};

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("syntax", "", json!({ "detail": message.to_string() }))
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new("wrong-type", "", json!({ "expected": expected.to_string() }))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, expected)
    }

    fn unknown_variant(name: &str, allowed: &'static [&'static str]) -> Self {
        Self::new(
            "unknown-name",
            "",
            json!({ "suggestion": suggest(name, allowed), "allowed": allowed }),
        )
    }

    fn unknown_field(field: &str, allowed: &'static [&'static str]) -> Self {
        let params = json!({ "suggestion": suggest(field, allowed), "allowed": allowed });
        Self::new("unknown-field", field, params)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("missing-field", field, json!({}))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new("duplicate-key", field, json!({ "key": field }))
    }
}
