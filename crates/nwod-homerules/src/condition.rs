//! What a character sheet carries from one call to the next.

use dice_core::setup;

use crate::ranges;

setup! {
    /// The marked boxes of a health track.
    pub struct Damage {
        optional {
            /// Boxes of bashing damage.
            bashing: i32 {0..=ranges::MAX_HEALTH} = 0,
            /// Boxes of lethal damage.
            lethal: i32 {0..=ranges::MAX_HEALTH} = 0,
            /// Boxes of aggravated damage.
            aggravated: i32 {0..=ranges::MAX_HEALTH} = 0,
        }
    }
}

setup! {
    /// Points of shock (Czech: šok). While any are left, he cannot act.
    pub struct Shock {
        optional {
            /// Points that only successes take off.
            lasting: i32 {0..=65_535} = 0,
            /// Points that lapse once they have cost him an action.
            brief: i32 {0..=65_535} = 0,
            /// Whether the shock began in the current turn.
            began_this_turn: bool = false,
        }
    }
}

setup! {
    /// Bleeding (Czech: krvácení).
    pub struct Bleeding {
        required {
            /// The successes still needed to stop it.
            successes_needed: i32 {1..=65_535},
        }
        optional {
            /// Turns until it next costs a point, from 1 to 20.
            next_in_turns: i32 {1..=20} = 20,
        }
    }
}

setup! {
    /// An attack that a character has made, which lets him keep his Defense against its target.
    pub struct Attack {
        required {
            /// The name of the one attacked.
            target: String,
        }
        optional {
            /// Whether it was a blow rather than a shot.
            melee: bool = false,
        }
    }
}
