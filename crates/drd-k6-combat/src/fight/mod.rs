//! The course of a round, the state that changes in it, and what is legal now.

pub(crate) mod between_fights;
mod clash;
pub(crate) mod course_of_a_round;
mod decider;
mod declaring;
mod doing_tasks;
mod error;
mod exchange;
mod forecast;
mod hands;
mod intent;
pub(crate) mod legal;
mod matchups;
pub(crate) mod moments;
mod movement;
mod offer;
mod options;
mod order;
mod order_of_rolls;
mod plan;
mod prevention;
pub(crate) mod reach;
mod scene;
mod situation;
pub(crate) mod speed;
mod spending;
mod state;
mod status;

mod view;
mod wounds;

pub(crate) use clash::clash;
pub(crate) use decider::Decider;

pub(crate) use declaring::reveal_intents;
pub use error::{Error, Problem};
pub(crate) use error::{at, in_length, require};
pub(crate) use exchange::{Exchange, Exchanges};
pub(crate) use intent::Object;
pub use intent::{Intent, Means, Move, Movement};
pub(crate) use matchups::{Armed, Matchups, Opponent};
pub use offer::Offer;

pub(crate) use order::{Order, Party};
pub(crate) use order_of_rolls::next_clash;
pub(crate) use plan::Plan;
pub(crate) use scene::{Entrance, Scene};
pub use situation::Situation;
pub use state::State;
pub(crate) use state::{Clash, Phase};
pub(crate) use status::Aim;
pub use status::Status;
pub(crate) use view::{View, is_as_usual};
pub(crate) use wounds::befall;
