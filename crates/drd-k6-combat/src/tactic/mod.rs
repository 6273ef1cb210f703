//! From a view of the fight to an intent, and from an offer to what he buys.

mod attack;
mod footwork;
pub(crate) mod orders;
mod plain;
mod rating;
mod sensible;
mod tactics;
pub(crate) mod targets;
mod ways;

pub use plain::BySheet;
pub(crate) use plain::by_the_sheet;
pub(crate) use rating::FoesBySide;
pub use sensible::Sensible;
pub use tactics::Tactics;
