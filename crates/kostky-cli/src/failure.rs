use std::{
    io::{self, Write},
    process::ExitCode,
};

use kostky::printable;

use crate::{args::Args, show::say};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Scenario(#[from] kostky::Error),
    #[error("{path}: {error}")]
    File { path: String, error: io::Error },
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Failure {
    /// 2 for bad input, as clap also has it.
    pub(crate) fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Output(_)) { 1 } else { 2 })
    }

    pub(crate) fn report(&self, args: &Args, to: &mut impl Write) -> io::Result<()> {
        let message = match self {
            Self::Scenario(error) => error.clone().in_language(args.lang).to_string(),
            other => other.to_string(),
        };
        writeln!(to, "{}: {}", say(args.lang, "error", "chyba"), printable(&message))
    }
}
