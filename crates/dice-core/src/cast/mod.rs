//! Who is there: names, sides, counts, who stands, and whom a plain tactic picks.

mod lineup;
mod members;
mod roster;
mod sides;
mod targeting;
mod who;

pub use lineup::{Lineup, Stands};
pub use members::{Cast, Identity, Member, Somebody};
pub use roster::{NameError, Roster, same_name};
pub use sides::Sides;
pub use targeting::Targeting;
pub use who::{Group, Who};
