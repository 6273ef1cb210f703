//! From bytes to a document, and from a document to a kind's typed fields. It knows no game.

mod document;
mod entries;
mod envelope;
mod json;
mod numbers;
mod path;
mod read_error;
mod reader;
mod text;
#[cfg(feature = "toml")]
mod toml;

pub use document::{Document, Syntax};
pub use envelope::FORMAT;
pub(crate) use envelope::{Changes, Envelope};
pub(crate) use reader::Reader;
pub(crate) use text::check_size;
pub use text::{MAX_FILE_BYTES, MAX_PLAY_BYTES};
