//! Pig, a stranger's game with decisions.
//!
//! In his turn a player throws a d6 again and again, and adds it up. He may hold, and score the
//! sum. If he throws a 1 first, the sum is lost. The first to reach the goal wins.
//!
//!     cargo run --example pig -- play examples/pig/pig.toml --control Ann
//!     cargo run --release --example pig -- advise examples/pig/pig.toml --for Ann --against best
//!
//! The second gives 53.06 %, as Neller and Presser found ("Optimal Play of the Dice Game Pig", 2004).

mod rules;

use std::process::ExitCode;

use dice_core::Who;
use kostky::{Error, Example, Host, Kind, Plan, Registry, Rulebook, Standing, Wording, Words};
use serde_json::json;

use crate::rules::{Pig, Position, Setup};

fn check(setup: Setup) -> Result<Pig, Error> {
    Ok(Pig::new(&setup)?)
}

fn plan(pig: Pig) -> Plan<Pig> {
    let names = pig.names().to_vec();
    Who::each(names).fold(Plan::new(pig).names(Pig::names), |plan, (who, name)| {
        plan.flag(format!("wins.{name}"), move |winner| *winner == who)
    })
}

fn situation(_: &Pig, now: &Position, _: Who, words: Words) -> Vec<String> {
    vec![words.say("board", "in-hand", &json!({ "points": now.in_hand }))]
}

fn board(pig: &Pig, now: &Position, words: Words) -> Vec<Standing> {
    let rows = Who::each(pig.names()).map(|(who, name)| {
        let mut row = Standing::new(name, "", now.scores[who.index()], pig.goal());
        let in_hand = words.say("board", "in-hand", &json!({ "points": now.in_hand }));
        row.notes.extend((who == now.up).then_some(in_hand));
        row
    });
    rows.collect()
}

static WORDING: Wording =
    Wording::new("pig", include_str!("words.txt")).problems::<rules::Problem>();

fn main() -> Result<ExitCode, Error> {
    let game = Kind::new("pig.game", |setup| check(setup).map(plan));
    let host = Host::new(check, plan).players("players").board(board).situation(situation);
    let pig = Rulebook::new(&WORDING)
        .kind(game.playable(host))
        .examples(&[Example::new("pig", include_str!("pig.toml"))]);
    Ok(kostky_cli::run("pig", &Registry::new().with(pig)?))
}
