//! Reading a tape.

use std::cell::Cell;

use serde::{
    Serialize, Serializer,
    ser::{SerializeMap, SerializeSeq},
};

use super::{Tape, Token, tape::Word};
use crate::short::same;

/// The value that starts at one place of a tape. Past the tape's end, it is null.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) tape: &'a Tape,
    pub(super) at: usize,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub(crate) fn token(self) -> &'a Token {
        match self.tape.entries.get(self.at) {
            Some(entry) => &entry.token,
            None => &Token::Null,
        }
    }

    pub(crate) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    #[inline(always)]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        let Token::Text(word) = *self.token() else { return None };
        Some(self.tape.read(word))
    }

    /// The name of a choice.
    pub(crate) fn as_name(self) -> Option<&'static str> {
        let Token::Text(Word::Fixed(name)) = *self.token() else { return None };
        Some(name)
    }

    #[inline(always)]
    pub(crate) fn as_whole(self) -> Option<i64> {
        let Token::Whole(number) = *self.token() else { return None };
        Some(number)
    }

    /// A table's field; null if there is none.
    #[inline(always)]
    pub(crate) fn get(self, key: &str) -> Self {
        Self { at: self.place_of(key), ..self }
    }

    fn place_of(self, key: &str) -> usize {
        let (mut at, mut depth) = (self.at, 0);
        while let Some(entry) = self.tape.entries.get(at) {
            if depth == 1 && same(self.tape.read(entry.key), key) {
                return at;
            }
            depth += entry.token.opens();
            if depth == 0 {
                break;
            }
            at += 1;
        }
        self.tape.entries.len()
    }

    /// A list's entries.
    #[inline(always)]
    pub(crate) fn entries(self) -> impl Iterator<Item = Self> {
        let (is_list, mut at) = (matches!(self.token(), Token::List), self.at + 1);
        std::iter::from_fn(move || {
            let entry = Self { at, ..self };
            if !is_list || matches!(entry.token(), Token::End) {
                return None;
            }
            at = entry.span().1;
            Some(entry)
        })
    }

    /// The place of its first entry, and the place after its last.
    pub(super) fn span(self) -> (usize, usize) {
        let (mut end, mut depth) = (self.at, 0);
        while let Some(entry) = self.tape.entries.get(end) {
            (end, depth) = (end + 1, depth + entry.token.opens());
            if depth == 0 {
                break;
            }
        }
        (self.at, end)
    }
}

impl Token {
    /// How many levels deeper it leads.
    #[inline(always)]
    fn opens(&self) -> i32 {
        i32::from(matches!(self, Self::List | Self::Table)) - i32::from(matches!(self, Self::End))
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Next { tape: self.tape, at: Cell::new(self.at) }.serialize(to)
    }
}

/// Serialises as the next value of a tape, and moves past it.
struct Next<'a> {
    tape: &'a Tape,
    at: Cell<usize>,
}

impl<'a> Next<'a> {
    /// The next entry's key, unless that ends the list or the table, and then it is passed.
    #[inline]
    fn key(&self) -> Option<Text<'a>> {
        let entry = self.tape.entries.get(self.at.get())?;
        let is_end = matches!(entry.token, Token::End);
        self.at.set(self.at.get() + usize::from(is_end));
        (!is_end).then_some(Text(self.tape, &entry.key))
    }
}

impl Serialize for Next<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let at = self.at.replace(self.at.get() + 1);
        match (Node { tape: self.tape, at }).token() {
            Token::Null | Token::End => to.serialize_unit(),
            Token::Bool(switch) => to.serialize_bool(*switch),
            Token::Whole(number) => to.serialize_i64(*number),
            Token::Float(number) => to.serialize_f64(*number),
            Token::Text(word) => Text(self.tape, word).serialize(to),
            Token::List => {
                let mut list = to.serialize_seq(None)?;
                while self.key().is_some() {
                    list.serialize_element(self)?;
                }
                list.end()
            }
            Token::Table => {
                let mut table = to.serialize_map(None)?;
                while let Some(key) = self.key() {
                    table.serialize_entry(&key, self)?;
                }
                table.end()
            }
        }
    }
}

struct Text<'a>(&'a Tape, &'a Word);

impl Serialize for Text<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self.1 {
            // To JSON this is a text like any other, and a sink need not copy it.
            Word::Fixed(name) if to.is_human_readable() => to.serialize_unit_variant("", 0, name),
            word => to.serialize_str(self.0.read(word)),
        }
    }
}
