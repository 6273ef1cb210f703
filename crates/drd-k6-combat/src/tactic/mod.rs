//! From a view of the fight to an intent, and from an offer to what he buys.

mod plain;

mod tactics;

pub use plain::FirstEnemies;
pub(crate) use plain::by_the_sheet;

pub use tactics::Tactics;
