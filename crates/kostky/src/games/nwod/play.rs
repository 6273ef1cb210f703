//! A fight at the table: its board, its options in words, and the words that choose one.

use dice_core::{Standpoint, Who};
use nwod_homerules::{Declaration, Deed, Fight, FightSetup, FightState, Gun, Status};
use serde_json::{Map, Value, json};

use super::fight;
use crate::{Engine, Error, Host, Offered, Phrase, Standing, Words};

const SWITCHES: &[&str] = &["willpower", "head", "unarmed", "mounted", "spray_rest"];
const WAYS: &[&str] = &["toward", "away_from", "to"];

pub(super) struct AtTheTable;

impl Host for AtTheTable {
    type Game = Fight;

    const VOCABULARY: &[&[&str]] = &[Deed::NAMES, SWITCHES, WAYS];

    fn check(setup: FightSetup) -> Result<Fight, Error> {
        Ok(setup.check()?)
    }

    fn engine(game: Fight, here: Standpoint<FightState>) -> impl Engine + 'static {
        let costs = fight::costs(game.clone()).from_here(here.clone());
        fight::plan(game).in_detail(costs).from_here(here)
    }

    fn names(fight: &Fight) -> &[String] {
        fight.names()
    }

    fn state(game: &Fight, state: &FightState) -> Value {
        fight::state(game, state)
    }

    fn board(fight: &Fight, state: &FightState, words: Words) -> Vec<Standing> {
        let (sheets, totals) = (fight.fighters(state), fight.initiative(state));
        let row = |who: Who| {
            let (sheet, status) = (&sheets[who], state.status(who));
            let (name, free) = (&sheet.character.name, status.track().free().into());
            let mut row = Standing::new(name, &sheet.side, free, sheet.character.health());
            (row.is_out, row.initiative) = (status.is_down(), totals[who].map(i64::from));
            let notes =
                notes(sheet, status, fight.gun(who)).into_iter().filter(|(holds, ..)| *holds);
            row.notes = notes.map(|(_, key, params)| words.say("board", key, &params)).collect();
            row
        };
        state.order().iter().copied().map(row).collect()
    }

    fn offer(declaration: &Declaration, words: Words) -> Offered {
        let mut fields = Offered::fields_of(declaration, &Declaration::new("", Deed::Wait));
        fields["action"] = declaration.action.name().into();
        Offered::new(words.say("option", declaration.action.name(), &fields), fields)
    }

    fn read(mut fields: Map<String, Value>, who: &str, words: Words) -> Result<Declaration, Error> {
        fields.entry("who").or_insert(who.into());
        words.read(&fields.into())
    }

    /// What he leaves out is as in the first option that fits the rest.
    fn understand(phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
        let deed = phrase.take_one(Deed::NAMES);
        let goes = matches!(deed, Some("move" | "run"));
        let mut plain = Map::from_iter(deed.map(|deed| ("action".into(), deed.into())));
        let mut besides = Map::new();
        let way = phrase.take_one(WAYS).or(goes.then_some("toward"));
        if !goes && let Some(target) = phrase.take_name() {
            plain.insert("target".into(), target.into());
        }
        let moving = if goes { &mut plain } else { &mut besides };
        match way {
            Some(_) if phrase.numbers.len() >= 2 => {
                let place = phrase.numbers.split_off(phrase.numbers.len() - 2);
                moving.insert("to".into(), place.into());
            }
            Some(way) => {
                let way = if way == "to" { "toward" } else { way };
                let listed = || options.iter().find_map(|it| it.fields.get(way).cloned());
                let named = phrase.take_name().map(Value::from);
                // `shoot at orc` is no move.
                let whom = if goes || way != "toward" { named.or_else(listed) } else { named };
                moving.extend(whom.map(|whom| (way.into(), whom)));
            }
            None => {}
        }
        besides.extend(phrase.take(SWITCHES).into_iter().map(|it| (it.into(), true.into())));
        let counted = if deed == Some("heal") { "points" } else { "bullets" };
        besides.extend(phrase.take_number().map(|number| (counted.into(), number)));

        let listed = options.iter().find(|option| option.has(&plain));
        listed.map_or(plain, |option| option.fields.clone()).into_iter().chain(besides).collect()
    }
}

/// Each note of the board, and whether it holds.
fn notes(
    sheet: &nwod_homerules::Fighter,
    status: &Status,
    gun: Option<&Gun>,
) -> [(bool, &'static str, Value); 10] {
    let (is_dead, is_up) = (status.track().is_dead(), !status.is_down());
    let (knocked_out, full) = (sheet.character.knocked_out_turns, gun.map_or(0, Gun::rounds));
    let (rounds, [x, y]) = (sheet.character.rounds_left, sheet.position.unwrap_or_default());
    [
        (is_dead, "dead", json!({})),
        (!is_dead && !is_up && knocked_out == 0, "down", json!({})),
        (!is_dead && knocked_out > 0, "knocked-out", json!({ "value": knocked_out })),
        (is_up && status.shock() > 0, "shock", json!({ "value": status.shock() })),
        (status.is_bleeding(), "bleeding", json!({})),
        (is_up && full > 0, "rounds", json!({ "value": rounds.unwrap_or(full), "of": full })),
        (is_up && status.aim() > 0, "aim", json!({ "value": status.aim() })),
        (is_up && sheet.character.dodging, "dodging", json!({})),
        (is_up && sheet.cover > 0, "cover", json!({ "value": sheet.cover })),
        (sheet.position.is_some(), "position", json!({ "x": x, "y": y })),
    ]
}
