use dice_core::setup;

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
