//! Players' sheets as JSON, in whatever spelling a person gave their fields.

use serde_json::Value;

use super::host::Fields;
use crate::{data::written, names::field_name};

/// A table with each key as the field that it names.
pub(super) fn fields(table: &Value) -> Fields {
    table.as_object().into_iter().flatten().map(|(key, it)| (field_name(key), it.clone())).collect()
}

/// The sheets in the list of this name.
pub(super) fn list(scene: &Value, players: &str) -> Vec<Fields> {
    scene[players].as_array().into_iter().flatten().map(fields).collect()
}

/// Empty, if he has no such field.
pub(super) fn text(sheet: &Fields, field: &str) -> String {
    let found = sheet.iter().find(|(key, it)| field_name(key) == field && !it.is_null());
    found.map(|(_, it)| written(it)).unwrap_or_default()
}

pub(super) fn side(sheet: &Fields) -> String {
    Some(text(sheet, "side")).filter(|it| !it.is_empty()).unwrap_or_else(|| text(sheet, "name"))
}

/// `goblin` for `goblin 3`.
pub(super) fn unnumbered(name: &str) -> &str {
    let apart = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    apart.map_or(name, |(stem, _)| stem)
}

/// The name of one more like him: `goblin 4` after `goblin 3`, and `orc 2` after `orc`.
pub(super) fn next_name(like: &str, names: &[String]) -> String {
    let stem = unnumbered(like);
    let kin = names.iter().filter(|it| unnumbered(it) == stem);
    let last = kin.filter_map(|it| it[stem.len()..].trim().parse::<u64>().ok()).max();
    format!("{stem} {}", last.unwrap_or(1) + 1)
}
