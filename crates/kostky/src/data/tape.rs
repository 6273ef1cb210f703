use serde::Serialize;

use super::Node;

/// Anything serialisable, as a row of tokens. The WebAssembly module hands reports over this way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    pub(super) tokens: Vec<Token>,
    /// Every [`Word::Stored`], end to end.
    pub(super) text: String,
}

/// One piece of a [`Tape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "these are JSON's own")]
pub enum Token {
    Null,
    Bool(bool),
    Whole(i64),
    Float(f64),
    Text(Word),
    /// Names the value that follows.
    Key(Word),
    List,
    Table,
    /// Closes a list or a table.
    End,
}

/// A text on a [`Tape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// The name of a field or a choice, which need not be copied.
    Fixed(&'static str),
    /// Where it starts and ends in the tape's text.
    Stored(usize, usize),
}

/// Anything of ours, all of which has a JSON form.
pub(crate) trait Datum {
    fn write(&self, tape: &mut Tape);
}

impl<T: Serialize> Datum for T {
    fn write(&self, tape: &mut Tape) {
        // Only a path or a poisoned lock fails to serialise.
        let _ = self.serialize(tape);
    }
}

/// `params! { "who": name, "points": 3 }`
macro_rules! params {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::data::Tape::table(&[$($key),*], &[$(&$value),*])
    };
}
pub(crate) use params;

impl Tape {
    /// The tape of `value`.
    pub fn of(value: &impl Serialize) -> Self {
        let mut tape = Self::default();
        value.write(&mut tape);
        tape
    }

    /// Its tokens.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The text that its stored words point into.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn table(keys: &[&'static str], values: &[&dyn Datum]) -> Self {
        let mut tape = Self::default();
        tape.push(Token::Table);
        for (key, value) in keys.iter().zip(values) {
            tape.key(key);
            value.write(&mut tape);
        }
        tape.push(Token::End);
        tape
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { tape: self, at: 0 }
    }

    /// A field of the outermost table; null if there is none.
    pub(crate) fn get(&self, key: &str) -> Node<'_> {
        self.root().get(key)
    }

    /// Sets a field of the outermost table to a text.
    pub(crate) fn set(&mut self, key: &'static str, text: &str) {
        let text = Token::Text(self.store(text));
        let (at, end) = self.get(key).span();
        if at < self.tokens.len() {
            self.tokens[at] = text;
            self.tokens.drain(at + 1..end);
            return;
        }
        if self.tokens.pop() != Some(Token::End) {
            self.push(Token::Table);
        }
        self.key(key);
        self.push(text);
        self.push(Token::End);
    }

    /// Keeps only the value of one field of the outermost table.
    pub(crate) fn into_field(mut self, key: &str) -> Self {
        let (at, end) = self.get(key).span();
        self.tokens.truncate(end);
        self.tokens.drain(..at);
        self
    }

    /// Leaves out the fields that are absent, so that a state can also be written as TOML.
    pub(crate) fn without_nulls(mut self) -> Self {
        let (tokens, mut kept) = (&mut self.tokens[..], 0);
        for at in 0..tokens.len() {
            if kept > 0 && matches!((tokens[kept - 1], tokens[at]), (Token::Key(_), Token::Null)) {
                kept -= 1;
            } else {
                tokens[kept] = tokens[at];
                kept += 1;
            }
        }
        self.tokens.truncate(kept);
        self
    }

    pub(super) fn push(&mut self, token: Token) {
        // Most tapes fit into the first allocation.
        if self.tokens.len() == self.tokens.capacity() {
            self.tokens.reserve(32 + 3 * self.tokens.len());
        }
        self.tokens.push(token);
    }

    pub(super) fn key(&mut self, key: &'static str) {
        self.push(Token::Key(Word::Fixed(key)));
    }

    pub(super) fn store(&mut self, text: &str) -> Word {
        self.text.push_str(text);
        Word::Stored(self.text.len() - text.len(), self.text.len())
    }

    pub(super) fn read(&self, word: Word) -> &str {
        match word {
            Word::Fixed(text) => text,
            Word::Stored(start, end) => &self.text[start..end],
        }
    }
}
