//! What a fighter is: his attributes, arms, armour and spells.

mod armor;

mod distance;
mod fighter;
pub(crate) mod ranges;

mod things;
mod weapon;

pub use armor::{Armor, DamageType, Worn};

pub(crate) use distance::Distance;
pub use distance::{Range, Speed};
pub use fighter::{Attribute, Sheet};

pub(crate) use fighter::{Bolt, Known};
pub(crate) use things::{Hands, ItemId, Spare, Spares, Thing, Things, Venom};
pub use weapon::{Grip, Preset, Traits, Use, Weight};
