use serde_json::{Value, json};

use super::{Lang, Wording, catalog::COMMON, template};
use crate::{data::written, names::fold};

/// One game's words in one language, with those that all games share behind them.
///
/// They word a rules crate's own events and errors, with no scenario in between.
///
/// ```
/// use kostky::{Lang, games::nwod};
/// use nwod_homerules::dice_core::{Game, Table};
/// use nwod_homerules::{Character, Options, Preset, ShotSetup};
///
/// let czech = nwod::WORDING.words(Lang::Cs);
/// let [ann, bob] = ["Ann", "Bob"].map(Character::named);
/// let setup = ShotSetup::new(Options::house(), ann, bob, Preset::Pistol, 10);
///
/// let shot = setup.clone().check()?;
/// let played = shot.roll(&mut Table::scripted([3]))?;
/// let story = czech.story(&played.record, shot.names());
/// assert_eq!(story[0].text, "Ann střílí, na mušce je Bob.");
///
/// let refused = czech.error(setup.bullets(3).check().unwrap_err());
/// assert!(refused.to_string().starts_with("bullets: na 3 kulky naráz je třeba automatická zbraň"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Words {
    lang: Lang,
    pub(crate) wording: &'static Wording,
    kind: &'static str,
}

impl Wording {
    /// Its words in one language.
    pub const fn words(&'static self, lang: Lang) -> Words {
        Words { lang, wording: self, kind: "" }
    }
}

impl Words {
    /// The words that all games share.
    pub fn common(lang: Lang) -> Self {
        COMMON.words(lang)
    }

    /// The same words in another language.
    pub const fn in_language(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// Lets the section named after a kind overrule the others.
    pub const fn for_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// Their language.
    pub const fn lang(self) -> Lang {
        self.lang
    }

    /// Fills in a line. A missing one shows as its key in `⟦⟧`.
    pub fn say(self, section: &str, key: &str, params: &Value) -> String {
        self.try_say(section, key, params).unwrap_or_else(|| format!("⟦{key}⟧"))
    }

    /// Fills in a line, and begins it with a capital.
    pub(crate) fn sentence(self, section: &str, key: &str, params: &Value) -> String {
        capitalised(&self.say(section, key, params))
    }

    /// Fills in a line, if there is one.
    pub fn try_say(self, section: &str, key: &str, params: &Value) -> Option<String> {
        Some(template::fill(self.find(section, key)?, params, self))
    }

    /// The words for a kind, a field, a preset or a choice; the key itself if there are none.
    pub fn term(self, key: &str) -> &str {
        self.find("term", key).unwrap_or(key)
    }

    /// The words for a measure or a value.
    pub fn measure(self, name: &str) -> String {
        match name.split_once('.') {
            Some((measure, who)) => {
                let say = |key: &str| {
                    let (within, last) = who.rsplit_once('.').unwrap_or(("", who));
                    self.try_say("measure", key, &json!({ "what": measure, "who": who, "within": within, "last": last, "counter": last }))
                };
                let said = say(&format!("{measure}.*")).or_else(|| say("*.*"));
                said.unwrap_or_else(|| name.into())
            }
            None => self.find("measure", name).unwrap_or(name).into(),
        }
    }

    /// The words for something that a party has, such as `hp`. A counter goes by its own name.
    pub fn supply(self, name: &str) -> &str {
        self.find("counter", name).unwrap_or(name)
    }

    /// The words for an item. One that a fighter came with is named after him, as in `orc's shield`.
    pub fn item(self, name: &str) -> String {
        let his = name.rsplit_once("'s ").and_then(|(who, what)| {
            let key = what.trim_end_matches('+');
            Some(json!({ "who": who, "what": format!("{}{}", self.find("term", key)?, &what[key.len()..]) }))
        });
        his.filter(|_| self.lang != Lang::En)
            .map_or(name.into(), |it| self.say("story", "his", &it))
    }

    /// The words for one value of a field. A choice speaks for itself; a number needs its field.
    pub fn setting(self, path: &str, value: &Value) -> String {
        let field = self.term(path.rsplit('.').next().unwrap_or(path));
        match value {
            Value::Null => {
                let default = self.try_say("default", path, value);
                default.unwrap_or_else(|| self.say("story", "as-given", value))
            }
            Value::String(text) if text.parse::<i64>().is_ok() && path != "expression" => {
                format!("{field} {text}")
            }
            Value::String(name) => self.find("term", &self.key(name, &[])).unwrap_or(name).into(),
            Value::Bool(is_on) => {
                self.say("story", "switch", &json!({ "field": field, "on": is_on }))
            }
            Value::Array(list) if list.iter().any(Value::is_object) => field.into(),
            other => format!("{field} {}", self.lang.number(written(other))),
        }
    }

    /// The key that `written` names, in any case and in either language; else `written`, folded.
    ///
    /// If `among` lists any keys, only those are looked at.
    pub fn key(self, written: &str, among: &[&str]) -> String {
        if among.contains(&written) || (among.is_empty() && self.find("term", written).is_some()) {
            return written.into();
        }
        let folded = fold(written);
        if let Some(key) = among.iter().find(|key| fold(key) == folded) {
            return (*key).into();
        }
        let names = || {
            COMMON.lines().chain(self.wording.lines()).filter(|([section, key], _)| {
                matches!(*section, "term" | "alias") && (among.is_empty() || among.contains(key))
            })
        };
        let named = names().find(|([_, key], _)| *key == folded).or_else(|| {
            names().find(|([section, _], texts)| {
                let is_list = *section == "alias";
                let mut each = texts.iter().flat_map(|text| text.split(|c| is_list && c == ','));
                each.any(|name| fold(name) == folded)
            })
        });
        named.map_or(folded, |([_, key], _)| key.into())
    }

    /// The field that `written` names in either language. A kind or a phrase may have the same words, but no such key.
    pub(crate) fn field(self, written: &str) -> String {
        let keys = COMMON.lines().chain(self.wording.lines()).map(|([_, key], _)| key);
        crate::names::field_name(
            &self.key(written, &Vec::from_iter(keys.filter(|key| !key.contains([' ', '.', '-'])))),
        )
    }

    /// The key itself, and each name that it has in either language.
    pub(crate) fn spellings(self, key: &str) -> impl Iterator<Item = &str> {
        let texts = |section| [self.wording, &COMMON].map(|it| it.find(section, key));
        let terms = texts("term").into_iter().flatten().take(1).flatten();
        let aliases = texts("alias").into_iter().flatten().flatten().flat_map(|it| it.split(", "));
        [key].into_iter().chain(terms.chain(aliases).map(|spelling| spelling as &str))
    }

    /// A character's name, unless he only goes by his role.
    pub(crate) fn name(self, name: &str) -> &str {
        self.find("role", name).unwrap_or(name)
    }

    fn find(self, section: &str, key: &str) -> Option<&'static str> {
        let of_kind = matches!(section, "story" | "measure").then_some(self.kind);
        let own = of_kind.into_iter().chain([section]).find_map(|at| self.wording.find(at, key));
        Some(own.or_else(|| COMMON.find(section, key))?[self.lang as usize])
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

impl Default for Words {
    fn default() -> Self {
        Self::common(Lang::default())
    }
}
