//! Fights in a row, with one party that carries its wounds from each into the next.
//!
//! A game says what its fighters [carry over](CarryOver), and a [`Day`] of it is then a game too.

mod at_the_table;
mod carry_over;
mod course;
mod exact;
mod milestone;
mod muster;
mod problem;

pub use at_the_table::Notes;
pub use carry_over::{CarryOver, Encounter, Lasting, Rest};
pub use course::{Day, DayOutcome, DayState, Passage};
pub use exact::Forecast;
pub use milestone::{Mark, Milestone};
pub use muster::Muster;
pub use problem::{Error, Problem};
