//! Reads a value as `js/src/question.ts` writes it, which spares the module a JSON parser.
//!
//! A value is a row of 16-bit units: a tag, and then
//! - for a number, its four units, the lowest first;
//! - for a text, its length in two units, and its UTF-16;
//! - for a list, its entries and an end; for a table the same, with a text before each.

use serde_json::{Map, Value};

use crate::MAX_SAFE;

const FALSE: u16 = 1;
const TRUE: u16 = 2;
const NUMBER: u16 = 3;
const TEXT: u16 = 4;
const LIST: u16 = 5;
const TABLE: u16 = 6;
const END: u16 = 7;

/// The values of one call, one after another. The writer has bounded their size and depth.
pub(crate) struct Question<'a>(pub(crate) &'a [u16]);

impl<'a> Question<'a> {
    pub(crate) fn value(&mut self) -> Value {
        match self.number(1) as u16 {
            FALSE => false.into(),
            TRUE => true.into(),
            NUMBER => match f64::from_bits(self.number(4)) {
                number if number.fract() == 0.0 && number.abs() <= MAX_SAFE as f64 => {
                    (number as i64).into()
                }
                number => number.into(),
            },
            TEXT => self.text().into(),
            LIST => {
                let mut list = Vec::new();
                while !self.ends() {
                    list.push(self.value());
                }
                list.into()
            }
            TABLE => {
                let mut table = Map::new();
                while !self.ends() {
                    self.take(1);
                    table.insert(self.text(), self.value());
                }
                table.into()
            }
            _ => Value::Null,
        }
    }

    fn take(&mut self, count: usize) -> &'a [u16] {
        self.0.split_off(..count.min(self.0.len())).unwrap_or_default()
    }

    fn number(&mut self, units: usize) -> u64 {
        self.take(units).iter().rfold(0, |number, unit| number << 16 | u64::from(*unit))
    }

    fn text(&mut self) -> String {
        let length = self.number(2) as usize;
        let mut text = String::with_capacity(length);
        text.extend(char::decode_utf16(self.take(length).iter().copied()).flatten());
        text
    }

    fn ends(&mut self) -> bool {
        let ends = self.0.first().is_none_or(|tag| *tag == END);
        self.take(ends.into());
        ends
    }
}
