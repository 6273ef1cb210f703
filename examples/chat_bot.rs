//! A chat bot that runs a gunfight. Each player acts at his own place in the order.
//!
//! The bot keeps nothing between messages but one text, as it would in a database. Here the chat
//! is standard input: type `Ann: 1` for an option, `Ann: aim` for an action, or `Ann: undo`.
//!
//!     cargo run --example chat_bot

use std::{error::Error, io};

use dice_core::{Answer, Need, Seating};

use nwod_homerules::{Character, Declaration, Deed, FightSetup, Fighter, Options, Play, Preset};

fn main() -> Result<(), Box<dyn Error>> {
    let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
    let fighters = [gunman("Ann").side("law"), gunman("Bob").side("law"), gunman("outlaw")];
    let fight = FightSetup::new(Options::house(), 30, fighters).check()?;
    // The outlaw follows his tactic.
    let play = Play::new(fight, Seating::seeded(2).control(["law"]))?;
    announce(&play);

    let mut stored = serde_json::to_string(&play)?;
    for message in io::stdin().lines() {
        let mut play: Play = serde_json::from_str(&stored)?;
        match hear(&mut play, &message?) {
            Ok(()) => announce(&play),
            Err(refusal) => println!("No: {refusal}"),
        }
        stored = serde_json::to_string(&play)?;
    }
    Ok(())
}

fn hear(play: &mut Play, message: &str) -> Result<(), Box<dyn Error>> {
    let (speaker, said) = message.split_once(": ").ok_or("write `NAME: what you do`")?;
    if said == "undo" {
        return Ok(play.undo(1)?);
    }
    let up = play.need().and_then(Need::who).ok_or("the fight is over")?;
    if play.game().names()[up] != speaker {
        return Err("wait for your turn".into());
    }
    let answer = match said.parse::<usize>() {
        Ok(number) => Answer::Option(number.checked_sub(1).ok_or("options count from 1")?),
        Err(_) => {
            let deed = Deed::ALL.iter().find(|deed| deed.name() == said).ok_or("no such action")?;
            Answer::Choice(Declaration::new(speaker, *deed))
        }
    };
    Ok(play.answer(answer)?)
}

fn announce(play: &Play) {
    let names = play.game().names();
    // `kostky::Words` would tell the same as a story, with every die, in English or Czech.
    play.news().events().for_each(|event| println!("{}.", event.text(names)));
    let Some(Need::Choice { who, options, .. }) = play.need() else {
        let winner = play.outcome().and_then(|end| end.winner);
        return println!(
            "Won by: {}",
            winner.map_or("nobody", |side| &play.game().sides()[usize::from(side)])
        );
    };
    println!("@{}, turn {}:", names[*who], play.round());
    for (number, option) in (1..).zip(options) {
        println!("  {number}. {option}");
    }
}
