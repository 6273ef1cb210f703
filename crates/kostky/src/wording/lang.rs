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
    /// A number to so many significant digits, or to its whole part if that has more.
    ///
    /// ```
    /// use kostky::Lang;
    ///
    /// assert_eq!([1.0 / 3.0, 12345.6, 2e-9].map(|it| Lang::Cs.figure(it, 3)), ["0,333", "12346", "2e-9"]);
    /// ```
    pub fn figure(self, number: f64, digits: usize) -> String {
        let rounded: f64 = format!("{number:.*e}", digits.max(1) - 1).parse().unwrap_or(number);
        self.number(match rounded.abs() {
            0.0 => "0".into(),
            ..1e-4 | 1e15.. => format!("{rounded:e}"),
            size if size.log10() >= digits as f64 => number.round().to_string(),
            _ => rounded.to_string(),
        })
    }

    /// A probability in whole points, which never rounds the rare to 0 or the likely to 100.
    pub fn percent(self, probability: f64) -> String {
        match probability {
            ..1e-9 => "0 %".into(),
            ..0.005 => "<1 %".into(),
            0.995..0.999_999_999 => ">99 %".into(),
            _ => format!("{:.0} %", probability * 100.0),
        }
    }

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
