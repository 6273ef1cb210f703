//! A fight at the table: its board, its options in words, and the words that choose one.

use dice_core::{Group, Who, cast::Stands};
use nwod_homerules::{
    Declaration, Deed, Fight, FightSetup,
    fight::FightState,
    sheet::{Gun, Status},
};
use serde_json::{Map, Value, json};

use super::{fight, rulings};
use crate::{
    Error, Host, Standing, Words,
    games::{abilities, tactics},
    play::{Phrase, Storable},
    report::Offered,
};

const SWITCHES: &[&str] = &["willpower", "head", "unarmed", "mounted", "spray_rest"];
const WAYS: &[&str] = &["toward", "away_from", "to"];
/// They ask for his usual attack, whichever that is.
const FILLERS: &[&str] = &["attack", "at"];
const THINGS: &[&str] = &["use", "drink"];

pub(super) fn host() -> Host<Fight> {
    let host = Host::new(|setup: FightSetup| Ok(setup.check()?.counting_damage(true)), fight::plan);
    in_words(host)
        .reopen(|setup| Ok(setup.reopen()?.counting_damage(true)))
        .board(board)
        .situation(situation)
        .came_and_left(|play| play.came_and_left(play.game(), play.state()))
}

/// What a fight and a day share.
pub(super) fn in_words<G: Storable<Choice = Declaration, Scene = FightSetup>>(
    host: Host<G>,
) -> Host<G> {
    rulings::allow(host)
        .vocabulary(&[Deed::NAMES, SWITCHES, WAYS, FILLERS, THINGS, &["after"]])
        .kinds_of_option(&[Deed::NAMES])
        .offer(offer)
        .read(read)
        .understand(understand)
}

pub(super) fn board(fight: &Fight, state: &FightState, words: Words) -> Vec<Standing> {
    let (sheets, totals) = (fight.fighters(state), fight.initiative(state));
    let row = |who: Who| {
        let (sheet, status) = (&sheets[who], state.status(who));
        let (name, free) = (&sheet.character.name, status.track.free().into());
        let mut row = Standing::new(name, &sheet.side, free, sheet.character.health());
        (row.is_out, row.initiative) = (!status.stands(), totals[who].map(i64::from));
        let notes = notes(sheet, status, fight.sheets()[who].gun())
            .into_iter()
            .filter(|(holds, ..)| *holds)
            .map(|(_, key, params)| (key, params));
        let own = abilities::notes(&sheet.character.counters, &sheet.character.timers)
            .filter(|_| status.stands());
        row.notes =
            notes.chain(own).map(|(key, params)| words.say("board", key, &params)).collect();
        row
    };
    state.order().iter().copied().map(row).collect()
}

fn offer(declaration: &Declaration, words: Words) -> Offered {
    let mut fields = Offered::fields_of(declaration, &Declaration::new("", Deed::Wait));
    fields["action"] = declaration.action.name().into();
    // Willpower says by itself which counter it uses.
    let uses = if declaration.willpower { "willpower" } else { "uses" };
    let label =
        [declaration.action.name(), uses].map(|key| words.say("option", key, &fields)).concat();
    Offered::new(label, fields)
}

fn read(mut fields: Map<String, Value>, who: &str, words: Words) -> Result<Declaration, Error> {
    fields.entry("who").or_insert(who.into());
    words.read(&fields.into())
}

pub(super) fn situation(fight: &Fight, state: &FightState, who: Who, words: Words) -> Vec<String> {
    let (status, say) = (state.status(who), |key, params| words.say("board", key, &params));
    let stands = |enemy: &Who| state.status(*enemy).stands();
    let (track, enemies) =
        (status.track, Group::from_iter(fight.cast().enemies_of(who).iter().filter(stands)));
    let rounds =
        fight.sheets()[who].gun().map(|gun| status.rounds_in(gun)).filter(|rounds| *rounds <= 2);
    let nearest = enemies.iter().map(|enemy| fight.distance_m(state, who, enemy)).reduce(f64::min);
    let is_unopposed = enemies.iter().all(|enemy| state.status(enemy).shock() > 0);
    let notes = [
        Some(tactics::health(track.free().into(), (track.free() + track.marked()).into(), words)),
        rounds.map(|rounds| say("rounds-left", json!({ "value": rounds }))),
        (status.aimed > 0).then(|| say("aim", json!({ "value": status.aimed }))),
        nearest.map(|metres| say("distance", json!({ "value": metres.round() }))),
        is_unopposed.then(|| say("enemy-in-shock", json!({}))),
    ];
    notes.into_iter().flatten().collect()
}

/// What he leaves out is as in the first option that fits the rest.
fn understand(phrase: &mut Phrase, options: &[Offered]) -> Map<String, Value> {
    let drinks = phrase.take(THINGS).contains(&"drink");
    let (deed, way) =
        (phrase.take_one(Deed::NAMES).or(drinks.then_some("heal")), phrase.take_one(WAYS));
    if deed == Some("delay") {
        phrase.take(&["after", "at"]);
        return Map::from_iter([
            ("action".into(), json!(deed)),
            ("after".into(), json!(phrase.take_name())),
        ]);
    }
    let uses = phrase.take_thing(if drinks { abilities::POTIONS } else { &[] });
    let goes = matches!(deed, Some("move" | "run"));
    let attacks = !phrase.take(FILLERS).is_empty() && !goes;
    let place =
        (phrase.numbers.len() >= 2).then(|| phrase.numbers.split_off(phrase.numbers.len() - 2));
    let goal = if goes { phrase.take_name() } else { phrase.take_name_after(WAYS) };
    let target = if goes { None } else { phrase.take_name() };

    let mut plain = Map::from_iter(deed.map(|deed| ("action".into(), deed.into())));
    plain.extend(uses.map(|it| ("uses".into(), it.into())));
    // `shoot toward orc` is at the orc too.
    let is_attack = attacks || matches!(deed, Some("shoot" | "strike" | "burst"));
    plain.extend(
        target.or(goal.clone().filter(|_| is_attack)).map(|it| ("target".into(), it.into())),
    );
    // A potion is for himself.
    let is_for_another = |it: &Offered| drinks && it.fields.get("target") != it.fields.get("who");
    let fits = |it: &&Offered| {
        it.has(&plain) && !is_for_another(it) && (!attacks || it.fields.contains_key("target"))
    };
    let mut fields = options
        .iter()
        .find(fits)
        .filter(|_| !goes && (attacks || !plain.is_empty()))
        .map_or(plain.clone(), |it| it.fields.clone());
    if fields.contains_key("uses") {
        fields.entry("action").or_insert("wait".into());
    }
    let has_gun = options
        .iter()
        .any(|it| matches!(it.fields["action"].as_str(), Some("shoot" | "aim" | "reload")));
    if deed == Some("strike") && has_gun {
        fields.insert("unarmed".into(), true.into());
    }
    if let Some(place) = place {
        fields.insert("to".into(), place.into());
    } else if let Some(way) = way.or(goes.then_some("toward")) {
        let way = if way == "to" { "toward" } else { way };
        let listed = || options.iter().find_map(|it| it.fields.get(way).cloned());
        let whom = goal.map(Value::from).or(fields.get("target").cloned()).or_else(listed);
        fields.extend(whom.map(|whom| (way.into(), whom)));
    }
    fields.extend(phrase.take(SWITCHES).into_iter().map(|it| (it.into(), true.into())));
    let counted = if deed == Some("heal") { "points" } else { "bullets" };
    fields.extend(phrase.take_number().map(|number| (counted.into(), number)));
    phrase.refusal = abilities::unless_potion_heals(&fields, "points").filter(|_| drinks);
    fields
}

/// Each note of the board, and whether it holds.
fn notes(
    sheet: &nwod_homerules::Fighter,
    status: &Status,
    gun: Option<&Gun>,
) -> [(bool, &'static str, Value); 11] {
    let (is_dead, is_up) = (status.track.is_dead(), !status.is_down());
    let (knocked_out, full) = (sheet.character.knocked_out_turns, gun.map_or(0, Gun::rounds));
    let (rounds, [x, y]) = (sheet.character.rounds_left, sheet.position.unwrap_or_default());
    [
        (is_dead, "dead", json!({})),
        (
            is_up && status.surrendered,
            if sheet.character.escaped { "escaped" } else { "surrendered" },
            json!({}),
        ),
        (!is_dead && !is_up && knocked_out == 0, "down", json!({})),
        (!is_dead && knocked_out > 0, "knocked-out", json!({ "value": knocked_out })),
        (is_up && status.shock() > 0, "shock", json!({ "value": status.shock() })),
        (status.is_bleeding(), "bleeding", json!({})),
        (is_up && full > 0, "rounds", json!({ "value": rounds.unwrap_or(full), "of": full })),
        (is_up && status.aimed > 0, "aim", json!({ "value": status.aimed })),
        (is_up && sheet.character.dodging, "dodging", json!({})),
        (is_up && sheet.cover > 0, "cover", json!({ "value": sheet.cover })),
        (sheet.position.is_some(), "position", json!({ "x": x, "y": y })),
    ]
}
