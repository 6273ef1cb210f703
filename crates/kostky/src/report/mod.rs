//! What the verbs return. Each serialises to what `--json` prints.

mod advice;
mod amendment;
mod breakdown;
pub(crate) mod changes;
mod day;
mod offered;
mod verbs;
mod verdict;

pub use advice::{Advice, Departure, Planned, Rated, Upcoming};
pub use breakdown::{Part, PartKind};
pub use changes::Change;
pub(crate) use day::Itinerary;
pub use day::{Day, Encounter};
pub use offered::Offered;
pub use verbs::{
    Compared, Die, Event, Fractions, Line, Measure, Method, Modifier, Named, Needs, Odds, Roll,
    Rolled, Sheet, Warning,
};
pub use verdict::{Difference, Finding};

pub(crate) use amendment::Amendment;
