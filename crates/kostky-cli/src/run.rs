use std::{io::Write, process::ExitCode};

use kostky::PrintedTable;

use crate::{
    args::{Args, Command},
    failure::Failure,
    input,
    show::Page,
};

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let mut page = Page::new(out, args.lang, args.json);
    let open = |input| Ok::<_, Failure>(input::read(input)?.check()?);
    match &args.command {
        Command::Calc { input } => {
            page.show(&open(input)?.calc(&args.options(input)), Page::sheet)?
        }
        Command::Roll { input, .. } => {
            page.show(&open(input)?.roll(&args.options(input))?, Page::rolled)?
        }
        Command::Odds { input, .. } => {
            page.show(&open(input)?.odds(&args.options(input))?, Page::odds)?
        }
        Command::Simulate { input, .. } => {
            page.show(&open(input)?.simulate(&args.options(input))?, Page::odds)?
        }
        Command::Schema => writeln!(out, "{:#}", kostky::schema())?,
        Command::Table { name, from, to } => {
            let bonuses = from.zip(*to).map(|(from, to)| from..=to);
            page.show(&PrintedTable::new(name, bonuses, args.lang)?, Page::printed_table)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
