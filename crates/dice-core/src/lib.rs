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
//! | decisions, to be played at a table | [`Chance::choose`] and [`Play`] |
//! | decisions, of which you want the best | [`Adviser`] |
//! | dice that are not here yet | [`Roll`], checked by [`testing::check_roll`] |
//! | a game within a game | [`Chance::subgame`] |
//! | a text such as `4d6kh3` | [`notation`] |
//! | DrD+ bonuses | [`Bonus`] |
//! | physical dice, a replay, or a generator of your own | [`Table`] |
//!
//! # Features
//! All are off by default, and none changes a result.
//! - `fractions`: exact fractions for [`notation`].
//! - `parallel`: [`Simulation`] runs on rayon's threads.
//! - `serde`: records, plays, outcomes, distributions, tallies and errors serialise. `schema` adds their JSON Schema.

mod advice;
mod bonus;
mod cache;
mod cast;
mod chance;
mod decision;
mod distribution;
mod error;
mod exact;
mod game;
mod halt;
mod invalid;
mod itemised;
mod play;
mod roll;
mod rolls;
mod rounds;
mod sample;
#[cfg(feature = "serde")]
mod stored;
mod subgame;
mod table;
mod witness;

#[doc(hidden)]
pub mod declare;
pub mod notation;
pub mod testing;

pub use advice::{Advice, Advised, Adviser, Contest, Departure, Method, Policy, Rated, Upcoming};
pub use bonus::{Bonus, BonusSum};
pub use cast::{
    Cast, Group, Identity, Lineup, Member, NameError, Roster, Sides, Somebody, Stands, Targeting,
    Who, same_name,
};
pub use chance::Chance;
pub use decision::{Decision, NotAnOption};
pub use distribution::Distribution;
pub use error::{Foul, GameError};
pub use exact::Enumerator;
pub use game::{Flow, Game, MAX_STEPS, Rule};
pub use halt::MAX_DICE_IN_A_STEP;
pub use invalid::{Invalid, OutOfRange, Within, in_range};
pub use itemised::{Item, Itemised};
pub use play::{
    Answer, AsItIs, Bookmark, FromHere, History, Need, Onward, PLAY_FORMAT, Play, PlayError,
    Playable, Seating, Standpoint,
};
pub use rand_core;
pub use roll::{Roll, Summary, TAIL};
pub use rolls::{Die, Extended, ExtendedOutcome, OpenEnded, Pool, Successes};
pub use rounds::Rounds;
pub use sample::{Counter, Sampler, Simulation, Tally};
pub use table::{
    Entry, Face, FaceError, Generator, Hand, MAX_RECORD, Marks, Needs, Played, Record, Recorder,
    RollError, Table, Throw,
};

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "";
