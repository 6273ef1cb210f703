//! Write a dice rule once, as plain Rust. Then roll it with a full record, simulate it, or solve
//! it exactly.
//!
//! ```
//! use dice_core::{Chance, Die, Game, Pool, Rule, Table};
//!
//! /// Five dice to hit, and then a d6 of damage on top of the successes.
//! struct Stab;
//!
//! impl Rule for Stab {
//!     type Outcome = i32;
//!     type Event = ();
//!
//!     fn resolve(&self, chance: &mut impl Chance<()>) -> i32 {
//!         match chance.roll(Pool::d10(5)).count() {
//!             0 => 0,
//!             hit => hit + chance.roll(Die::D6),
//!         }
//!     }
//! }
//!
//! let played = Stab.roll(&mut Table::scripted([8, 1, 2, 9, 3, 4]))?;
//! assert_eq!(played.outcome, 6);
//!
//! let exact = Stab.odds()?;
//! let sampled = Stab.simulate(100_000, 42)?;
//! assert!((exact.mean() - sampled.mean()).abs() < 4.0 * sampled.stderr());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | You have | Start at |
//! |---|---|
//! | a rule of a few rolls | [`Rule`] |
//! | something that repeats, such as a fight | [`Game`] |
//! | decisions, to be played at a table | [`Playable`], and then [`Play`] |
//! | decisions, of which you want the best | [`Adviser`] |
//! | dice that are not here yet | [`Roll`], checked by [`testing::check_roll`] |
//! | a game within a game | [`Chance::subgame`] |
//! | a text such as `4d6kh3` | [`notation`] |
//! | fighters with counters, timers and rules of their own | [`ability`] |
//! | fights in a row, with one party | [`day`] |
//! | DrD+ bonuses | [`Bonus`] |
//! | a large game that should be solved sooner | [`tuning`] |
//! | physical dice, a replay, or a generator of your own | [`Table`] |
//!
//! # Features
//! All are off by default, and none changes a result.
//! - `fractions`: exact fractions for [`notation`].
//! - `parallel`: [`Simulation`] runs on rayon's threads.
//! - `serde`: records, plays, outcomes, distributions, tallies and errors serialise. `schema` adds their JSON Schema.

mod cache;
mod chance;
mod decision;
mod distribution;
mod error;
mod game;
mod halt;
mod invalid;
mod known;
mod playable;
mod roll;
mod rounds;
#[cfg(feature = "serde")]
mod stored;
mod subgame;
mod witness;

pub mod itemised;
pub mod limits;
pub mod testing;
pub mod tuning;

// The folders, from the bottom up. Each uses only those before it, and a test holds them to that.
#[doc(hidden)]
pub mod declare;

mod bonus;

pub mod table;

pub mod rolls;

pub mod cast;

mod exact;

pub mod tactic;

pub mod sample;

pub mod play;

pub mod advice;

pub mod notation;

pub mod ability;
pub mod day;

pub use advice::{Advice, Adviser, Policy};
pub use bonus::{Bonus, BonusSum};
pub use cast::{Group, Lineup, NameError, Roster, Who};
pub use chance::Chance;
pub use decision::Decision;
pub use distribution::Distribution;
pub use error::{GameError, Illegal};
pub use exact::Enumerator;
pub use game::{Flow, Game, Rule};
pub use invalid::{Invalid, OutOfRange, Within, in_range};
pub use itemised::Itemised;
pub use play::{Answer, Need, Play, Seating};
pub use playable::Playable;
pub use rand_core;
pub use roll::Roll;
pub use rolls::{Die, Extended, OpenEnded, Pool};
pub use rounds::Rounds;
pub use sample::{Sampler, Simulation, Tally};
pub use table::Table;

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "";
