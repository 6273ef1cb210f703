//! The bonuses of DrD+, with sound and boats.

mod boat;
mod convert;
mod durations;
mod look_up;
mod sound;
mod sum;
mod tables;
mod trap;

use drdplus_bonus as rules;

pub use look_up::look_up;
pub use tables::PrintedTable;

use crate::{Example, Rulebook, Wording};

/// Its words.
pub static WORDING: Wording = Wording::new("drdplus", include_str!("words.txt"));

/// Its scenarios to start from.
pub const EXAMPLES: &[Example] = examples! {
    "kayak" "trireme" "thunder-level-8" "thunder-level-15" "table-lookup" "mixed-crew" "narrow-ledge"
};

/// Its kinds, menus and examples.
pub fn rulebook() -> Rulebook {
    let rulebook = Rulebook::new(&WORDING)
        .kind(kind!("drdplus.convert", convert))
        .kind(kind!("drdplus.sum", sum))
        .kind(kind!("drdplus.trap", trap))
        .kind(kind!("drdplus.sound", sound))
        .kind(kind!("drdplus.boat", boat))
        .menu("quantity", rules::Quantity::NAMES)
        .menu("unit", rules::Unit::NAMES)
        .menu("terrain", rules::Terrain::NAMES)
        .menu("pitch", rules::Pitch::NAMES)
        .menu("pace", rules::Pace::NAMES)
        .variant::<rules::Variant>()
        .examples(EXAMPLES);
    #[cfg(feature = "schema")]
    let rulebook = rulebook.events::<rules::Event>().type_prefix("DrdPlus");
    rulebook
}
