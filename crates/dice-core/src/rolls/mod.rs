//! The rolls that come with the crate.

mod die;
mod extended;
mod open_ended;
mod pool;
mod series;

pub use die::Die;
pub use extended::{Extended, ExtendedOutcome};
pub use open_ended::OpenEnded;
pub use pool::{Pool, Successes};
