//! Reading a tape.

use serde::{
    Serialize, Serializer,
    ser::{SerializeMap, SerializeSeq},
};

use super::{Tape, Token, Word};

/// The value that starts at one place of a tape. Past the tape's end, it is null.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) tape: &'a Tape,
    pub(super) at: usize,
}

impl<'a> Node<'a> {
    pub(crate) fn token(self) -> Token {
        self.tape.tokens.get(self.at).copied().unwrap_or(Token::Null)
    }

    pub(crate) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    pub(crate) fn as_str(self) -> Option<&'a str> {
        let (Token::Text(word) | Token::Key(word)) = self.token() else { return None };
        Some(self.tape.read(word))
    }

    /// The name of a choice.
    pub(crate) fn as_name(self) -> Option<&'static str> {
        let Token::Text(Word::Fixed(name)) = self.token() else { return None };
        Some(name)
    }

    pub(crate) fn as_whole(self) -> Option<i64> {
        let Token::Whole(number) = self.token() else { return None };
        Some(number)
    }

    /// A table's field; null if there is none.
    pub(crate) fn get(self, wanted: &str) -> Self {
        let mut depth = 0;
        for (token, at) in self.tape.tokens[self.at..].iter().zip(self.at + 1..) {
            match *token {
                Token::Key(key) if depth == 1 && self.tape.read(key) == wanted => {
                    return Self { at, ..self };
                }
                Token::List | Token::Table => depth += 1,
                Token::End if depth > 1 => depth -= 1,
                Token::End => break,
                _ if depth == 0 => break,
                _ => {}
            }
        }
        Self { at: self.tape.tokens.len(), ..self }
    }

    /// A list's entries, or a table's keys and values in turn.
    pub(crate) fn entries(self) -> impl Iterator<Item = Self> {
        let is_open = matches!(self.token(), Token::List | Token::Table);
        let mut at = self.at + 1;
        std::iter::from_fn(move || {
            let entry = Self { at, ..self };
            (is_open && !matches!(entry.token(), Token::End)).then(|| {
                at = entry.span().1;
                entry
            })
        })
    }

    /// The place of its first token, and the place after its last.
    pub(super) fn span(self) -> (usize, usize) {
        let (mut end, mut depth) = (self.at, 0);
        for token in &self.tape.tokens[self.at..] {
            end += 1;
            match token {
                Token::List | Token::Table => depth += 1,
                Token::End => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
        (self.at, end)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut entries = self.entries();
        match self.token() {
            Token::Null | Token::End => to.serialize_unit(),
            Token::Bool(switch) => to.serialize_bool(switch),
            Token::Whole(number) => to.serialize_i64(number),
            Token::Float(number) => to.serialize_f64(number),
            // To JSON this is a text like any other, and on another tape it stays fixed.
            Token::Text(Word::Fixed(name)) | Token::Key(Word::Fixed(name))
                if to.is_human_readable() =>
            {
                to.serialize_unit_variant("", 0, name)
            }
            Token::Text(word) | Token::Key(word) => to.serialize_str(self.tape.read(word)),
            Token::List => {
                let mut list = to.serialize_seq(None)?;
                entries.try_for_each(|entry| list.serialize_element(&entry))?;
                list.end()
            }
            Token::Table => {
                let mut table = to.serialize_map(None)?;
                while let (Some(key), Some(value)) = (entries.next(), entries.next()) {
                    table.serialize_entry(&key, &value)?;
                }
                table.end()
            }
        }
    }
}
