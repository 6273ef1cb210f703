use dice_core::{ability::AnyAbility, choice, setup};

setup! {
    /// Which rules are played, and how their unclear places are read.
    ///
    /// ```
    /// use nwod_homerules::{Options, rules::ShockRoll};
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
            /// House rules of your own: abilities that everybody has.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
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

setup! {
    /// The numbers that the house rules' authors chose. The core book's rules use none of them.
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::{Character, Options, Preset, ShotSetup, Variant};
    ///
    /// let options = Options::house().variant(Variant::new().shock(false));
    /// let shot = ShotSetup::new(options, Character::new(), Character::new(), Preset::Pistol, 5);
    /// assert_eq!(shot.check()?.odds()?.probability(|harm| harm.shocked), 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Variant {
        optional {
            /// The dice to hit in the four range bands, each from -20 to 20. A fifth band takes the last.
            range: [i32; 4] {-20..=20} = [3, 0, -3, -6],
            /// What each further bullet of autofire loses, from 0 to 20: up to Strength 4, at 5, and from 6 or mounted.
            recoil: [i32; 3] {0..=20} = [2, 1, 0],
            /// The share of a sector's bullets that threaten a man 1 m away, from 0 to 100.
            burst_density: f64 {0.0..=100.0} = 0.6,
            /// Whether wounds cause shock.
            shock: bool = true,
            /// Whether wounds cause bleeding.
            bleeding: bool = true,
            /// Bleeding starts at a wound of Stamina + this, from -20 to 100.
            bleeding_margin: i32 {-20..=100} = 1,
        }
    }
}
