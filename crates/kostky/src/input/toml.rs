//! TOML, as the JSON value that everything after it reads.

use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use super::text::syntax_error;
use crate::{error::Error, names::field_name};

pub(super) fn parse(text: &str) -> Result<Value, Error> {
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let found = syntax_error(text, span.start, error.message());
        match text.get(span).filter(|_| error.message().contains("duplicate key")) {
            Some(key) => {
                Error::new("duplicate-key", "", json!({ "key": key })).on_line(found.line())
            }
            None => found,
        }
    })?;
    Ok(convert(&DeValue::Table(table.into_inner())))
}

/// What JSON has no form for, such as `nan` or a date, stays as the text that was written.
fn convert(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(switch) => (*switch).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix())
            .map_or_else(|_| digits.to_string().into(), Value::from),
        DeValue::Float(digits) => match digits.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => number.into(),
            _ => digits.as_str().into(),
        },
        DeValue::Array(list) => list.iter().map(|entry| convert(entry.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, v)| (key.get_ref().as_ref(), convert(v.get_ref()))).collect()
        }
    }
}

/// The line of the field at `path`, or of as much of it as there is.
pub(super) fn line_of(text: &str, path: &[&str]) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let steps = path.iter().scan(&root, |here, step| {
        let found = match here {
            DeValue::Table(table) => {
                table.iter().find(|(key, _)| field_name(key.get_ref()) == *step)?.1
            }
            DeValue::Array(list) => list.get(step.parse::<usize>().ok()?)?,
            _ => return None,
        };
        *here = found.get_ref();
        Some(found.span().start)
    });
    Some(text.get(..steps.last()?)?.matches('\n').count() + 1)
}
