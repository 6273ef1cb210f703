//! Players' sheets as JSON, in whatever spelling a person gave their fields.

use dice_core::{Play, play::PlayError};
use serde_json::Value;

use super::{Host, Storable, host::Fields};
use crate::{
    data::{drop_nulls, to_json, written},
    error::Error,
    names::field_name,
    wording::Words,
};

/// Everybody's sheet as he came to the fight in hand, and as he would come to a further one.
pub(super) fn came_and_left<G: Storable>(
    play: &Play<G>,
    host: &Host<G>,
    words: Words,
) -> Result<[Vec<Fields>; 2], Error> {
    let scenes = (host.came_and_left)(play).map_err(|it| words.error(PlayError::from(it)))?;
    Ok(scenes.map(|scene| {
        let mut scene = to_json(&scene);
        drop_nulls(&mut scene);
        list(&scene, host.players)
    }))
}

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
