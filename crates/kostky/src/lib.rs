//! Scenarios in, reports out: the front door that the `kostky` command and the npm package share.
//!
//! ```
//! use kostky::{Options, Scenario};
//!
//! let pool = Scenario::from_json(r#"{ "kind": "nwod.pool", "dice": 6, "rote": true }"#)?;
//!
//! let odds = pool.odds(&Options::new())?;
//! assert!((odds.measures["successes"].mean - 3.4).abs() < 1e-9);
//!
//! let rolled = pool.roll(&Options::new().seed(42))?;
//! for line in &rolled.story {
//!     println!("{}", line.text);
//! }
//! # Ok::<(), kostky::Error>(())
//! ```
//!
//! A [`Document`] is a scenario as it was written, and can still be changed. A [`Scenario`] has
//! been checked. Every report serialises to the JSON that `kostky --json` prints.
//!
//! # Features
//! `toml` (on by default) reads TOML, `parallel` uses threads, `fractions` gives exact fractions
//! for notation, and `schema` gives the JSON Schema. `csv` and `plot` write a [`Sweep`]'s [`Grid`]
//! as CSV and as SVG.

mod data;
mod engine;
mod error;
mod examples;
mod histogram;
mod input;
mod kinds;
mod options;
mod plan;
#[cfg(feature = "plot")]
mod plot;
mod presets;
mod report;
mod scenario;
#[cfg(feature = "schema")]
mod schema;
mod short;
mod story;
mod sweep;
mod tables;
mod wording;

pub use data::Data;
#[doc(hidden)]
pub use data::Sink;
pub use error::Error;
pub use examples::{EXAMPLES, Example};
pub use input::{Document, FORMAT, MAX_FILE_BYTES, Syntax};
pub use kinds::kinds;
pub use options::Options;
#[cfg(feature = "plot")]
pub use plot::{Plot, PlotStyle};
pub use presets::{Preset, presets};
pub use report::{
    Compared, Die, Event, Fractions, Line, Measure, Modifier, Named, Needs, Odds, Roll, Rolled,
    Sheet,
};
pub use scenario::{Scenario, Watch};
#[cfg(feature = "schema")]
pub use schema::schema;
pub use sweep::{Axis, Column, Grid, Point, Sweep};
pub use tables::PrintedTable;
pub use wording::{Lang, printable};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
