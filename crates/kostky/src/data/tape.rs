use serde::Serialize;

use super::{Node, Sink};

/// Anything serialisable, as one row of entries.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tape {
    pub(super) entries: Vec<Entry>,
    /// Every [`Word::Stored`], end to end.
    text: String,
    /// Whether the last entry has its key, and waits for its value.
    is_waiting: bool,
}

/// A value, or the start or the end of one. Its key means something only within a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) key: Word,
    pub(super) token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token {
    Null,
    Bool(bool),
    Whole(i64),
    Float(f64),
    Text(Word),
    List,
    Table,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Word {
    None,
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
        tape.put(self);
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
    pub(crate) fn of(value: &impl Serialize) -> Self {
        let mut tape = Self::default();
        tape.put(value);
        tape
    }

    pub(crate) fn table(keys: &[&'static str], values: &[&dyn Datum]) -> Self {
        let mut tape = Self::default();
        tape.begin_table();
        for (key, value) in keys.iter().zip(values) {
            tape.key(key);
            value.write(&mut tape);
        }
        tape.close();
        tape
    }

    #[inline(always)]
    pub(crate) fn root(&self) -> Node<'_> {
        Node { tape: self, at: 0 }
    }

    /// A field of the outermost table; null if there is none.
    #[inline(always)]
    pub(crate) fn get(&self, key: &str) -> Node<'_> {
        self.root().get(key)
    }

    /// Sets a field of the outermost table to a text.
    pub(crate) fn set(&mut self, key: &'static str, text: &str) {
        let (at, end) = self.get(key).span();
        if at < end {
            self.entries[at].token = Token::Text(self.store(text));
            if at + 1 < end {
                self.entries.drain(at + 1..end);
            }
            return;
        }
        if !matches!(self.entries.pop(), Some(Entry { token: Token::End, .. })) {
            self.begin_table();
        }
        self.key(key);
        self.text(text);
        self.close();
    }

    /// Keeps only the value of one field of the outermost table.
    pub(crate) fn keep_field(&mut self, key: &str) {
        let (at, end) = self.get(key).span();
        self.entries.copy_within(at..end, 0);
        self.entries.truncate(end - at);
    }

    /// Leaves out the fields that are absent, so that a state can also be written as TOML.
    pub(crate) fn without_nulls(mut self) -> Self {
        self.entries
            .retain(|entry| !matches!(entry.token, Token::Null) || matches!(entry.key, Word::None));
        self
    }

    #[inline(always)]
    pub(super) fn read(&self, word: Word) -> &str {
        match word {
            Word::None => "",
            Word::Fixed(text) => text,
            Word::Stored(start, end) => &self.text[start..end],
        }
    }

    fn store(&mut self, text: &str) -> Word {
        let start = self.text.len();
        if self.text.capacity() - start < text.len() {
            self.text.reserve(64 + 3 * start + text.len());
        }
        self.text.push_str(text);
        Word::Stored(start, self.text.len())
    }

    /// The next value's token, for the caller to fill. Passing one through memory would be slower.
    #[inline(always)]
    fn next(&mut self) -> &mut Token {
        &mut self.next_entry().token
    }

    #[inline(never)]
    fn next_entry(&mut self) -> &mut Entry {
        let count = self.entries.len();
        let at = count - usize::from(std::mem::take(&mut self.is_waiting));
        if at == count {
            if count == self.entries.capacity() {
                // Most tapes fit into the first allocation.
                self.entries.reserve(24 + 3 * count);
            }
            self.entries.push(Entry { key: Word::None, token: Token::Null });
        }
        &mut self.entries.as_mut_slice()[at]
    }
}

impl Sink for Tape {
    fn null(&mut self) {
        *self.next() = Token::Null;
    }

    fn switch(&mut self, switch: bool) {
        *self.next() = Token::Bool(switch);
    }

    fn whole(&mut self, number: i64) {
        *self.next() = Token::Whole(number);
    }

    fn float(&mut self, number: f64) {
        *self.next() = Token::Float(number);
    }

    fn text(&mut self, text: &str) {
        *self.next() = Token::Text(self.store(text));
    }

    fn name(&mut self, name: &'static str) {
        *self.next() = Token::Text(Word::Fixed(name));
    }

    fn begin_list(&mut self) {
        *self.next() = Token::List;
    }

    fn begin_table(&mut self) {
        *self.next() = Token::Table;
    }

    fn close(&mut self) {
        *self.next() = Token::End;
    }

    fn key(&mut self, key: &'static str) {
        self.next_entry().key = Word::Fixed(key);
        self.is_waiting = true;
    }

    fn last_as_key(&mut self) -> Option<()> {
        let last = self.entries.last_mut()?;
        let Token::Text(word) = last.token else { return None };
        (last.key, self.is_waiting) = (word, true);
        Some(())
    }
}
