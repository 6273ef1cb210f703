//! What INPUT stands for.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use kostky::{Document, MAX_PLAY_BYTES, Syntax};

use crate::{args::Input, failure::Failure};

pub(crate) fn read(input: &Input) -> Result<Document, Failure> {
    let name = input.input.as_str();
    let extension = Path::new(name).extension().map(|ext| ext.to_ascii_lowercase());
    let syntax = match extension.as_ref().and_then(|ext| ext.to_str()) {
        Some("toml") => Some(Syntax::Toml),
        Some("json") => Some(Syntax::Json),
        _ => None,
    };
    let is_file = Path::new(name).metadata().is_ok_and(|found| !found.is_dir());
    let bytes = match name {
        "-" => Some(read_limited(io::stdin())),
        _ if is_file
            || syntax.is_some() && !name.contains('#')
            || name.split(['[', '#', '@']).next().is_some_and(is_path) =>
        {
            Some(File::open(name).and_then(read_limited))
        }
        _ => None,
    };
    let mut document = match bytes {
        Some(Ok(bytes)) => Document::from_bytes(&bytes, syntax)?,
        Some(Err(error)) => return Err(Failure::File { path: name.into(), error }),
        None => Document::of_notation(name),
    };
    for setting in &input.set {
        document.apply(setting)?;
    }
    Ok(document)
}

/// Before its keys, labels and comment, no notation has a backslash or a dot before a letter, so such a text is a file that is missing.
fn is_path(text: &str) -> bool {
    text.contains('\\')
        || text.split('.').skip(1).any(|after| after.starts_with(char::is_alphabetic))
}

/// Reads one byte past the larger limit, which is enough to be refused.
fn read_limited(from: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(MAX_PLAY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
