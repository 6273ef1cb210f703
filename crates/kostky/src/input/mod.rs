//! From bytes to a checked scenario.

mod document;
mod envelope;
mod json;
mod names;
mod numbers;
mod path;
mod read_error;
mod reader;
mod text;
#[cfg(feature = "toml")]
mod toml;

pub use document::{Document, Syntax};
pub use envelope::FORMAT;
pub(crate) use envelope::open;
pub(crate) use json::written;
pub(crate) use names::{fold, suggest};
pub(crate) use numbers::read_decimal;
pub(crate) use reader::Reader;
pub use text::MAX_FILE_BYTES;
