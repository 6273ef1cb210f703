//! Leaves an answer in memory for `js/src/answer.ts` to read, which takes a fraction of the time
//! that writing and parsing JSON would.
//!
//! An answer is a row of cells, each of four 32-bit numbers. The first cell says whether all went
//! well, and gives the address and the length of the text. Each further cell is a value, or the start
//! or the end of one: its tag plus 256 times the length of its key, the key's address, and two
//! numbers. A key that is not fixed has a cell of its own, before its value's.

use std::{cell::RefCell, mem::take};

use kostky::Sink;

use crate::MAX_SAFE;

#[derive(Clone, Copy)]
enum Tag {
    Null,
    /// 0 or 1.
    Bool,
    /// The number.
    Small,
    /// The low and the high half of its bits.
    Float,
    /// A whole number that JavaScript would round.
    Huge,
    /// Its address, at which it stays for ever, and its length.
    Fixed,
    /// Its start and its end in the text, in UTF-16 units.
    Stored,
    /// The same, for the key of the next cell.
    Key,
    List,
    Table,
    End,
}

#[derive(Default)]
pub(crate) struct Answer {
    cells: Vec<[u32; 4]>,
    text: String,
    /// The text's length as JavaScript counts it.
    units: u32,
    /// The length and the address of the next cell's key.
    key: [u32; 2],
}

thread_local! {
    /// Kept until the next call, which uses its memory again.
    static LAST: RefCell<Answer> = RefCell::default();
}

/// Has `write` put a report or an error and say which, and gives the address of the first cell.
pub(crate) fn leave(write: &dyn Fn(&mut Answer) -> bool) -> usize {
    let mut answer = LAST.take();
    answer.cells.clear();
    answer.text.clear();
    answer.units = 0;
    answer.null();
    let is_well = write(&mut answer);
    answer.cells[0] = [is_well.into(), 0, answer.text.as_ptr() as u32, answer.text.len() as u32];
    let address = answer.cells.as_ptr() as usize;
    LAST.set(answer);
    address
}

impl Answer {
    #[inline(never)]
    fn push(&mut self, tag: Tag, a: u32, b: u32) {
        let [length, address] = take(&mut self.key);
        self.cells.push([tag as u32 | length << 8, address, a, b]);
    }
}

impl Sink for Answer {
    fn null(&mut self) {
        self.push(Tag::Null, 0, 0);
    }

    fn switch(&mut self, switch: bool) {
        self.push(Tag::Bool, switch.into(), 0);
    }

    fn whole(&mut self, number: i64) {
        match i32::try_from(number) {
            Ok(small) => self.push(Tag::Small, small as u32, 0),
            Err(_) if number.unsigned_abs() > MAX_SAFE => self.push(Tag::Huge, 0, 0),
            Err(_) => self.float(number as f64),
        }
    }

    fn float(&mut self, number: f64) {
        self.push(Tag::Float, number.to_bits() as u32, (number.to_bits() >> 32) as u32);
    }

    #[inline(never)]
    fn text(&mut self, text: &str) {
        let start = self.units;
        self.units += if text.is_ascii() { text.len() } else { text.encode_utf16().count() } as u32;
        self.text.push_str(text);
        self.push(Tag::Stored, start, self.units);
    }

    fn name(&mut self, name: &'static str) {
        self.push(Tag::Fixed, name.as_ptr() as u32, name.len() as u32);
    }

    fn begin_list(&mut self) {
        self.push(Tag::List, 0, 0);
    }

    fn begin_table(&mut self) {
        self.push(Tag::Table, 0, 0);
    }

    fn close(&mut self) {
        self.push(Tag::End, 0, 0);
    }

    fn key(&mut self, key: &'static str) {
        self.key = [key.len() as u32, key.as_ptr() as u32];
    }

    #[inline(never)]
    fn last_as_key(&mut self) -> Option<()> {
        let [tag, _, a, b] = self.cells.pop()?;
        match tag {
            _ if tag == Tag::Fixed as u32 => self.key = [b, a],
            _ if tag == Tag::Stored as u32 => self.push(Tag::Key, a, b),
            _ => return None,
        }
        Some(())
    }
}
