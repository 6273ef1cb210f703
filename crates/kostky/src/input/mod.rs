//! From bytes to a checked scenario.

mod document;
mod json;
mod names;
mod numbers;
mod path;
mod read_error;
mod reader;
mod text;
#[cfg(feature = "toml")]
mod toml;

pub use document::{Document, FORMAT, Syntax};
pub(crate) use names::{fold, suggest};
pub(crate) use reader::Reader;
pub use text::MAX_FILE_BYTES;
