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

mod input;

mod breakdown;
mod changes;
mod options;

mod report;

mod offered;

mod advice;

mod histogram;

mod questions;

mod engine;
mod story;

mod asking;

mod plan;
mod scenario;

mod play;

mod registry;

mod sweep;

#[cfg(feature = "plot")]
mod plot;

pub mod games;

mod builtin;

pub use advice::{Advice, Departure, Rated, Upcoming};
pub use breakdown::{Part, PartKind};
#[cfg(feature = "schema")]
pub use builtin::schema;
pub use builtin::{EXAMPLES, kinds, presets};
pub use changes::Change;
pub use data::Data;
pub use dice_core;
pub use engine::{Engine, Outline, Watch};
pub use error::{Error, Refusal};
pub use games::drdplus::PrintedTable;
pub use input::{Document, FORMAT, MAX_FILE_BYTES, Syntax};
pub use offered::Offered;
pub use options::{Against, Options, Thrower};
pub use plan::{NoDice, Plan, PlanFromHere};
pub use play::{Host, Phrase, Play, Prompt, Reply, Request, SavePoint, Standing, Stored};
#[cfg(feature = "plot")]
pub use plot::{Plot, PlotStyle};
pub use questions::Answers;
pub use registry::{Example, Kind, Preset, Registry, Rulebook};
pub use report::{
    Compared, Die, Event, Fractions, Line, Measure, Method, Modifier, Named, Needs, Odds, Roll,
    Rolled, Sheet, Warning,
};
pub use scenario::Scenario;
pub use story::Teller;
pub use sweep::{Axis, Column, Grid, Point, Solution, Sweep};
pub use wording::{Lang, Wording, Words, printable};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
