//! Work on texts of a few bytes. In a module that is optimised for size, the standard library's
//! ways go through several calls each.

#[inline(always)]
pub(crate) fn same(a: &str, b: &str) -> bool {
    a.len() == b.len() && (a.as_ptr() == b.as_ptr() || a.as_bytes() == b.as_bytes())
}

/// What stands before the first `sign`, and what after it if there is one.
pub(crate) fn split(text: &str, sign: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == sign) {
        Some(at) => (&text[..at], text.get(at + 1..)),
        None => (text, None),
    }
}

pub(crate) fn join(parts: &[&str]) -> String {
    let mut text = String::with_capacity(48);
    for part in parts {
        text.push_str(part);
    }
    text
}
