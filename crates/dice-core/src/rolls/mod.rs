//! The rolls that come with the crate.

mod die;
mod extended;
mod pool;
mod series;

pub use die::Die;
pub use extended::{Extended, ExtendedOutcome};
pub use pool::{Pool, Successes};
