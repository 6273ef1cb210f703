//! Every word that a user reads, in English and Czech.
//!
//! The words are in the text files beside this one: one for each game, and `common.txt` for what
//! they share. Under a `[section]`, each line is `key | English | Czech`.

mod catalog;
mod template;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use catalog::Line;
pub(crate) use catalog::key_of;

use crate::{
    data::{Tape, params},
    input::written,
    short::same,
};

/// The language of stories, labels and errors.
///
/// ```
/// use kostky::Lang;
///
/// assert_eq!(Lang::Cs.term("nwod.shot", "assault-rifle"), "útočná puška");
/// assert_eq!(Lang::En.measure("nwod.fight", "wins.Ann"), "Ann wins");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Czech.
    Cs,
}

impl Lang {
    /// The words for a field, a preset or a choice of a kind; the key itself if there are none.
    pub fn term<'a>(self, kind: &str, key: &'a str) -> &'a str {
        self.of_kind(kind).term(key)
    }

    /// The words for a measure or a value of a kind.
    pub fn measure(self, kind: &str, name: &str) -> String {
        self.of_kind(kind).measure(name)
    }

    /// The words for one value of a field, as in the heading of a column.
    pub fn setting(self, kind: &str, path: &str, value: &Value) -> String {
        self.of_kind(kind).setting(path, value)
    }

    /// A number as this language writes it: `0.5`, or `0,5`.
    pub fn number(self, digits: String) -> String {
        if self == Self::Cs { digits.replace('.', ",") } else { digits }
    }

    fn of_kind(self, kind: &str) -> Words {
        let kind = crate::kinds::KINDS.iter().find(|known| known.name == kind);
        kind.map_or(Words::new(self, ""), |kind| Words::new(self, kind.game()).for_kind(kind.name))
    }
}

/// A text with its control characters spelt out, so that a name cannot steer a terminal.
///
/// ```
/// assert_eq!(kostky::printable("Ann\x1b[2J"), "Ann\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One game's words in one language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words {
    lang: Lang,
    game: &'static str,
    kind: &'static str,
}

impl Words {
    pub(crate) const fn new(lang: Lang, game: &'static str) -> Self {
        Self { lang, game, kind: "" }
    }

    /// Lets a section named after a kind overrule the others.
    pub(crate) const fn for_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    pub(crate) const fn game(self) -> &'static str {
        self.game
    }

    #[inline(always)]
    fn line(self, section: &str, key: &str) -> Option<&'static Line> {
        if (same(section, "story") || same(section, "measure"))
            && let Some(overruling) = catalog::find(self.game, self.kind, key)
        {
            return Some(overruling);
        }
        catalog::find(self.game, section, key)
    }

    #[inline(always)]
    fn find(self, section: &str, key: &str) -> Option<&'static str> {
        Some(self.line(section, key)?.texts[self.lang as usize])
    }

    pub(crate) fn has(self, section: &str, key: &str) -> bool {
        self.find(section, key).is_some()
    }

    /// Fills in a template. A missing one shows as its key in `⟦⟧`, which the tests look for.
    pub(crate) fn say(self, section: &str, key: &str, params: &Tape) -> String {
        self.try_say(section, key, params).unwrap_or_else(|| format!("⟦{key}⟧"))
    }

    pub(crate) fn try_say(self, section: &str, key: &str, params: &Tape) -> Option<String> {
        Some(self.line(section, key)?.template(self.lang).fill(params, self))
    }

    pub(crate) fn term(self, key: &str) -> &str {
        self.find("term", key).unwrap_or(key)
    }

    /// A character's name, unless he only goes by his role.
    pub(crate) fn name(self, name: &str) -> &str {
        self.find("role", name).unwrap_or(name)
    }

    pub(crate) fn measure(self, name: &str) -> String {
        match name.split_once('.') {
            Some((measure, who)) => {
                self.say("measure", &format!("{measure}.*"), &params! { "who": who })
            }
            None => self.find("measure", name).unwrap_or(name).into(),
        }
    }

    /// A choice speaks for itself; a number needs its field.
    pub(crate) fn setting(self, path: &str, value: &Value) -> String {
        let field = self.term(path.rsplit('.').next().unwrap_or(path));
        match value {
            Value::Null if path == "rules" => self.term("house").into(),
            Value::Null => self.say("story", "as-given", &params! {}),
            Value::String(name) => {
                self.find("term", &key_of(name, self.game, &[])).unwrap_or(name).into()
            }
            other => format!("{field} {}", self.lang.number(written(other))),
        }
    }
}
