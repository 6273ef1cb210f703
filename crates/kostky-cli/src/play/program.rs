//! `play --json`: one line at the start, and one for each line read.

use std::io::{self, BufRead, Read};

use kostky::{Document, Play, Registry, Request, Syntax, input::MAX_FILE_BYTES};
use serde_json::json;

use super::{next::read_in, save_file::SaveFile};
use crate::{failure::Failure, show::Page};

pub(super) fn serve(
    play: &mut Play,
    registry: &Registry,
    mut file: Option<SaveFile>,
    mut page: Page<'_>,
) -> Result<(), Failure> {
    page.json(play.reply())?;
    page.flush()?;
    while let Some(line) = next_line(&mut io::stdin().lock())? {
        let request = Document::from_bytes(&line, Some(Syntax::Json));
        match request
            .and_then(|it| play.send(&read_in(Request::from_value(it.value())?, registry)?))
        {
            Ok(reply) => {
                // What a program has been told is saved.
                file.as_mut().map(|file| file.keep(play)).transpose()?;
                page.json(&reply)?;
            }
            Err(error) => page.json(&json!({ "error": error.in_language(play.words().lang()) }))?,
        }
        page.flush()?;
    }
    file.map_or(Ok(()), |mut file| file.finish(play))
}

/// Of a line that is too long, only enough is kept to be refused.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_FILE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then_some(line))
}
