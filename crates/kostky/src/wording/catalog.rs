use std::sync::{LazyLock, OnceLock};

use super::{Lang, template::Template};
use crate::{input::fold, short::same};

/// Each game's words; the first are common to all.
const FILES: &[(&str, &str)] = &[
    ("", include_str!("common.txt")),
    ("nwod", include_str!("nwod.txt")),
    ("drdplus", include_str!("drdplus.txt")),
    ("k6", include_str!("k6.txt")),
    ("notation", include_str!("notation.txt")),
];

pub(super) struct Line {
    game: &'static str,
    section: &'static str,
    key: &'static str,
    /// In the order of [`Lang`].
    pub(super) texts: [&'static str; 2],
    templates: OnceLock<[Template; 2]>,
}

impl Line {
    pub(super) fn template(&self, lang: Lang) -> &Template {
        &self.templates.get_or_init(|| self.texts.map(Template::parse))[lang as usize]
    }
}

struct Catalog {
    lines: Vec<Line>,
    /// The places of the lines, by the bucket of their key.
    index: Vec<Vec<usize>>,
}

const BUCKETS: usize = 1024;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let (mut lines, mut index) = (Vec::new(), vec![Vec::new(); BUCKETS]);
    for (game, text) in FILES {
        let mut section = "";
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = name;
            }
            let mut cells = line.split(" | ");
            if let (Some(key), Some(en), Some(cs)) = (cells.next(), cells.next(), cells.next()) {
                index[bucket(key)].push(lines.len());
                lines.push(Line {
                    game,
                    section,
                    key,
                    texts: [en, cs],
                    templates: OnceLock::new(),
                });
            }
        }
    }
    Catalog { lines, index }
});

/// A story looks up some fifty keys, and in WebAssembly a general hash of each is too slow.
fn bucket(key: &str) -> usize {
    let [first, .., next, last] = *key.as_bytes() else { return 0 };
    (usize::from(first) * 61 + usize::from(next) * 19 + usize::from(last) * 7 + key.len() * 131)
        % BUCKETS
}

/// A game's own line comes before the common one.
pub(super) fn find(game: &str, section: &str, key: &str) -> Option<&'static Line> {
    let Catalog { lines, index } = &*CATALOG;
    for at in index[bucket(key)].iter().rev() {
        let line = &lines[*at];
        if same(line.section, section)
            && same(line.key, key)
            && (line.game.is_empty() || same(line.game, game))
        {
            return Some(line);
        }
    }
    None
}

/// The key that `written` names, in any case and in either language; else `written`, folded.
///
/// If `among` lists any keys, only those are looked at.
pub(crate) fn key_of(written: &str, game: &str, among: &[&str]) -> String {
    if among.contains(&written) || (among.is_empty() && find(game, "term", written).is_some()) {
        return written.into();
    }
    let folded = fold(written);
    if among.contains(&folded.as_str()) {
        return folded;
    }
    let mut named = None;
    for Line { game: of, section, key, texts, .. } in &CATALOG.lines {
        let is_term = (*of == game || of.is_empty()) && matches!(*section, "term" | "alias");
        if !is_term || !(among.is_empty() || among.contains(key)) {
            continue;
        }
        if *key == folded {
            return folded;
        }
        let is_named = |names: &&str| match *section {
            "alias" => names.split(',').any(|name| fold(name) == folded),
            _ => fold(names) == folded,
        };
        named = named.or_else(|| texts.iter().any(is_named).then_some(*key));
    }
    named.map_or(folded, String::from)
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
        let mut keys = CATALOG.lines.iter().map(|line| [line.game, line.section, line.key]);
        assert_eq!(keys.find(|key| !seen.insert(*key)), None);
    }
}
