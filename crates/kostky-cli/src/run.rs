use std::{io::Write, process::ExitCode};

use crate::{
    args::{Args, Command},
    failure::Failure,
    input,
    show::Page,
};

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<ExitCode, Failure> {
    let (Command::Calc { input }
    | Command::Roll { input, .. }
    | Command::Odds { input, .. }
    | Command::Simulate { input, .. }) = &args.command;
    let (scenario, options) = (input::read(input)?.check()?, args.options(input));
    let mut page = Page::new(out, args.lang, args.json);
    match args.command {
        Command::Calc { .. } => page.show(&scenario.calc(&options), Page::sheet)?,
        Command::Roll { .. } => page.show(&scenario.roll(&options)?, Page::rolled)?,
        Command::Odds { .. } => page.show(&scenario.odds(&options)?, Page::odds)?,
        Command::Simulate { .. } => page.show(&scenario.simulate(&options)?, Page::odds)?,
    }
    Ok(ExitCode::SUCCESS)
}
