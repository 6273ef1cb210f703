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
//! | a whole fight | [`FightSetup`], and [`Tactics`] of your own |
//! | a fight at a table, decision by decision | [`Play`] |
//! | the best play in one | [`Adviser`](dice_core::Adviser), whose choices are [`Declaration`]s |
//!
//! # Features
//! All are off by default: `serde`, `schema` (JSON Schema) and `parallel` (simulate on threads).

mod armor;
mod bleeding;
mod bullet;
mod burst;
mod cast;
mod character;
mod condition;
mod error;
mod event;
mod fight;
mod firing;
mod gun;
mod health;
mod map;
mod melee;
mod options;
mod pool;
mod ranges;
mod shock;
mod shot;
mod spray;
mod status;
mod variant;
mod volley;
mod warning;
mod weapon;
mod wounds;

pub use armor::{Armor, ArmorPreset, ArmorRatings};
pub use bleeding::{BleedOut, BleedOutState, BleedingOutcome, BleedingSetup};
pub use burst::{Burst, BurstSetup, BurstState, BurstTarget};
pub use character::{Character, Nature};
pub use condition::{Attack, Bleeding, Damage, Shock};
pub use dice_core::{self, Targeting};
pub use error::{Error, Problem};
pub use event::{Event, Purpose, Source};
pub use fight::{
    Action, Costs, Declaration, Deed, Fight, FightOutcome, FightSetup, FightState, FightWithCosts,
    Fighter, FirstEnemy, Initiative, Notes, Play, Situation, Tactics, Turn, TurnSetup,
};
pub use firing::Trigger;
pub use gun::{Gun, RangeBand};
pub use health::{DamageType, Track};
pub use map::{Metres, Position, Way};
pub use melee::{Melee, MeleeSetup, MeleeState, Swing};
pub use options::{BurstRounding, DefenseRule, Options, RuleSet, ShockRoll};
pub use pool::{Again, ExtendedSetup, PoolRoll, PoolSetup};
pub use shot::{Shot, ShotSetup, ShotState};
pub use status::{Harm, Harms, Status};
pub use variant::Variant;
pub use warning::{Caution, Warning};
pub use weapon::{CustomWeapon, Preset, Weapon};

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "Nwod";
