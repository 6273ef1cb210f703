//! The party of one fight, put into the scenario of the next.

use dice_core::{Who, play::PlayError};
use serde_json::{Value, json};

use super::{Storable, game_master::GameMaster, host::Fields, sheets};
use crate::{
    error::Error,
    input::{Envelope, PLAY},
    names::fold,
};

/// The field that makes a scenario a day.
const ENCOUNTERS: &str = "encounters";

struct Party {
    sheets: Vec<Fields>,
    /// Those of the last fight who stay behind.
    others: Vec<String>,
}

impl<G: Storable> GameMaster<'_, G> {
    pub(super) fn next(self, scenario: &Value, kind: &str, is_a_day: bool) -> Result<(), Error> {
        if self.play.need().is_some() {
            return Err(self.words.error(PlayError::NotOver));
        }
        // A day lists its party first.
        let party = self.party_of(if is_a_day { 0 } else { self.leader() })?;
        let game = party
            .into_scenario(scenario, kind, self.host.players, is_a_day)
            .and_then(|it| (self.host.begin)(&it, self.words))
            .map_err(|it| it.within(&"next"))?;
        self.play.next_scene(&game, &self.names).map_err(|error| self.words.error(error))
    }

    /// Of those who are asked, the place of one whose side is called the party, or else of the first who stands.
    fn leader(&self) -> usize {
        let board = (self.host.board)(self.play.game(), self.play.state(), self.words);
        let rank = |name: &String| {
            let row = board.iter().find(|row| row.name == *name);
            let is_party = row.is_some_and(|it| self.words.key(&it.side, &["party"]) == "party");
            (!is_party, row.is_some_and(|it| it.is_out))
        };
        let asked = Who::each(&self.names).filter(|(who, _)| self.play.controlled().contains(*who));
        asked.min_by_key(|(_, name)| rank(name)).map_or(0, |(who, _)| who.index())
    }

    fn party_of(&self, leader: usize) -> Result<Party, Error> {
        let [_, mut sheets] = sheets::came_and_left(self.play, self.host, self.words)?;
        let side = sheets.get(leader).map(sheets::side);
        let others = sheets.extract_if(.., |it| Some(sheets::side(it)) != side);
        let others = others.map(|it| sheets::text(&it, "name")).collect();
        Ok(Party { sheets, others })
    }
}

impl Party {
    /// The fields of `next` for a play of this `kind`, with the party first among its `players`.
    ///
    /// Each takes the place of his namesake there, whose side, position and orders he gets.
    fn into_scenario(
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
