//! The scenarios to start from. A package cannot reach outside its folder, so `scenarios/` is a
//! copy of the repository's `examples/scenarios/`, and a test keeps the two the same.

/// A commented scenario to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its name, such as `western-duel`.
    pub name: &'static str,
    /// The scenario, in TOML.
    pub toml: &'static str,
}

impl Example {
    /// What it is about: its first comment.
    pub fn summary(&self) -> &'static str {
        self.toml.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

macro_rules! examples {
    ($($name:literal)*) => {
        &[$(Example { name: $name, toml: include_str!(concat!("../scenarios/", $name, ".toml")) }),*]
    };
}

/// Scenarios of every kind, to start from.
///
/// ```
/// let duel = kostky::EXAMPLES.iter().find(|example| example.name == "western-duel").unwrap();
/// assert!(duel.toml.contains("nwod.fight"));
/// ```
pub const EXAMPLES: &[Example] = examples! {
    "western-duel" "rote-pool" "lockpicking" "pistol-shot" "full-magazine" "corridor-burst"
    "knockout-punch" "bleeding-out" "ambush-turn"
    "kayak" "trireme" "thunder-level-8" "thunder-level-15" "table-lookup" "mixed-crew" "narrow-ledge"
    "axe-against-greataxe" "k6-duel" "pin-the-goblin" "party-encounter" "ability-score"
};
