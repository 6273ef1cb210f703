//! What a call has changed, as the difference between two states.

use serde::Serialize;
use serde_json::Value;

use crate::data::reports;

reports! {
    /// One field that has changed. A list of anything but characters or items changes as a whole.
    pub struct Change {
        /// Its place in the state, as in `fighters.1.damage.lethal`.
        pub path: String,
        /// The character or item that has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// That character's `id`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub id: Option<String>,
        /// Its place on his sheet, as in `damage.lethal`. It is empty for a newcomer's whole sheet.
        pub field: String,
        /// What it was; null if it was absent.
        pub before: Value,
        /// What it is; null if it is absent.
        pub after: Value,
    }
}

/// The changes that lead from one state to another.
pub(crate) fn between(before: &Value, after: &Value) -> Vec<Change> {
    let mut found = Vec::new();
    compare([before, after], &Change::default(), &mut found);
    found
}

fn compare([before, after]: [&Value; 2], place: &Change, found: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                // One who had no name is given that of his part, such as `target`.
                if key != "name" && before[key] != after[key] {
                    compare([&before[key], &after[key]], &place.down(key, &after[key]), found);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if keeps_everybody(old, new) => {
            for (at, entry) in new.iter().enumerate() {
                compare([&before[at], entry], &place.down(&at.to_string(), entry), found);
            }
        }
        _ => found.push(Change { before: before.clone(), after: after.clone(), ..place.clone() }),
    }
}

fn keeps_everybody(old: &[Value], new: &[Value]) -> bool {
    let is_named = |entry: &Value| entry["name"].is_string();
    old.len() <= new.len()
        && new.iter().all(is_named)
        && old.iter().zip(new).all(|(old, new)| old["name"] == new["name"])
}

impl Change {
    /// The place one `step` further in, where `value` stands.
    fn down(&self, step: &str, value: &Value) -> Self {
        let join =
            |path: &str| if path.is_empty() { step.into() } else { format!("{path}.{step}") };
        let text = |key| value[key].as_str().map(String::from);
        let (path, name) = (join(&self.path), text("name"));
        if self.name.is_none() && name.is_some() {
            Self { path, name, id: text("id"), ..Self::default() }
        } else {
            Self { path, field: join(&self.field), ..self.clone() }
        }
    }
}
