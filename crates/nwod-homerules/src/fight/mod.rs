//! The course of a turn, the state that changes in it, and what is legal now.

pub(crate) mod acting;
mod action;
pub(crate) mod afterwards;
pub(crate) mod course_of_a_turn;
mod error;
pub(crate) mod forget;
pub(crate) mod legal;
pub(crate) mod moments;
mod options;
mod scene;
mod situation;
mod state;

pub(crate) use acting::Decider;
pub use action::{Action, Deed};
pub(crate) use action::{Conduct, Order};
pub(crate) use error::require;
pub use error::{Error, Problem};
pub(crate) use options::plain_actions;
pub(crate) use scene::Scene;
pub use situation::Situation;
pub use state::FightState;
pub(crate) use state::{Phase, Places, Spot, Sweep};
