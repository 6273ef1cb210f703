//! How the rules crates declare their inputs. Not part of the public API.
//!
//! An input is declared once, and its constructor, setters, defaults, ranges, serde form and JSON Schema
//! all follow. Serde's own `flatten` and `untagged` would not do: they buffer their input, and so
//! lose both the place of an error and the check for unknown fields.
//!
//! The macros read the calling crate's `serde` and `schema` features, and its `SCHEMA_PREFIX`.

mod choice;
#[cfg(feature = "serde")]
mod fields;

mod ranges;
#[cfg(feature = "schema")]
mod schema;
mod setup;
#[cfg(feature = "serde")]
mod written;

#[cfg(feature = "serde")]
pub use fields::{Fields, read_fields};

pub use ranges::Numbers;
#[cfg(feature = "schema")]
pub use schema::{TableSchema, any_of, describe, whole_number};
#[cfg(feature = "serde")]
pub use written::{NUMBER_OR_MORE, PRESET_OR_MORE, Written};

/// Fails with `problem` at `path` unless all is `well`.
#[inline]
pub fn require<P>(well: bool, path: &str, problem: P) -> Result<(), crate::Invalid<P>> {
    if well { Ok(()) } else { Err(crate::Invalid::new(path, problem)) }
}
