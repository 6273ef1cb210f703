//! Numbers as people type them.

use serde::de::Visitor;
use serde_json::json;

use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) enum Number {
    Whole(i128),
    Fraction(f64),
}

impl Number {
    pub(super) fn of_json(number: &serde_json::Number) -> Self {
        number
            .as_i128()
            .map_or_else(|| Self::of_float(number.as_f64().unwrap_or(f64::NAN)), Self::Whole)
    }

    /// `3.0` is 3, as long as a float is sure to have kept every digit.
    fn of_float(number: f64) -> Self {
        let is_whole = number.fract() == 0.0 && number.abs() < 9e15;
        if is_whole { Self::Whole(number as i128) } else { Self::Fraction(number) }
    }

    /// Reads `"7,5"`, `"−3"` and `"1 000"`. `None` if the text is no number.
    pub(super) fn of_text(text: &str) -> Result<Option<Self>, Error> {
        let mut groups = text.split_whitespace();
        let mut plain = groups.next().unwrap_or_default().replace(['−', '–'], "-");
        for group in groups {
            if group.bytes().take_while(u8::is_ascii_digit).count() != 3 {
                return Ok(None);
            }
            plain.push_str(group);
        }
        if let Some((whole, part)) = plain.split_once(',') {
            let whole = whole.trim_start_matches(['-', '+']);
            let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
            let could_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            if could_group && part.len() == 3 && digits(whole) && digits(part) {
                let (grouped, decimal) = (plain.replace(',', ""), plain.replace(',', "."));
                let params = json!({ "value": text, "grouped": grouped, "decimal": decimal });
                return Err(Error::new("ambiguous-number", "", params));
            }
        }
        let fraction = || plain.replace(',', ".").parse().ok().map(Self::of_float);
        Ok(plain.parse().ok().map(Self::Whole).or_else(fraction))
    }

    pub(super) fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Whole(number) if i64::try_from(number).is_ok() => {
                visitor.visit_i64(number as i64)
            }
            _ => visitor.visit_f64(self.as_f64()),
        }
    }

    pub(super) fn as_f64(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Fraction(number) => number,
        }
    }
}
