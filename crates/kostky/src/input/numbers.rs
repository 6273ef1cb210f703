//! Numbers as people type them.

use crate::{Error, data::params, short::split};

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

/// Takes what `str::parse` takes, and gives the same up to 15 digits and 22 places. Beyond that the
/// last bits may differ, which spares the WebAssembly module 13 kB of tables.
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
    let (number, dropped) = leading_digits(&[whole, part].concat())?;
    let places =
        leading_digits(power.strip_prefix(['+', '-']).unwrap_or(power))?.0.min(1 << 40) as i64;
    let power = if power.starts_with('-') { -places } else { places } + dropped - part.len() as i64;

    // Powers of ten are exact up to the 22nd.
    let (mut number, mut left) = (number as f64, power.abs().min(700));
    while left > 0 {
        let scale = (0..left.min(22)).fold(1.0, |scale, _| scale * 10.0);
        number = if power < 0 { number / scale } else { number * scale };
        left -= 22;
    }
    Some(sign * number)
}

/// As many digits as fit, and how many more there are. `None` unless the text is all digits.
fn leading_digits(text: &str) -> Option<(u64, i64)> {
    let (mut number, mut dropped) = (0, 0);
    for digit in text.chars() {
        match u64::from(digit.to_digit(10)?) {
            digit if number < 1 << 60 => number = number * 10 + digit,
            _ => dropped += 1,
        }
    }
    (!text.is_empty()).then_some((number, dropped))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::read_decimal;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_short_decimal_is_read_exactly(
            text in r"[+-]?([0-9]{0,7}\.?[0-9]{0,8}([eE][+-]?[0-9]?)?|(?i-u:inf|infinity|nan))|[0-9.e+x -]{0,3}"
        ) {
            let expected = text.parse::<f64>().ok();
            prop_assert_eq!(format!("{:?}", read_decimal(&text)), format!("{expected:?}"));
        }

        #[test]
        fn a_long_one_is_read_closely(text in r"[0-9]{1,30}\.[0-9]{0,30}e-?([0-9]{1,3}|[0-9]{30})") {
            let (read, expected) = (read_decimal(&text).unwrap(), text.parse::<f64>().unwrap());
            prop_assert!(read == expected || (read - expected).abs() <= expected * 2e-15 + 1e-320);
        }
    }
}
