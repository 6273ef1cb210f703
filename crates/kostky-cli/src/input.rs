//! What INPUT stands for.

use std::{io, path::Path};

use kostky::{Document, Registry};

use crate::{args::Input, failure::Failure};

pub(crate) fn read(input: &Input, registry: &Registry) -> Result<Document, Failure> {
    let mut document = match input.input.as_str() {
        "-" => {
            let unread = |error| Failure::File { path: "-".into(), error };
            Document::from_bytes(&Document::read_bytes(io::stdin()).map_err(unread)?, None)?
        }
        name if is_file(name) => registry.read(name)?,
        line => Document::of_line(line),
    };
    input.set.iter().try_for_each(|setting| registry.apply(&mut document, setting))?;
    input.ask.iter().try_for_each(|question| document.ask(question))?;
    input.given.iter().try_for_each(|condition| document.set("given", condition.as_str()))?;
    Ok(document)
}

/// Whether it is a file, or is meant as one.
pub(crate) fn is_file(name: &str) -> bool {
    let extension = Path::new(name).extension().map(|it| it.to_ascii_lowercase());
    let is_scenario =
        extension.is_some_and(|it| it == "toml" || it == "json") && !name.contains('#');
    is_scenario
        || Path::new(name).metadata().is_ok_and(|found| !found.is_dir())
        || name.split(['[', '#', '@']).next().is_some_and(is_path)
}

/// Before its keys, labels and comment, no notation has a backslash or a dot before a letter, so such a text is a file that is missing.
fn is_path(text: &str) -> bool {
    text.contains('\\')
        || text.split('.').skip(1).any(|after| after.starts_with(char::is_alphabetic))
}
