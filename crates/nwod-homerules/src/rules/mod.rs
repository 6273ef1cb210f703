//! The sections of the article and of the core book, as functions of sheets and dice.

mod bleeding;
mod blow;
mod body;
mod bullet;
mod defense;
mod event;
mod forecast;
pub(crate) mod initiative;
mod moving;
mod options;
mod shock;
mod shot;
mod spray;
mod wounds;

pub(crate) use bleeding::MINUTE;
pub(crate) use blow::Blow;
pub use blow::Swing;
pub(crate) use body::{Hit, Sheets};
pub(crate) use bullet::Bullet;
pub(crate) use defense::{extra_defense, give_up_defense};
pub use event::{Event, Purpose, Source};
pub(crate) use moving::{ARMS_LENGTH_M, Legs, Pace, REACH_M};
pub use moving::{Metres, Position, Way};
pub use options::{BurstRounding, DefenseRule, Options, RuleSet, ShockRoll, Variant};
pub use shot::Trigger;
pub(crate) use shot::{Aimed, MAX_AIM, Stage, Volley};
pub(crate) use spray::{FieldOfFire, SECTOR_DEG, Split, Spray, USUAL_BURST};
