//! The firearm house rules for New World of Darkness.

mod bleeding;
mod burst;
mod day;
mod extended;
mod fight;
mod melee;
mod play;
mod pool;
mod rulings;
mod shot;
mod turn;

use nwod_homerules as rules;
use serde_json::Value;

use crate::{Example, Rulebook, Wording, Words};

/// Its words.
pub static WORDING: Wording =
    Wording::new("nwod", include_str!("words.txt")).problems::<rules::Problem>();

/// Its scenarios to start from.
pub const EXAMPLES: &[Example] = examples! {
    "western-duel" "rote-pool" "lockpicking" "pistol-shot" "full-magazine" "corridor-burst"
    "knockout-punch" "bleeding-out" "ambush-turn" "warehouse-ambush" "night-at-the-docks"
};

fn is_as_written(scenario: &Value, words: Words) -> bool {
    let mut fields = scenario.as_object().into_iter().flatten();
    let given = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case("rules"));
    given.is_some_and(|(_, rules)| words.read(rules) == Ok(rules::RuleSet::AsWritten))
}

/// Its kinds, menus and examples.
pub fn rulebook() -> Rulebook {
    let rulebook = Rulebook::new(&WORDING)
        .kind(kind!("nwod.pool", pool))
        .kind(kind!("nwod.extended", extended))
        .kind(kind!("nwod.shot", shot))
        .kind(kind!("nwod.burst", burst))
        .kind(kind!("nwod.melee", melee))
        .kind(kind!("nwod.bleeding", bleeding))
        .kind(kind!("nwod.turn", turn))
        .kind(kind!("nwod.fight", fight).playable(play::host()))
        .kind(kind!("nwod.day", day).playable(day::host()))
        .menu("weapon", rules::Preset::NAMES)
        .menu("armor", rules::ArmorPreset::NAMES)
        .menu("nature", rules::sheet::Nature::NAMES)
        .menu("rules", rules::RuleSet::NAMES)
        .menu("damage_type", rules::sheet::DamageType::NAMES)
        .menu("on", dice_core::ability::Moment::NAMES)
        .variant::<rules::Variant>()
        .variant_unless(is_as_written)
        .examples(EXAMPLES);
    #[cfg(feature = "schema")]
    let rulebook = rulebook.events::<rules::Event>();
    rulebook
}
