//! Serde's complaints, as our errors. The reader adds the path and the value as written.

use std::fmt::Display;

use serde::de::{Expected, Unexpected};

use super::suggest;
use crate::{Error, data::params};

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("syntax", "", params! { "detail": message.to_string() })
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new("wrong-type", "", params! { "expected": expected.to_string() })
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, allowed: &'static [&'static str]) -> Self {
        Self::new(
            "unknown-name",
            "",
            params! { "suggestion": suggest(name, allowed), "allowed": allowed },
        )
    }

    fn unknown_field(field: &str, allowed: &'static [&'static str]) -> Self {
        let params = params! { "suggestion": suggest(field, allowed), "allowed": allowed };
        Self::new("unknown-field", field, params)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("missing-field", field, params! {})
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new("duplicate-key", field, params! { "key": field })
    }
}
