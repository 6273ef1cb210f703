use std::{
    io::{self, Write},
    ops::Range,
    process::ExitCode,
};

use kostky::{Lang, Words, printable};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::{args::Args, language::say};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Scenario(#[from] kostky::Error),
    #[error("{path}: {error}")]
    File { path: String, error: io::Error },
    /// Bad arguments that clap cannot see, already in the user's language.
    #[error("{0}")]
    Usage(String),
    #[error("{path}: {error}")]
    Unwritten { path: String, error: io::Error },
    #[error("Ctrl-C: {0}")]
    Signal(#[from] ctrlc::Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Failure {
    /// 2 for bad input, as clap also has it.
    pub(crate) fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Scenario(_) | Self::File { .. } | Self::Usage(_) => 2,
            Self::Unwritten { .. } | Self::Signal(_) | Self::Output(_) => 1,
        })
    }

    pub(crate) fn message(&self, lang: Lang) -> String {
        match self {
            Self::Scenario(error) => error.clone().in_language(lang).to_string(),
            Self::File { path, error } | Self::Unwritten { path, error } => {
                let fault = error.kind().to_string();
                let params = json!({ "file": path, "cause": error.to_string(), "fault": fault });
                Words::common(lang).say("error", "unreadable", &params)
            }
            other => other.to_string(),
        }
    }

    pub(crate) fn report(&self, args: &Args, to: &mut impl Write) -> io::Result<()> {
        let message = self.message(args.lang);
        writeln!(to, "{}: {}", say!(args.lang, "error"), printable(&message))?;
        match self {
            Self::Scenario(error) => error
                .expression()
                .zip(error.span())
                .map_or(Ok(()), |(text, span)| caret(text, span, to)),
            _ => Ok(()),
        }
    }
}

/// Draws the stretch of an expression around `span`, with carets under it.
fn caret(text: &str, span: Range<usize>, to: &mut impl Write) -> io::Result<()> {
    const AROUND: usize = 30;
    let part =
        |from: usize, end: usize| printable(&text.chars().take(end).skip(from).collect::<String>());
    let end = span.end.min(span.start + AROUND);
    let (before, inside) =
        (part(span.start.saturating_sub(AROUND), span.start), part(span.start, end));
    writeln!(to, "  {before}{inside}{}", part(end, end + AROUND))?;
    writeln!(to, "  {}{}", " ".repeat(before.width()), "^".repeat(inside.width().max(1)))
}
