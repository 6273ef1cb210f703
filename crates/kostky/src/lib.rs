//! Scenarios in, reports out: what the `kostky` command and the npm package share.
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
//! | You want | Start at |
//! |---|---|
//! | scenarios, stories and sweeps for a game of your own | [`Registry`] |
//! | a rules crate's events and errors in English or Czech | [`Words`] |
//! | a fight played decision by decision | [`Play`] |
//! | the best play in one | [`Scenario::advise`] |
//! | the trials one by one | [`Scenario::rows`] |
//! | which numbers matter | [`Registry::probe`] |
//! | one scenario over a grid of values | [`Sweep`] |
//!
//! # Features
//! `toml` (on by default) reads TOML, `parallel` uses threads, `fractions` gives exact fractions
//! for notation, and `schema` gives the JSON Schema. `csv` and `plot` write a [`Sweep`]'s [`Grid`]
//! as CSV and as SVG, and `csv` also reads fighters from a spreadsheet.

// From the bottom up. Each module uses only those before it, and a test holds them to that.
mod names;

mod data;

mod wording;

mod error;

pub mod input;

pub mod options;

pub mod report;

mod histogram;

mod questions;

mod story;

pub mod engine;

mod asking;

mod plan;

mod scenario;

pub mod play;

pub mod registry;

pub mod sweep;

#[cfg(feature = "plot")]
mod plot;

pub mod games;

mod builtin;

#[cfg(feature = "schema")]
pub use builtin::schema;
pub use builtin::{EXAMPLES, kinds, presets};
pub use dice_core;
pub use engine::Engine;
pub use error::{Error, Refusal};
pub use input::{Document, Syntax};
pub use options::Options;
pub use plan::{NoDice, Plan};
pub use play::{Host, Play, Request, Standing};
#[cfg(feature = "plot")]
pub use plot::{Plot, PlotStyle};
pub use registry::{Example, Kind, Registry, Rulebook};
pub use report::{Odds, Rolled};
pub use scenario::{Row, Rows, Scenario};
pub use sweep::{Axis, Grid, Sweep};
pub use wording::{Lang, Wording, Words, printable};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
