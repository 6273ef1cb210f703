//! What a fighter is: his attributes, his arms and armour, and how he is now.

mod arms;
mod character;
mod health;
pub(crate) mod ranges;
mod status;

pub use arms::{Again, Gun, RangeBand};
pub(crate) use arms::{Arm, FIST, MeleeWeapon};
pub(crate) use character::Habits;
pub use character::{ArmorRatings, Nature, Sheet};
pub use health::{Damage, DamageType, Track};
pub(crate) use status::Attacked;
pub use status::Status;
