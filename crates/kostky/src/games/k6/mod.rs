//! The combat chapter of Dračí doupě k6.

mod attack;
mod day;
mod fight;
mod play;
mod round;
mod rulings;

use drd_k6_combat as rules;

use crate::{Example, Rulebook, Wording};

/// Its words.
pub static WORDING: Wording =
    Wording::new("k6", include_str!("words.txt")).problems::<rules::Problem>();

/// Its scenarios to start from.
pub const EXAMPLES: &[Example] = examples! {
    "axe-against-greataxe" "k6-duel" "pin-the-goblin" "party-encounter" "bridge-skirmish" "troll-bridge" "goblin-caves"
};

/// Its kinds, menus and examples.
pub fn rulebook() -> Rulebook {
    let rulebook = Rulebook::new(&WORDING)
        .kind(kind!("k6.attack", attack))
        .kind(kind!("k6.round", round))
        .kind(kind!("k6.fight", fight).playable(play::host()))
        .kind(kind!("k6.day", day).playable(day::host()))
        .menu("weapon", rules::Preset::NAMES)
        .menu("armor", rules::Worn::NAMES)
        .menu("spell", rules::SpellPreset::NAMES)
        .menu("damage_type", rules::DamageType::NAMES)
        .menu("circumstance", rules::Kind::NAMES)
        .menu("effect", rules::Effect::NAMES)
        .menu("task", rules::Task::NAMES)
        .menu("on", dice_core::ability::Moment::NAMES)
        .variant::<rules::Variant>()
        .examples(EXAMPLES);
    #[cfg(feature = "schema")]
    let rulebook = rulebook.events::<rules::Event>();
    rulebook
}
