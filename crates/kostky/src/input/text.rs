//! A file's bytes as text, and what is likely wrong with a line that does not parse.

use encoding_rs::UTF_8;
use serde_json::json;

use crate::error::Error;

/// The largest scenario that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A saved play has no limit, since it has to open however long it has grown.
pub(super) fn check_size(text: &[u8]) -> Result<(), Error> {
    if text.len() > MAX_FILE_BYTES && !super::saved::is_likely(text) {
        return Err(Error::new("too-large", "", json!({ "max": MAX_FILE_BYTES })));
    }
    Ok(())
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Any other encoding could be misread, so is refused.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    check_size(bytes)?;
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    // UTF-32, and UTF-16 without its mark, pass for a text with zeros in it.
    match text.find(|c| (c == '\u{fffd}' && is_malformed) || c == '\0') {
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Error::new("encoding", "", json!({})).on_line(Some(line)))
        }
        None => Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// The error for a syntax fault at a byte of `text`, naming the usual slips of the hand.
pub(super) fn syntax_error(text: &str, at: usize, detail: &str) -> Error {
    let at = (0..=at.min(text.len())).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let (before, after) = text.split_at(at);
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = &text[start..at + after.find('\n').unwrap_or(after.len())];
    // A fault may be reported a little after its cause, but never in a comment.
    let code = line.split(" #").next().unwrap_or(line);
    let is_near =
        |word: &&str| line.match_indices(word).any(|(found, _)| (start + found).abs_diff(at) < 3);
    let cause = match detail {
        _ if line.trim_start().starts_with("```") => Some("markdown-fence"),
        _ if detail.contains("recurs") => Some("nested-too-deeply"),
        _ if ["//", "/*"].iter().any(is_near) || line.trim_start().starts_with("//") => {
            Some("foreign-comment")
        }
        _ => ["NaN", "Infinity", "undefined"].iter().any(is_near).then_some("not-a-number"),
    };
    let error = if let Some(cause) = cause {
        Error::new("syntax", "", json!({ "detail": cause }))
    } else if code.contains(['“', '”', '„', '‘', '’', '‚', '«', '»']) {
        Error::new("typographic-quotes", "", json!({}))
    } else if let Some(number) = decimal_comma(code, at - start) {
        Error::new(
            "decimal-comma",
            "",
            json!({ "value": number, "fixed": number.replace(',', ".") }),
        )
    } else if code.contains(['\u{a0}', '\u{202f}', '−', '–']) {
        Error::new("typographic-sign", "", json!({}))
    } else {
        let fault = detail.split(", expected").next();
        Error::new("syntax", "", json!({ "detail": detail, "fault": fault }))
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
