//! The bonus arithmetic of DrD+, with the house rules of the articles "Sonické zbraně v DrD+?" and
//! "Rychlost lodí v DrD+". An unofficial fan work.
//!
//! ```
//! use drdplus_bonus::{BoatSetup, Pace, Rowers, Speed, Time};
//!
//! let kayak = BoatSetup::new()
//!     .rowers([Rowers::new(6)])
//!     .weight_kg(100.0)
//!     .length_m(3.1)
//!     .pace(Pace::Sprint)
//!     .shape(15)
//!     .skill(3)
//!     .check()?;
//! assert_eq!(kayak.speed_kmh, 18.0);
//!
//! // Distance = speed + time, and the types keep it from being anything else.
//! let way = Speed::kilometres_per_hour(18.0)?.kept_for(Time::hours(2.0)?)?;
//! assert_eq!(way.in_kilometres(), 36.0);
//! # Ok::<(), drdplus_bonus::Error>(())
//! ```
//!
//! [`Bonus`](dice_core::Bonus), ⊞ and [2k6+](dice_core::OpenEnded) are in `dice-core`. Here are the
//! typed quantities such as [`Distance`], the [`Trap`], [`SoundSetup`] and [`BoatSetup`].
//!
//! # Features
//! All are off by default: `serde`, `schema` (JSON Schema) and `parallel` (simulate on threads).

mod boat;
mod convert;
mod crew;
mod deafness;
mod error;
mod event;
mod loudness;
mod medium;
mod quantity;
mod ranges;
mod sound;
mod table;
mod trap;
mod variant;

pub use boat::{Boat, BoatSetup, Journey};
pub use convert::{Conversion, ConversionSetup, Sum, SumSetup};
pub use crew::{Pace, Rowers, Rowing};
pub use deafness::{Affliction, Deafness};
pub use dice_core;
pub use error::{Error, Problem};
pub use event::{Event, Purpose, Source};
pub use loudness::{Landmark, Loudness, RuleSet, Thunder};
pub use medium::{Losses, Medium, Pitch, Terrain};
pub use quantity::{Amount, Distance, Fatigue, Speed, Time, Weight, Wounds};
pub use sound::{Heard, Listener, Sound, SoundSetup};
pub use table::{Cell, Column, Quantity, Unit};
pub use trap::{Trap, TrapRoll, TrapSetup};
pub use variant::Variant;

#[cfg(feature = "schema")]
const SCHEMA_PREFIX: &str = "DrdPlus";
