//! What INPUT stands for.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use kostky::{Document, MAX_FILE_BYTES, Syntax};

use crate::{args::Input, failure::Failure};

pub(crate) fn read(input: &Input) -> Result<Document, Failure> {
    let name = input.input.as_str();
    let extension = Path::new(name).extension().map(|ext| ext.to_ascii_lowercase());
    let syntax = match extension.as_ref().and_then(|ext| ext.to_str()) {
        Some("toml") => Some(Syntax::Toml),
        Some("json") => Some(Syntax::Json),
        _ => None,
    };
    let bytes = match name {
        "-" => read_limited(io::stdin()),
        _ => File::open(name).and_then(read_limited),
    };
    let bytes = bytes.map_err(|error| Failure::File { path: name.into(), error })?;
    let mut document = Document::from_bytes(&bytes, syntax)?;
    for setting in &input.set {
        document.apply(setting)?;
    }
    Ok(document)
}

/// Reads one byte past the limit, which is enough to be refused.
fn read_limited(from: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
