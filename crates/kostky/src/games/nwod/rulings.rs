//! What a game master can put a fighter under, by a word.

use dice_core::Who;
use dice_core::ability::{AbilitySetup, Moment};
use nwod_homerules::{FightSetup, Preset, sheet::DamageType};

use crate::{Error, Host, Words, play::Storable};

/// The rules leave these to the storyteller. Each takes 2 dice off his attacks, by default for 2 turns.
const HINDRANCES: &[&str] = &["sand", "fear"];
const WOUNDS: [&str; 8] = [
    "damage",
    "shock",
    "bleeding",
    "unconscious",
    "knocked_out_turns",
    "surrendered",
    "escaped",
    "initiative",
];

pub(super) fn allow<G: Storable<Scene = FightSetup>>(host: Host<G>) -> Host<G> {
    host.limit("max_turns")
        .damage_types(DamageType::NAMES)
        .circumstances(&[&["cover"], HINDRANCES, &["surrender"], Preset::NAMES])
        .impose(impose)
        .unhurt(|sheet| sheet.retain(|key, _| !WOUNDS.contains(&key.as_str())))
        .things(|scene, who| scene.fighters[who].character.counters.keys().cloned().collect())
}

fn impose(
    scene: &mut FightSetup,
    who: Who,
    what: &str,
    amount: Option<i32>,
    words: Words,
) -> Result<(), Error> {
    let (fighter, holds) = (&mut scene.fighters[who], amount != Some(0));
    let own = &mut fighter.character;
    match what {
        "escaped" | "surrender" => {
            (own.escaped, own.surrendered) = (what == "escaped", holds && what == "surrender")
        }
        "cover" => fighter.cover = amount.unwrap_or(2),
        _ if HINDRANCES.contains(&what) => {
            // A sheet that has such a timer has its own idea of what that does.
            if own.timers.insert(what.into(), amount.unwrap_or(2)).is_none() {
                let hindrance = AbilitySetup::new(Moment::Attack).name(words.term(what));
                own.abilities.push(hindrance.when(format!("@{what} > 0")).add(-2).into());
            }
        }
        // He draws a weapon, and what he did with the last one no longer holds.
        _ => {
            let weapon = if holds { words.read(&what.into())? } else { Preset::Unarmed };
            if fighter.weapon != weapon.into() {
                (fighter.weapon, own.rounds_left, own.aimed_turns) = (weapon.into(), None, 0);
                (fighter.bullets, fighter.arc_deg, fighter.mounted) = (1, None, false);
                (fighter.spray_rest, fighter.head, fighter.unarmed) = (false, false, false);
            }
        }
    }
    Ok(())
}
