//! JSON to and from JavaScript.

use std::io::{self, ErrorKind, Write};

use kostky::Error;
use serde::Serialize;
use serde_json::{Serializer, Value, ser::Formatter};

/// Up to here, JavaScript keeps every digit of a whole number.
const MAX_SAFE: u64 = (1 << 53) - 1;

pub(crate) fn read(json: &str) -> Result<Value, Error> {
    serde_json::from_str(json).map_err(serde::de::Error::custom)
}

/// `None` if it holds a whole number that JavaScript would round.
pub(crate) fn write(answer: &impl Serialize) -> Option<String> {
    let mut json = Vec::new();
    answer.serialize(&mut Serializer::with_formatter(&mut json, SafeIntegers)).ok()?;
    String::from_utf8(json).ok()
}

struct SafeIntegers;

impl Formatter for SafeIntegers {
    fn write_i64<W: Write + ?Sized>(&mut self, to: &mut W, number: i64) -> io::Result<()> {
        to.write_all(if number < 0 { b"-" } else { b"" })?;
        self.write_u64(to, number.unsigned_abs())
    }

    fn write_u64<W: Write + ?Sized>(&mut self, to: &mut W, number: u64) -> io::Result<()> {
        if number > MAX_SAFE { Err(ErrorKind::InvalidData.into()) } else { write!(to, "{number}") }
    }
}
