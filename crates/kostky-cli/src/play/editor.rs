//! The line that a person types, with its history and its completion.

use std::io::{self, IsTerminal};

use rustyline::{
    CompletionType, Config, Context, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::MemHistory, validate::Validator,
};

pub(super) struct Editor(rustyline::Editor<Vocabulary, MemHistory>);

pub(super) enum Typed {
    Line(String),
    /// Ctrl-C, or what is not text.
    Nothing,
    End,
}

impl Editor {
    pub(super) fn new() -> io::Result<Self> {
        let config =
            Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        rustyline::Editor::with_history(config, MemHistory::new())
            .map(Self)
            .map_err(io::Error::other)
    }

    /// Whether it shows the prompt and the answer by itself.
    pub(super) fn is_at_a_terminal(&self) -> bool {
        io::stdin().is_terminal()
    }

    pub(super) fn read(&mut self, prompt: &str, vocabulary: Vec<String>) -> io::Result<Typed> {
        self.0.set_helper(Some(Vocabulary(vocabulary)));
        match self.0.readline(if self.is_at_a_terminal() { prompt } else { "" }) {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted) => Ok(Typed::Nothing),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Typed::Nothing)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

struct Vocabulary(Vec<String>);

impl Completer for Vocabulary {
    type Candidate = String;

    /// A name may have spaces in it, so the longest ending of the line that begins anything counts.
    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let mut starts =
            [0].into_iter().chain(line[..at].match_indices(' ').map(|(space, _)| space + 1));
        let found = starts.find_map(|start| {
            let begun = line[start..at].to_lowercase();
            let fitting = self.0.iter().filter(|word| word.to_lowercase().starts_with(&begun));
            let fitting = Vec::from_iter(fitting.map(|word| kostky::printable(word) + " "));
            (!fitting.is_empty()).then_some((start, fitting))
        });
        Ok(found.unwrap_or((at, Vec::new())))
    }
}

impl Hinter for Vocabulary {
    type Hint = String;
}

impl Highlighter for Vocabulary {}
impl Validator for Vocabulary {}
impl Helper for Vocabulary {}
