//! JSON, in which a duplicate key is an error and a field's line can be found.

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, json};

use super::text::syntax_error;
use crate::{error::Error, names::field_name};

pub(super) fn parse(text: &str) -> Result<Value, Error> {
    let duplicate = Cell::new(None);
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = Strict(&duplicate).deserialize(&mut parser).and_then(|v| parser.end().map(|()| v));
    parsed.map_err(|error| match duplicate.take() {
        Some(key) => {
            Error::new("duplicate-key", "", json!({ "key": key })).on_line(Some(error.line()))
        }
        None => {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            syntax_error(text, at, message.split(" at line").next().unwrap_or_default())
        }
    })
}

/// Builds a value, and leaves the first duplicate key in its cell.
#[derive(Clone, Copy)]
struct Strict<'a>(&'a Cell<Option<String>>);

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, scalar: $type) -> Result<Value, E> {
            Ok(scalar.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut table = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if table.contains_key(&key) {
                self.0.set(Some(key));
                return Err(de::Error::custom(""));
            }
            table.insert(key, entries.next_value_seed(self)?);
        }
        Ok(Value::Object(table))
    }
}

/// The line of the field at `path`, or of as much of it as there is.
///
/// The parser tells its place only in an error, so this walks to the field and fails there.
pub(super) fn line_of(text: &str, path: &[&str]) -> Option<usize> {
    (1..=path.len()).rev().find_map(|known| {
        let seek = Seek(&path[..known]).deserialize(&mut serde_json::Deserializer::from_str(text));
        seek.err().map(|error| error.line())
    })
}

struct Seek<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (step, rest) = self.0.split_first().ok_or_else(|| de::Error::custom(""))?;
        for at in 0usize.. {
            let more = match step.parse() == Ok(at) {
                true => entries.next_element_seed(Seek(rest))?.is_some(),
                false => entries.next_element::<IgnoredAny>()?.is_some(),
            };
            if !more {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (step, rest) = self.0.split_first().ok_or_else(|| de::Error::custom(""))?;
        while let Some(key) = entries.next_key::<String>()? {
            match field_name(&key) == *step {
                true => entries.next_value_seed(Seek(rest))?,
                false => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}
