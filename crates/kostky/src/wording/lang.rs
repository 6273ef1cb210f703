use serde::{Deserialize, Serialize};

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
    /// A number as this language writes it: `0.5`, or `0,5`.
    pub fn number(self, digits: String) -> String {
        if self == Self::Cs { digits.replace('.', ",") } else { digits }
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
