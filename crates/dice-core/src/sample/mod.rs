//! The chance source for Monte Carlo.

mod alias;
mod chain;
mod sampler;
mod simulation;
mod tally;
mod walker;
mod worker;

pub use sampler::Sampler;
pub use simulation::Simulation;
pub use tally::{Counter, Tally};
