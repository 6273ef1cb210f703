//! The chance source for Monte Carlo.

mod alias;
mod chain;
mod sampler;
mod simulation;
mod tally;
mod trial;

mod walker;
mod worker;

pub use sampler::Sampler;
pub use simulation::Simulation;
pub use tally::{Counter, Tally};
pub use trial::play_trial;

/// An alias table shares out what its weights leave unresolved, so that must be no more than this.
const NEGLIGIBLE: f64 = 1e-9;
