//! Dotted paths into a scenario.

use serde_json::{Map, Value, json};

use crate::{data::written, error::Error, names::field_name};

/// Deeper than any field of any kind.
pub(super) const MAX_STEPS: usize = 16;

/// Sets every field that `path` picks, and returns their plain paths.
pub(super) fn set(root: &mut Value, path: &str, new: &Value) -> Result<Vec<String>, Error> {
    let steps: Vec<_> = path.split('.').map(str::trim).collect();
    if steps.len() > MAX_STEPS || steps.contains(&"") {
        return Err(Error::new("bad-path", path, json!({})));
    }
    let mut changed = Vec::new();
    set_below(root, "", &steps, new, &mut changed)?;
    Ok(changed)
}

fn set_below(
    here: &mut Value,
    walked: &str,
    steps: &[&str],
    new: &Value,
    changed: &mut Vec<String>,
) -> Result<(), Error> {
    let Some((step, rest)) = steps.split_first() else {
        *here = new.clone();
        changed.push(walked.into());
        return Ok(());
    };
    let further =
        |step: &str| if walked.is_empty() { step.into() } else { format!("{walked}.{step}") };
    match here {
        Value::Null => *here = Value::Object(Map::new()),
        // A preset's name opens into the table that is based on it.
        Value::String(preset) => *here = json!({ "based_on": preset }),
        _ => {}
    }
    match here {
        Value::Object(table) => {
            let name = field_name(step);
            let spelt_otherwise = || table.keys().find(|key| field_name(key) == name).cloned();
            let key = (!table.contains_key(*step)).then(spelt_otherwise).flatten();
            let field = table.entry(key.unwrap_or_else(|| (*step).into())).or_insert(Value::Null);
            set_below(field, &further(&name), rest, new, changed)
        }
        Value::Array(list) => {
            let places: Vec<_> =
                (0..list.len()).filter(|at| picks(step, *at, &list[*at])).collect();
            if places.is_empty() {
                let names =
                    list.iter().filter_map(|entry| entry["name"].as_str().map(String::from));
                let allowed: Vec<_> =
                    (0..list.len()).map(|at| at.to_string()).chain(names).collect();
                let params = json!({ "value": step, "allowed": allowed });
                return Err(Error::new("unknown-name", &further(step), params));
            }
            places.into_iter().try_for_each(|at| {
                set_below(&mut list[at], &further(&at.to_string()), rest, new, changed)
            })
        }
        _ => {
            Err(Error::new("not-a-table", walked, json!({ "value": written(here), "field": step })))
        }
    }
}

fn picks(step: &str, at: usize, entry: &Value) -> bool {
    let is_named =
        || entry["name"].as_str().is_some_and(|name| dice_core::cast::same_name(name, step));
    step == "*" || step.parse().map_or_else(|_| is_named(), |place: usize| place == at)
}

/// The first field that `path` picks; null if it is left at its default.
pub(super) fn get(root: &Value, path: &str) -> Value {
    let found = path.split('.').try_fold(root, |here, step| match here {
        Value::Object(table) => {
            table.iter().find(|(key, _)| field_name(key) == field_name(step)).map(|(_, v)| v)
        }
        Value::Array(list) => {
            list.iter().enumerate().find(|(at, v)| picks(step, *at, v)).map(|(_, v)| v)
        }
        _ => None,
    });
    found.cloned().unwrap_or_default()
}

/// The path and the value of everything in a table that is not itself a table.
pub(super) fn leaves(table: &Value) -> Option<Vec<(String, &Value)>> {
    let each = table.as_object()?.iter().flat_map(|(key, value)| match leaves(value) {
        Some(inner) => {
            inner.into_iter().map(|(path, leaf)| (format!("{key}.{path}"), leaf)).collect()
        }
        None => vec![(key.clone(), value)],
    });
    Some(each.collect())
}
