//! What any game's tactics share: whom to pick, and what an attack should come to.

mod forecast;
mod targeting;

pub use forecast::Forecasts;
pub use targeting::Targeting;
