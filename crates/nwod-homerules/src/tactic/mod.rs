//! From a view of the fight to an action.

mod plain;
mod tactics;

pub use plain::FirstEnemy;
pub(crate) use plain::by_the_sheet;
pub use tactics::Tactics;
