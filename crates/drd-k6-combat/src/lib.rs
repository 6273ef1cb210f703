//! The combat chapter of Dračí doupě k6, by York. An unofficial fan work.
//!
//! ```
//! use drd_k6_combat::dice_core::{Game, Table};
//! use drd_k6_combat::{AttackSetup, Fighter, FightSetup, Preset, Worn};
//!
//! let dwarf = Fighter::named("Gorondar").physique(3).hp(9).weapon(Preset::Axe);
//! let dwarf = dwarf.armor(Worn::Heavy).shield(true);
//! let orc = Fighter::named("orc").physique(4).hp(10).weapon(Preset::Greataxe).armor(Worn::Light);
//!
//! let clash = AttackSetup::new(orc.clone(), dwarf.clone()).mutual(true).check()?;
//! assert_eq!(clash.roll(&mut Table::scripted([6, 3]))?.outcome.damage, 4);
//!
//! let duel = FightSetup::new([dwarf, orc]).check()?.odds()?;
//! assert!((duel.probability(|end| end.winner == Some(0)) - 0.245).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The chapter teaches in three layers, and you can stop at any of them.
//!
//! | Layer | Start at |
//! |---|---|
//! | the plain fight | [`AttackSetup`] for one clash, [`FightSetup`] for an encounter |
//! | successes and circumstances | [`RoundSetup`], with [`Effect`], [`Declaration`] and [`Circumstance`] |
//! | fights in a row | [`DaySetup`] |
//! | rules of your own | [`Order`], and [`dice_core::ability`] |
//! | tactics | [`Movement`](fight::Movement), [`Task`], and [`Tactics`](tactic::Tactics) of your own |
//!
//! [`Play`] runs a fight at a table, decision by decision, and an [`Adviser`](dice_core::Adviser)
//! finds the best [`Choice`].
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
pub use fight::{Error, Means, Problem, State};
pub use format::{
    AttackSetup, Choice, Circumstance, Day, DaySetup, Declaration, EncounterSetup, Fight,
    FightSetup, Fighter, Item, Order, Play, RoundSetup, SpellPreset, Weapon,
};
pub use rules::{Effect, Event, Kind, Restriction, Task, Variant};
pub use sheet::{DamageType, Preset, Range, Worn};

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "K6";
