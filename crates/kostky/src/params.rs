//! Small tables of JSON. `json!` would do, but it copies its code to each use, and there are many.

use serde::Serialize;
use serde_json::{Map, Value};

/// Anything of ours, all of which has a JSON form.
pub(crate) trait Data {
    fn data(&self) -> Value;
}

impl<T: Serialize> Data for T {
    #[inline(never)]
    fn data(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

#[inline(never)]
pub(crate) fn table(fields: &[(&str, &dyn Data)]) -> Value {
    let mut table = Map::new();
    for (key, value) in fields {
        table.insert((*key).into(), value.data());
    }
    Value::Object(table)
}

/// `params! { "who": name, "points": 3 }`
macro_rules! params {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::params::table(&[$(($key, &$value)),*])
    };
}
pub(crate) use params;
