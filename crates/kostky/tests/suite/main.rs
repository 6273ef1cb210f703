//! One program for all these tests, since each further one would compile the games again.

mod answers;
mod compatibility;
mod conformance;
mod extremes;
mod for_plugins;
mod includes;
mod limits;
mod play;
mod reading;
mod refusals;
mod registry;
mod rulings;
mod shape;
mod sweep;
mod wording;
mod workbench;
