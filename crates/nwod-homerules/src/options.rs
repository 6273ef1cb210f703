use dice_core::{choice, setup};

use crate::Variant;

setup! {
    /// Which rules are played, and how their unclear places are read.
    ///
    /// ```
    /// use nwod_homerules::{Options, ShockRoll};
    ///
    /// let gentler = Options::house().shock_roll(ShockRoll::AtOnce);
    /// assert_ne!(gentler, Options::house());
    /// ```
    pub struct Options {
        optional {
            /// The house rules, or the core book's for comparison.
            rules: RuleSet = RuleSet::House,
            /// Which attacks on a shooter let their maker keep his Defense.
            defense: DefenseRule = DefenseRule::AnyAttack,
            /// When the first roll against shock is made.
            shock_roll: ShockRoll = ShockRoll::NextTurn,
            /// How the number of threatening bullets is rounded.
            burst_rounding: BurstRounding = BurstRounding::Nearest,
            /// Other numbers than those that the authors chose.
            variant: Variant = Variant::new(),
        }
    }
}

impl Options {
    /// The article's rules, with our rulings.
    pub fn house() -> Self {
        Self::new()
    }

    /// The core book's rules.
    pub fn as_written() -> Self {
        Self::new().rules(RuleSet::AsWritten)
    }

    pub(crate) fn is_house(&self) -> bool {
        self.rules == RuleSet::House
    }
}

choice! {
    /// Whose rules are played.
    pub enum RuleSet {
        /// The article's (Czech: homeruly).
        House = "house",
        /// The core book's.
        AsWritten = "as-written",
    }
}

choice! {
    /// Which attacks on a shooter let their maker subtract his Defense from the shot.
    pub enum DefenseRule {
        /// Any attack.
        AnyAttack = "any-attack",
        /// Only blows.
        MeleeOnly = "melee-only",
    }
}

choice! {
    /// When the first roll against shock is made.
    pub enum ShockRoll {
        /// Not in the turn in which the shock begins.
        NextTurn = "next-turn",
        /// At his next action, even in the same turn.
        AtOnce = "at-once",
    }
}

choice! {
    /// How the number of threatening bullets is rounded.
    pub enum BurstRounding {
        /// To nearest, halves up.
        Nearest = "nearest",
        /// Down.
        Down = "down",
        /// Up.
        Up = "up",
    }
}
