//! Names as people type them.

use dice_core::cast::same_name;

/// Lower case, without Czech accents, and with one `-` for any spaces, dashes or underscores.
pub(crate) fn fold(name: &str) -> String {
    const ACCENTED: &str = "áčďéěíňóřšťúůýž";
    const PLAIN: &str = "acdeeinorstuuyz";
    let mut folded = String::new();
    for c in name.trim().chars() {
        let lower = c.to_lowercase().next().unwrap_or(c);
        match c {
            'a'..='z' => folded.push(c),
            // An accent may also come as a character of its own.
            '\u{300}'..='\u{36f}' => {}
            _ if c.is_whitespace() || ['_', '-', '–'].contains(&c) => {
                if !folded.ends_with('-') {
                    folded.push('-');
                }
            }
            _ => {
                let plain =
                    ACCENTED.chars().zip(PLAIN.chars()).find(|(accented, _)| *accented == lower);
                folded.push(plain.map_or(c.to_ascii_lowercase(), |(_, plain)| plain));
            }
        }
    }
    folded
}

/// A key as the field that it names: `Distance M` is `distance_m`.
pub(crate) fn field_name(key: &str) -> String {
    let is_plain = key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    if is_plain { key.into() } else { fold(key).replace('-', "_") }
}

/// The allowed name that `written` is most likely a slip for.
pub(crate) fn suggest<'a>(written: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let written = fold(&written.chars().take(64).collect::<String>());
    let likeness = allowed.iter().map(|name| (strsim::jaro_winkler(&written, &fold(name)), *name));
    let best = likeness.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(likeness, _)| *likeness > 0.8).map(|(_, name)| name)
}

/// Whether `name` is `wanted` or lies under it, as `wins.Ann` does under `wins`.
pub(crate) fn picks(wanted: &str, name: &str) -> bool {
    let mut steps = name.split('.');
    wanted.split('.').all(|step| steps.next().is_some_and(|own| same_name(own, step)))
}
