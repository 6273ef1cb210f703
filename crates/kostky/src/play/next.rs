//! The party of one fight, put into the scenario of the next.

use serde_json::{Value, json};

use super::{host::Fields, sheets};
use crate::{
    error::Error,
    input::{Envelope, PLAY},
    names::fold,
};

/// The field that makes a scenario a day.
const ENCOUNTERS: &str = "encounters";

pub(super) struct Party {
    pub(super) sheets: Vec<Fields>,
    /// Those of the last fight who stay behind.
    pub(super) others: Vec<String>,
}

impl Party {
    /// The fields of `next` for a play of this `kind`, with the party first among its `players`.
    ///
    /// Each takes the place of his namesake there, whose side, position and orders he gets.
    pub(super) fn into_scenario(
        mut self,
        next: &Value,
        kind: &str,
        players: &str,
        is_a_day: bool,
    ) -> Result<Value, Error> {
        let given = Envelope::read(next)?.kind.and_then(Value::as_str).unwrap_or(kind);
        let mut scene = sheets::fields(next);
        let is_of_the_game = fold(given).split('.').next() == kind.split('.').next();
        if !is_of_the_game
            || scene.contains_key(PLAY)
            || (scene.contains_key(ENCOUNTERS) && !is_a_day)
        {
            return Err(Error::new("not-next", "kind", json!({ "value": given, "kind": kind })));
        }
        scene.retain(|key, _| !Envelope::holds(key));
        let mut theirs = sheets::list(&scene.clone().into(), players);
        let has_places = theirs.iter().any(|it| it.contains_key("position"));
        let is_his = |sheet: &Fields, name: &str| {
            let name = if sheet.contains_key("count") { sheets::unnumbered(name) } else { name };
            fold(&sheets::text(sheet, "name")) == fold(name)
        };
        let names = Vec::from_iter(self.sheets.iter().map(|it| sheets::text(it, "name")));
        let written = theirs.iter().find(|it| names.iter().any(|name| is_his(it, name)));
        let side = written.map(|it| sheets::text(it, "side")).filter(|it| !it.is_empty());
        let side = side.or(self.sheets.first().map(sheets::side)).unwrap_or_default();
        for (hero, name) in self.sheets.iter_mut().zip(&names) {
            hero.retain(|key, _| has_places || key != "position");
            hero.insert("side".into(), side.as_str().into());
            if let Some(Value::Array(orders)) = hero.get_mut("orders") {
                orders.retain(|order| !mentions(order, &self.others));
            }
            let namesake = theirs.iter().find(|it| is_his(it, name)).into_iter().flatten();
            let own = namesake.filter(|(key, _)| ["position", "orders"].contains(&key.as_str()));
            hero.extend(own.map(|(key, it)| (key.clone(), it.clone())));
        }
        theirs.retain(|it| !names.iter().any(|name| is_his(it, name)));
        self.sheets.extend(theirs.extract_if(.., |it| sheets::side(it) == side));
        if is_a_day && !scene.contains_key(ENCOUNTERS) {
            // A fight is a day of one encounter.
            scene.extend([
                ("name".into(), sheets::side(theirs.first().unwrap_or(&Fields::new())).into()),
                (players.into(), json!(theirs)),
            ]);
            return Ok(json!({ players: self.sheets, ENCOUNTERS: [scene] }));
        }
        self.sheets.append(&mut theirs);
        scene.insert(players.into(), json!(self.sheets));
        Ok(scene.into())
    }
}

fn mentions(value: &Value, names: &[String]) -> bool {
    match value {
        Value::String(text) => names.contains(text),
        Value::Array(list) => list.iter().any(|it| mentions(it, names)),
        Value::Object(table) => table.values().any(|it| mentions(it, names)),
        _ => false,
    }
}
