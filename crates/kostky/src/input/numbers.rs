//! Numbers as people type them.

use super::json;
use crate::data::params;
use crate::{Error, short::split};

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
        // Most texts that come here are presets' names.
        if text.bytes().next().is_some_and(|b| b.is_ascii_alphabetic() && !b"iInN".contains(&b)) {
            return Ok(None);
        }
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
                let params = params! { "value": text, "grouped": grouped, "decimal": decimal };
                return Err(Error::new("ambiguous-number", "", params));
            }
        }
        let fraction = || read_decimal(&plain.replace(',', ".")).map(Self::of_float);
        Ok(plain.parse().ok().map(Self::Whole).or_else(fraction))
    }

    pub(super) fn as_f64(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Fraction(number) => number,
        }
    }
}

/// What `str::parse` gives, by way of the JSON parser. Having both would add 13 kB of tables to the
/// WebAssembly module.
pub(crate) fn read_decimal(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    match text.as_str() {
        "nan" => return Some(f64::NAN),
        "inf" | "infinity" => return Some(sign * f64::INFINITY),
        _ => {}
    }
    let (digits, power) = split(&text, b'e');
    let (whole, part) = split(digits, b'.');
    let (part, power) = (part.unwrap_or(""), power.unwrap_or("0"));
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if !are_digits(&[whole, part].concat())
        || !are_digits(power.strip_prefix(['+', '-']).unwrap_or(power))
    {
        return None;
    }
    let whole = whole.trim_start_matches('0');
    let zero = if whole.is_empty() { "0" } else { "" };
    let number = json::parse(&format!("{zero}{whole}.{part}0e{power}")).ok();
    // It is well formed by now, so only its size can be refused.
    Some(sign * number.and_then(|number| number.as_f64()).unwrap_or(f64::INFINITY))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_decimal_is_read_as_rust_reads_it(
            text in r"[+-]?([0-9]{0,22}\.?[0-9]{0,22}([eE][+-]?[0-9]{0,12})?|(?i-u:inf|infinity|nan))|[0-9.e+x -]{0,6}"
        ) {
            let expected = text.parse::<f64>().ok();
            prop_assert_eq!(format!("{:?}", super::read_decimal(&text)), format!("{expected:?}"));
        }
    }
}
