//! Firearm house rules for New World of Darkness (first edition), after the article "Homerules pro
//! New World of Darkness" (itwinoviny.blogspot.com, 2012). An unofficial fan work.
//!
//! Fill in a setup, `check` it, and you have a [`Game`](dice_core::Game) to roll, simulate or solve.
//!
//! ```
//! use nwod_homerules::dice_core::{Game, Table};
//! use nwod_homerules::{Character, Options, Preset, ShotSetup};
//!
//! let ann = Character::named("Ann").dexterity(3).firearms(2);
//! let bob = Character::named("Bob");
//! let shot = ShotSetup::new(Options::house(), ann, bob, Preset::Pistol, 20).check()?;
//! assert_eq!(shot.hit_pool().total(), 2); // Dexterity 3, Firearms 2, range -3
//!
//! let hits = shot.odds()?.probability(|harm| harm.hits > 0);
//! assert!((hits - 0.51).abs() < 1e-9);
//!
//! let played = shot.roll(&mut Table::scripted([8, 3, 9, 9, 1, 2, 3, 4]))?;
//! let [_ann, bob] = shot.characters(&played.state);
//! assert_eq!(bob.damage.lethal, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To resolve | Start at |
//! |---|---|
//! | a shot, or a run of autofire | [`ShotSetup`] |
//! | bullets sprayed over an arc | [`BurstSetup`] |
//! | a blow | [`MeleeSetup`] |
//! | bleeding, minute by minute | [`BleedingSetup`] |
//! | one turn of declared actions | [`TurnSetup`] |
//! | a whole fight | [`FightSetup`], and [`Tactics`](tactic::Tactics) of your own |
//! | fights in a row | [`DaySetup`] |
//! | rules of your own | [`Order`], and [`dice_core::ability`] |
//! | a fight at a table, decision by decision | [`Play`] |
//! | the best play in one | [`Adviser`](dice_core::Adviser), whose choices are [`Declaration`]s |
//!
//! # Features
//! All are off by default: `serde`, `schema` (JSON Schema) and `parallel` (simulate on threads).

// Each of these uses only those after it.
pub mod format;

pub mod tactic;

pub mod fight;

pub mod rules;

pub mod sheet;

pub use dice_core;
pub use fight::{Deed, Error, Problem};
pub use format::{
    ArmorPreset, BleedingSetup, BurstSetup, BurstTarget, Character, Day, DaySetup, Declaration,
    EncounterSetup, ExtendedSetup, Fight, FightSetup, Fighter, Initiative, MeleeSetup, Order, Play,
    PoolSetup, Preset, ShotSetup, TurnSetup, Weapon,
};
pub use rules::{Event, Options, Position, RuleSet, Variant};

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "Nwod";
