//! From bytes to a document, and from a document to a kind's typed fields. It knows no game.

mod document;
mod entries;
mod envelope;
mod include;
mod json;
mod numbers;
mod path;
mod read_error;
mod reader;
mod saved;
#[cfg(feature = "csv")]
mod spreadsheet;
mod text;
#[cfg(feature = "toml")]
mod toml;

pub use document::{Document, Syntax};
pub use envelope::FORMAT;
pub(crate) use envelope::{Asked, Envelope, Version};
pub(crate) use reader::Reader;

pub(crate) use document::split_setting;
pub(crate) use saved::PLAY;
pub use text::MAX_FILE_BYTES;
