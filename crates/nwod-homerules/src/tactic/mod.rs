//! From a view of the fight to an action.

mod habits;
pub(crate) mod orders;
mod plain;
mod rating;
mod sensible;
mod tactics;

pub use plain::BySheet;
pub(crate) use plain::by_the_sheet;
pub use sensible::Sensible;
pub use tactics::Tactics;
