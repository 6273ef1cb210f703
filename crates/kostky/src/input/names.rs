//! Names as people type them.

/// Lower case, without Czech accents, and with one `-` for any spaces, dashes or underscores.
pub(crate) fn fold(name: &str) -> String {
    const ACCENTED: &str = "áčďéěíňóřšťúůýž";
    const PLAIN: &[u8] = b"acdeeinorstuuyz";
    let mut folded = String::with_capacity(name.len());
    for c in name.trim().chars() {
        match c {
            'a'..='z' => folded.push(c),
            // An accent may also come as a character of its own.
            '\u{300}'..='\u{36f}' => {}
            _ if c.is_whitespace() || ['_', '-', '–'].contains(&c) => {
                if !folded.ends_with('-') {
                    folded.push('-');
                }
            }
            _ => folded.push(
                match ACCENTED
                    .chars()
                    .zip("ÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ".chars())
                    .position(|(a, b)| a == c || b == c)
                {
                    Some(at) => PLAIN[at].into(),
                    None => c.to_ascii_lowercase(),
                },
            ),
        }
    }
    folded
}

/// A key as the field that it names: `Distance M` is `distance_m`.
pub(super) fn field_name(key: &str) -> std::borrow::Cow<'_, str> {
    if key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        key.into()
    } else {
        fold(key).replace('-', "_").into()
    }
}

/// The allowed name that `written` is most likely a slip for.
pub(crate) fn suggest<'a>(written: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let written = fold(&written.chars().take(64).collect::<String>());
    let likeness = allowed.iter().map(|name| (strsim::jaro_winkler(&written, &fold(name)), *name));
    let best = likeness.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(likeness, _)| *likeness > 0.8).map(|(_, name)| name)
}
