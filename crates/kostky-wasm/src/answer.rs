//! Leaves an answer in memory for `js/src/answer.ts` to read, which takes half the time that
//! `JSON.parse` would, and needs no JSON to be written.
//!
//! An answer is a row of cells, each of three 32-bit numbers. The first cell says whether all went
//! well, and gives the address and the length of the text. Each further cell is a token: its tag,
//! and two numbers.

use std::cell::RefCell;

use kostky::{Tape, Token, Word};

enum Tag {
    Null,
    /// 0 or 1.
    Bool,
    /// The number.
    Small,
    /// The low and the high half of its bits.
    Float,
    /// Its address, at which it stays for ever, and its length in bytes.
    Fixed,
    /// Its start and its end in the text, in UTF-16 units.
    Stored,
    List,
    Table,
    End,
}

thread_local! {
    /// Kept until the next call.
    static LAST: RefCell<(Vec<[u32; 3]>, Tape)> = RefCell::default();
}

/// Gives the address of the first cell.
pub(crate) fn leave(is_well: bool, tape: Tape) -> usize {
    let text = tape.text();
    let mut units =
        Units { text: (!text.is_ascii()).then_some(text.as_bytes()), bytes: 0, units: 0 };
    let mut cells = vec![[0; 3]; tape.tokens().len() + 1];
    cells[0] = [is_well.into(), text.as_ptr() as u32, text.len() as u32];
    for (cell, token) in cells[1..].iter_mut().zip(tape.tokens()) {
        let (tag, a, b) = match *token {
            Token::Null => (Tag::Null, 0, 0),
            Token::Bool(switch) => (Tag::Bool, switch.into(), 0),
            Token::Whole(number) => match i32::try_from(number) {
                Ok(small) => (Tag::Small, small as u32, 0),
                Err(_) => float(number as f64),
            },
            Token::Float(number) => float(number),
            Token::Text(word) | Token::Key(word) => match word {
                Word::Fixed(name) => (Tag::Fixed, name.as_ptr() as u32, name.len() as u32),
                Word::Stored(start, end) => (Tag::Stored, units.before(start), units.before(end)),
            },
            Token::List => (Tag::List, 0, 0),
            Token::Table => (Tag::Table, 0, 0),
            Token::End => (Tag::End, 0, 0),
        };
        *cell = [tag as u32, a, b];
    }
    let address = cells.as_ptr() as usize;
    LAST.set((cells, tape));
    address
}

fn float(number: f64) -> (Tag, u32, u32) {
    (Tag::Float, number.to_bits() as u32, (number.to_bits() >> 32) as u32)
}

/// Counts UTF-16 units along a text. A fresh tape stores its words in order, so it never goes back.
struct Units<'a> {
    /// `None` if it is ASCII, where units are bytes.
    text: Option<&'a [u8]>,
    bytes: usize,
    units: u32,
}

impl Units<'_> {
    fn before(&mut self, byte: usize) -> u32 {
        let Some(text) = self.text else { return byte as u32 };
        for byte in &text[self.bytes..byte] {
            self.units += u32::from(byte & 0xc0 != 0x80) + u32::from(*byte >= 0xf0);
        }
        self.bytes = byte;
        self.units
    }
}
