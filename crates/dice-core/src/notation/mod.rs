//! Dice notation: parsed once, and then rolled with a record, simulated or solved exactly.
//!
//! ```
//! use dice_core::{Table, notation::Expr};
//!
//! let stat: Expr = "4d6kh3".parse()?;
//! assert_eq!(stat, Expr::dice(4, 6).keep_highest(3).into());
//!
//! let rolled = stat.roll(&mut Table::scripted([5, 1, 6, 3]))?;
//! assert_eq!(rolled.total, 14);
//! assert!(rolled.dice()[1].marks.discarded);
//!
//! assert!((stat.odds()?.mean() - 12.2446).abs() < 1e-4);
//! # Ok::<(), dice_core::notation::Error>(())
//! ```
//!
//! The dialect is that of Foundry VTT's dice modifiers, with the Czech `2k6+` and `4kz`.

mod arithmetic;
mod aside;
mod breakdown;
mod build;
mod check;
mod data;
mod display;
mod error;
mod exact;
mod expr;
mod faces;
mod formula;
mod handful;
mod limits;
mod look;
mod parse;
mod quantity;
mod question;
mod roll;
mod roller;
mod rounded_early;
mod simulate;
mod steps;
mod tray;
mod warnings;

pub use arithmetic::Rounding;
pub use breakdown::{Part, Shape};

pub use data::Data;
pub use error::{Error, Problem};
#[cfg(feature = "fractions")]
pub use exact::Fractions;
pub use expr::{Dice, Expr, Target};
pub use formula::Formula;
pub use limits::Limits;
pub(crate) use quantity::Quantity;
pub use question::{Question, holds};
pub use roll::{Rolled, RolledDie, Term};
pub use warnings::{Warning, WarningKind};
