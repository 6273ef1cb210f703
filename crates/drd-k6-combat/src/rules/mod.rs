//! The chapter's sections, as functions of sheets and dice. They know no fight.

mod advantages;
mod arms;
mod attributes;
mod counting;
pub(crate) mod damage;
mod duration;
mod event;
mod poison;
pub(crate) mod success_and_defence;
mod successes;
mod tasks;
mod variant;

pub use advantages::{Activity, BodyPart, Kind, Lasts, Restriction};
pub(crate) use arms::{Arms, ArmsTable, Hold};
pub use attributes::Reason;
pub(crate) use attributes::{Attempt, Knack};
pub(crate) use counting::{Edge, Gait, Stance};
pub(crate) use duration::{Condition, Conditions};
pub(crate) use event::total;
pub use event::{Event, Purpose, Source};
pub(crate) use poison::Dose;
pub use successes::{Effect, Effects};
pub use tasks::{Pace, Task};
pub use variant::Variant;
