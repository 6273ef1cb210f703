use serde::Serialize;
use serde_json::Value;

/// An event or a problem as JSON. One that has no such form gives the reason, which then shows in
/// the place of its words.
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_else(|reason| reason.to_string().into())
}

/// A text as it stands, and any other value in JSON.
pub(crate) fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Leaves out the fields that are absent, so that a state can also be written as TOML.
pub(crate) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(table) => table.retain(|_, field| {
            drop_nulls(field);
            !field.is_null()
        }),
        Value::Array(list) => list.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// Declares what a verb returns.
macro_rules! reports {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        $item
    )*};
}
pub(crate) use reports;
