//! What a fighter is: his attributes, arms, armour and spells.

mod armor;
mod attribute;
mod distance;
mod fighter;
pub(crate) mod ranges;
mod set;
mod spell;
mod things;
mod weapon;

pub use armor::{Armor, DamageType, Worn};
pub use attribute::Attribute;
pub(crate) use distance::Distance;
pub use distance::{Range, Speed};
pub use fighter::Sheet;
pub(crate) use set::{Set, sets_of};
pub(crate) use spell::{Bolt, Known};
pub(crate) use things::{Hands, ItemId, Spare, Spares, Thing, Things, Venom};
pub use weapon::{Grip, Preset, Traits, Use, Weight};
