//! The `kostky` command, as a library: the same command, with your own games in it.
//!
//! ```no_run
//! use kostky_cli::kostky::Registry;
//!
//! fn main() -> std::process::ExitCode {
//!     // Add yours with `Registry::with`.
//!     kostky_cli::run("my-kostky", &Registry::builtin())
//! }
//! ```

mod analyse;
mod args;
mod faces;
mod failure;
mod input;
mod language;
mod party;
mod play;
mod progress;
mod show;
mod verbs;
mod whole_file;

use std::{
    io::{self, Write},
    process::ExitCode,
};

pub use kostky;

use crate::{args::Args, failure::Failure};

/// Does what this process's arguments ask for, with the games of `registry`.
///
/// `name` is the command's, for its help and its completions. After `--help` or bad arguments, the
/// process ends here.
pub fn run(name: &'static str, registry: &kostky::Registry) -> ExitCode {
    let args = Args::of_process(name);
    let mut out = io::BufWriter::new(io::stdout().lock());
    let done = verbs::run(name, &args, registry, &mut out);
    match done.and_then(|code| Ok(out.flush().map(|()| code)?)) {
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
