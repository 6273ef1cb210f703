//! The `kostky` command.

mod analyse;
mod args;
mod failure;
mod input;
mod plot_file;
mod progress;
mod run;
mod show;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;

use crate::{args::Args, failure::Failure};

fn main() -> ExitCode {
    let args = Args::parse();
    let mut out = io::BufWriter::new(io::stdout().lock());
    match run::run(&args, &mut out).and_then(|code| Ok(out.flush().map(|()| code)?)) {
        Ok(code) => code,
        // Whoever was reading has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // Nothing is left to tell if standard error is closed too.
            let _ = failure.report(&args, &mut io::stderr());
            failure.exit_code()
        }
    }
}
