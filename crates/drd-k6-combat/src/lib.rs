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
//! | successes and circumstances | [`RoundSetup`], with [`Effect`], [`Spending`] and [`Circumstance`] |
//! | tactics | [`Movement`], [`Task`], and [`Tactics`] of your own |
//!
//! [`Play`] runs a fight at a table, decision by decision, and an [`Adviser`](dice_core::Adviser)
//! finds the best [`Choice`].
//!
//! # Features
//! All are off by default: `serde`, `schema` (JSON Schema) and `parallel` (simulate on threads).

mod advantages;
mod armor;
mod arms;
mod at_the_table;
mod attack;
mod attribute;
mod course_of_a_round;
mod damage;
mod deciding;
mod distance;
mod doing_tasks;
mod error;
mod event;
mod fight;
mod fighter;
mod hands;
mod intents;
mod items;
mod movement;
mod order_of_rolls;
mod out_of_action;
mod picking_up;
mod poison;
mod ranged_combat;
mod ranges;
mod reach;
mod round;
mod scene;
mod set;
mod several_targets;
mod spell;
mod success_and_defence;
mod successes;
mod tactics;
mod tasks;
mod variant;
mod warning;
mod weapon;

pub use advantages::{Activity, BodyPart, Circumstance, Kind, Lasts, Restriction};
pub use armor::{Armor, ArmorAgainst, DamageType, Worn};
pub use at_the_table::{Notes, Play};
pub use attack::{Attack, AttackOutcome, AttackSetup};
pub use attribute::{Attribute, Reason};
pub use course_of_a_round::State;
pub use deciding::Choice;
pub use dice_core::{self, Targeting};
pub use distance::{Range, Speed};
pub use error::{Error, Problem};
pub use event::{Event, Purpose, Source};
pub use fight::{Fight, FightOutcome, FightSetup};
pub use fighter::{Fighter, NaturalWeapon, Status};
pub use intents::{Declaration, Intent, Means, Move, Movement, SpendOn};
pub use items::Item;
pub use poison::Poison;
pub use round::{Aftermath, Round, RoundOutcome, RoundSetup};
pub use spell::{Added, CustomSpell, Spell, SpellPreset};
pub use successes::{Effect, Effects, InOrder, Offer, Spending, successes};
pub use tactics::{FirstEnemies, Situation, Tactics};
pub use tasks::{Pace, Task};
pub use variant::Variant;
pub use warning::{Caution, Warning};
pub use weapon::{CustomWeapon, Grip, Preset, Traits, Use, Weapon, Weight};

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "K6";
