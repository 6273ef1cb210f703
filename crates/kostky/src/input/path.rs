//! Dotted paths into a scenario.

use dice_core::cast::same_name;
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
    let mut setting = Setting { new, in_a_day: is_a_day(root), changed: Vec::new() };
    set_below(root, "", &steps, &mut setting)?;
    Ok(setting.changed)
}

struct Setting<'a> {
    new: &'a Value,
    in_a_day: bool,
    changed: Vec<String>,
}

fn set_below(
    here: &mut Value,
    walked: &str,
    steps: &[&str],
    setting: &mut Setting<'_>,
) -> Result<(), Error> {
    let Some((step, rest)) = steps.split_first() else {
        *here = setting.new.clone();
        setting.changed.push(walked.into());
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
            set_below(field, &further(&name), rest, setting)
        }
        Value::Array(list) => {
            let places =
                places(step, list, setting.in_a_day && (walked == "fighters" || *step != "party"));
            if places.is_empty() {
                let names = ["name", "side"]
                    .iter()
                    .flat_map(|key| list.iter().filter_map(move |it| it[key].as_str()));
                let names = indexmap::IndexSet::<_>::from_iter(names).into_iter().map(String::from);
                let allowed: Vec<_> =
                    (0..list.len()).map(|at| at.to_string()).chain(names).collect();
                let params = json!({ "value": step, "allowed": allowed });
                return Err(Error::new("unknown-name", &further(step), params));
            }
            places.into_iter().try_for_each(|at| {
                set_below(&mut list[at], &further(&at.to_string()), rest, setting)
            })
        }
        _ => {
            Err(Error::new("not-a-table", walked, json!({ "value": written(here), "field": step })))
        }
    }
}

fn is_a_day(root: &Value) -> bool {
    root.get("encounters").is_some()
}

/// The entries that a step picks: all, the one at a place or of a name, or else those of a side.
fn places(step: &str, list: &[Value], in_a_day: bool) -> Vec<usize> {
    let those = |picks: &dyn Fn(usize, &Value) -> bool| {
        Vec::from_iter((0..list.len()).filter(|at| picks(*at, &list[*at])))
    };
    let has =
        |entry: &Value, key: &str| entry[key].as_str().is_some_and(|it| same_name(it.trim(), step));
    let named = those(&|at, entry| {
        step == "*" || step.parse().map_or_else(|_| has(entry, "name"), |place: usize| place == at)
    });
    let sided = those(&|_, entry| entry["side"].as_str().is_some_and(|it| !it.is_empty()));
    // In a day, those without a side are on the only one that is written, or else are the party.
    let is_everybody = in_a_day
        && sided.iter().all(|at| has(&list[*at], "side"))
        && (!sided.is_empty() || step == "party");
    if named.is_empty() { those(&|_, entry| is_everybody || has(entry, "side")) } else { named }
}

/// The first field that `path` picks; null if it is left at its default.
pub(super) fn get(root: &Value, path: &str) -> Value {
    let found = path.split('.').try_fold(root, |here, step| match here {
        Value::Object(table) => {
            table.iter().find(|(key, _)| field_name(key) == field_name(step)).map(|(_, v)| v)
        }
        Value::Array(list) => places(step, list, is_a_day(root)).first().map(|at| &list[*at]),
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
