//! Who is there: names, sides, counts, and who stands.

mod lineup;
mod members;
mod roster;
mod sides;

mod who;

pub use lineup::{Lineup, Stands};
pub use members::{Cast, Identity, Member, Somebody};
pub use roster::{NameError, Roster, same_name};
pub use sides::Sides;
pub(crate) use sides::look_alike;

pub use who::{Group, Who};
