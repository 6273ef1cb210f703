use std::sync::LazyLock;

use foldhash::HashMap;

use super::Lang;
use crate::input::fold;

/// Each game's words; the first are common to all.
const FILES: &[(&str, &str)] = &[
    ("", include_str!("common.txt")),
    ("nwod", include_str!("nwod.txt")),
    ("drdplus", include_str!("drdplus.txt")),
    ("k6", include_str!("k6.txt")),
    ("notation", include_str!("notation.txt")),
];

/// A line's game, section and key.
type Key<'a> = [&'a str; 3];

static LINES: LazyLock<HashMap<Key<'static>, [&'static str; 2]>> =
    LazyLock::new(|| lines().collect());

fn lines() -> impl Iterator<Item = (Key<'static>, [&'static str; 2])> {
    FILES.iter().flat_map(|(game, text)| {
        let mut section = "";
        text.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name;
            }
            let mut cells = line.split(" | ");
            Some(([*game, section, cells.next()?], [cells.next()?, cells.next()?]))
        })
    })
}

pub(super) fn find(game: &str, section: &str, key: &str, lang: Lang) -> Option<&'static str> {
    let lines: &HashMap<Key<'_>, [&'static str; 2]> = &LINES;
    let line = lines.get(&[game, section, key]).or_else(|| lines.get(&["", section, key]))?;
    Some(line[lang as usize])
}

/// The key that `written` names, in any case and in either language; else `written`, folded.
///
/// If `among` lists any keys, only those are looked at.
pub(crate) fn key_of(written: &str, game: &str, among: &[&str]) -> String {
    if among.contains(&written)
        || (among.is_empty() && find(game, "term", written, Lang::En).is_some())
    {
        return written.into();
    }
    let folded = fold(written);
    let terms = || {
        lines().filter(|([of, section, key], _)| {
            (*of == game || of.is_empty())
                && matches!(*section, "term" | "alias")
                && (among.is_empty() || among.contains(key))
        })
    };
    let is_named = |([_, section, _], words): &(Key<'_>, [&str; 2])| {
        let most = if *section == "alias" { usize::MAX } else { 1 };
        words.iter().flat_map(|names| names.splitn(most, ", ")).any(|name| fold(name) == folded)
    };
    let mut keys = among.iter().copied().chain(terms().map(|([.., key], _)| key));
    let found = keys
        .find(|key| *key == folded)
        .or_else(|| terms().find(is_named).map(|([.., key], _)| key));
    found.map_or_else(|| folded.clone(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_found_by_its_label() {
        for (menu, presets) in [Lang::En, Lang::Cs].into_iter().flat_map(crate::presets) {
            let (game, field) = menu.split_once('.').unwrap();
            // Where a table may stand instead, the reader does not know the choices.
            let is_open = ["weapon", "armor", "spell"].contains(&field);
            let among: Vec<_> =
                presets.iter().map(|preset| preset.name).filter(|_| !is_open).collect();
            for preset in presets {
                assert_eq!(key_of(preset.label, game, &among), preset.name, "{menu}");
            }
        }
    }

    #[test]
    fn every_line_has_both_languages_and_stands_once() {
        let is_entry = |line: &&str| !line.is_empty() && !line.starts_with(['#', '[']);
        let entries: Vec<_> =
            FILES.iter().flat_map(|(_, text)| text.lines().filter(is_entry)).collect();
        for entry in &entries {
            assert_eq!(entry.split(" | ").count(), 3, "{entry}");
        }
        let mut seen = std::collections::HashSet::new();
        assert_eq!(lines().map(|(key, _)| key).find(|key| !seen.insert(*key)), None);
    }
}
