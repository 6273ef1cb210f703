use std::{
    fmt::{self, Debug, Display},
    sync::OnceLock,
};

use dice_core::{Illegal, Invalid};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::data::to_json;

/// The words that all games share.
pub(super) static COMMON: Wording = Wording::new("", include_str!("common.txt"));

/// One game's words, in both languages.
///
/// Under a `[section]`, each line is `key | English | Czech`. Without the Czech, the English serves
/// for both. A line that begins with `#` is a comment. A key that has no line shows as `⟦key⟧`.
///
/// ```
/// use kostky::{Lang, Wording};
///
/// static WORDING: Wording = Wording::new("hunt", "
///     [event]
///     gains | {who} gains {steps/step/steps}. | {who} získává {steps/krok/kroky/kroků}.
/// ");
///
/// let gains = serde_json::json!({ "key": "gains", "params": { "who": 0, "steps": 3 } });
/// let told = WORDING.words(Lang::Cs).event(&gains, &["Bára".into()]);
/// assert_eq!(told.text, "Bára získává 3 kroky.");
/// ```
///
/// | Section | Words |
/// |---|---|
/// | `deed`, `event` | an event that stands on its own, and one that is a detail of the deed before |
/// | `own-roll`, `purpose` | what a roll is for, likewise |
/// | `roll` | the whole line of a roll with that purpose, from `what`, `total`, `dice` and `terms` |
/// | `measure` | a measure or a value; `wins.*` is for each `wins.NAME`, which it has as `{who}`, and `*.*` for any other such, with `{what}` |
/// | `working` | a line of [`Plan::working`](crate::Plan::working) |
/// | `term` | a kind, a field, a choice or a modifier; a scenario may name a choice by these words |
/// | `alias` | further names for a choice, with commas between them |
/// | `default` | what a field that is left out stands for, in the heading of a comparison |
/// | `error` | a problem, by its `code`; in English its own `Display` comes first |
/// | `example` | an example's summary; in English its first comment serves |
/// | `story` | `round`, the heading of a round |
/// | a kind's name | a `story` or a `measure` line for that kind alone |
///
/// | Slot | Gives |
/// |---|---|
/// | `{x}` | the parameter; a list with commas |
/// | `{+x}` | a number with its sign |
/// | `{=x}`, `{+x}` | itemised terms as a sum, without and with the first plus |
/// | `{#x}` | the term of that key |
/// | `{>x}` | that key's line in the section `[x]`, such as a declined form; or else its term |
/// | `{x/one/few/many/fraction}` | the number and its noun; English has only `one` and `many`; a `%` moves the number |
/// | `{~x/below/zero/above}` | a text by the number's sign, with `%` for its size |
/// | `{?x/text}` | the text, with `%` for the parameter, unless that is false, 0, empty or absent |
/// | `{!x/text}` | the text in just those cases |
///
/// Those two texts may hold further slots. An event also has `oneself` if its `who` is its `target`.
/// Each line of a story begins with a capital, also where a name does not.
pub struct Wording {
    game: &'static str,
    text: &'static str,
    read_problem: ReadProblem,
    borrowed: &'static [&'static Self],
    catalog: OnceLock<Catalog>,
}

/// Gives a foul's problem as data, and in English.
type ReadProblem = fn(&Illegal) -> Option<Invalid<(Value, String)>>;

#[derive(Default)]
struct Catalog {
    /// By section and key, in the order of [`Lang`](super::Lang).
    texts: IndexMap<[&'static str; 2], [&'static str; 2]>,
    /// The first line that is malformed or repeats a key, and its number.
    bad_line: Option<(usize, &'static str)>,
}

impl Wording {
    /// The words of the game whose kinds and events are named `game.…`.
    pub const fn new(game: &'static str, text: &'static str) -> Self {
        Self { game, text, read_problem: |_| None, borrowed: &[], catalog: OnceLock::new() }
    }

    /// Says that a [`Illegal`] of this game holds an [`Invalid<P>`], whose code and field it then keeps.
    #[must_use]
    pub const fn problems<P: Serialize + Debug + Display + 'static>(mut self) -> Self {
        self.read_problem = |illegal| {
            let Invalid { path, problem, .. } = illegal.downcast_ref::<Invalid<P>>()?;
            Some(Invalid::new(path, (to_json(problem), problem.to_string())))
        };
        self
    }

    /// Falls back on other games' words, for a [subgame](dice_core::Chance::subgame) or a field of
    /// theirs. Pass their events on as they are, say in an `untagged` variant, and list their
    /// characters first among your names.
    #[must_use]
    pub const fn borrowing(mut self, others: &'static [&'static Self]) -> Self {
        self.borrowed = others;
        self
    }

    /// These words, and those that they borrow.
    fn with_borrowed(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.borrowed.iter().copied())
    }

    pub(crate) fn read_problem(&self, illegal: &Illegal) -> Option<Invalid<(Value, String)>> {
        self.with_borrowed().find_map(|wording| (wording.read_problem)(illegal))
    }

    /// The game's name.
    pub const fn game(&self) -> &'static str {
        self.game
    }

    pub(super) fn find(&self, section: &str, key: &str) -> Option<[&'static str; 2]> {
        self.with_borrowed().find_map(|wording| {
            let texts: &IndexMap<[&str; 2], _> = &wording.catalog().texts;
            texts.get(&[section, key]).copied()
        })
    }

    /// Each line's section and key, and its texts.
    pub(super) fn lines(&self) -> impl Iterator<Item = ([&'static str; 2], [&'static str; 2])> {
        let lines = self.with_borrowed().flat_map(|wording| &wording.catalog().texts);
        lines.map(|(place, texts)| (*place, *texts))
    }

    pub(crate) fn bad_line(&self) -> Option<(usize, &'static str)> {
        self.catalog().bad_line
    }

    fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| {
            let (mut catalog, mut section) = (Catalog::default(), None);
            for (number, line) in (1..).zip(self.text.lines().map(str::trim)) {
                if line.is_empty() || line.starts_with('#') {
                    continue;
                }
                if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                    section = Some(name);
                } else if catalog.add(section, line).is_none() {
                    catalog.bad_line.get_or_insert((number, line));
                }
            }
            catalog
        })
    }
}

impl Catalog {
    fn add(&mut self, section: Option<&'static str>, line: &'static str) -> Option<()> {
        let (key, texts) = match Vec::from_iter(line.split(" | ").map(str::trim))[..] {
            [key, both] => (key, [both, both]),
            [key, english, czech] => (key, [english, czech]),
            _ => return None,
        };
        self.texts.insert([section?, key], texts).is_none().then_some(())
    }
}

impl PartialEq for Wording {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Debug for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Wording").field(&self.game).finish()
    }
}
