//! Every word that a user reads, in English and Czech.

mod catalog;
mod lang;
mod template;
mod words;

pub use catalog::Wording;
pub use lang::{Lang, printable};
pub use words::Words;
pub(crate) use words::capitalised;
