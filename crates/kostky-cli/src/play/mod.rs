//! `play`, for a person or for a program.

mod editor;
mod next;
mod person;
mod program;
mod save_file;

use std::{io::Write, path::Path};

use kostky::{Play, Registry};

use self::save_file::SaveFile;
use crate::{
    args::{Args, Input},
    failure::Failure,
    input,
    language::say,
    party::PartyFile,
    show::Page,
};

pub(crate) fn run(
    args: &Args,
    registry: &Registry,
    input: &Input,
    [save, party]: [Option<&Path>; 2],
    out: &mut dyn Write,
) -> Result<(), Failure> {
    if input.input == "-" {
        return Err(Failure::Usage(say!(args.lang, "play-reads-its")));
    }
    let before = save_file::stamp(Path::new(&input.input));
    let document = input::read(input, registry)?;
    let mut play = registry.play(&document, &args.options(input))?;
    let party =
        party.map(|it| PartyFile::check(it, play.party().is_some(), args.lang)).transpose()?;
    let resumed = Play::is_saved(document.value()).then(|| Path::new(&input.input));
    let file = save.or(resumed).map(|path| SaveFile::take(path, resumed.zip(before), args.lang));
    let mut file = file.transpose()?;
    match &mut file {
        // Merely opening a saved play leaves its file as it is.
        Some(file) if save.is_none() && input.set.is_empty() => file.holds(&play),
        Some(file) => file.keep(&play)?,
        None => {}
    }
    let page = Page::new(out, args.lang, args.json);
    match args.json {
        true => program::serve(&mut play, registry, file, page),
        false => {
            person::Table::new(&mut play, registry, file, page.in_colour()).run(resumed.is_some())
        }
    }?;
    party.zip(play.party()).map_or(Ok(()), |(file, party)| file.write(&party))
}
