//! A file's bytes as text, and what is likely wrong with a line that does not parse.

use crate::{Error, data::params};

/// The largest scenario that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;

pub(super) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_FILE_BYTES {
        return Err(Error::new("too-large", "", params! { "max": MAX_FILE_BYTES }));
    }
    Ok(())
}

/// Reads UTF-8, or UTF-16 as Notepad saves it. Any other encoding could be misread, so is refused.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    check_size(bytes.len())?;
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count() + 1
        }),
    };
    let text = text.map_err(|line| Error::new("encoding", "", params! {}).on_line(Some(line)))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text, or the line on which it stops being UTF-16.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, usize> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    let whole = char::decode_utf16(pairs.iter().copied().map(unit))
        .try_for_each(|c| c.ok().filter(|c| *c != '\0').map(|c| text.push(c)));
    if whole.is_some() && odd.is_empty() { Ok(text) } else { Err(text.matches('\n').count() + 1) }
}

/// The error for a syntax fault at a byte of `text`, naming the usual slips of the hand.
pub(super) fn syntax_error(text: &str, at: usize, detail: &str) -> Error {
    let at = (0..=at.min(text.len())).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let (before, after) = text.split_at(at);
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = &text[start..at + after.find('\n').unwrap_or(after.len())];
    // A fault may be reported a little after its cause, but never in a comment.
    let code = line.split(" #").next().unwrap_or(line);
    let error = if code.contains(['“', '”', '„', '‘', '’', '‚', '«', '»']) {
        Error::new("typographic-quotes", "", params! {})
    } else if let Some(number) = decimal_comma(code, at - start) {
        Error::new(
            "decimal-comma",
            "",
            params! { "value": number, "fixed": number.replace(',', ".") },
        )
    } else if code.contains(['\u{a0}', '\u{202f}', '−', '–']) {
        Error::new("typographic-sign", "", params! {})
    } else {
        Error::new("syntax", "", params! { "detail": detail })
    };
    error.on_line(Some(before.matches('\n').count() + 1))
}

/// A number such as `7,5` within a few bytes of `near`.
fn decimal_comma(line: &str, near: usize) -> Option<&str> {
    line.match_indices(',').find_map(|(comma, _)| {
        let digits =
            |bytes: &mut dyn Iterator<Item = u8>| bytes.take_while(u8::is_ascii_digit).count();
        let whole = digits(&mut line[..comma].bytes().rev());
        let part = digits(&mut line[comma + 1..].bytes());
        let is_near = (comma - whole..=comma + part + 2).contains(&near);
        (whole > 0 && part > 0 && is_near).then(|| &line[comma - whole..=comma + part])
    })
}
