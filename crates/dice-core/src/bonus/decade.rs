//! The twenty numbers that every DrD+ table is made of.

/// The values of the bonuses 0 to 19, in tenths.
pub(super) const DIGITS: [u8; 20] =
    [10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 70, 80, 90];

/// The nearest row for each twentieth from 0 to 10. Halfway between two rows is always a twentieth.
const ROWS: [u8; 201] = {
    let mut rows = [0; 201];
    let (mut twentieths, mut row) = (0, 0);
    while twentieths < rows.len() {
        let next = if row >= 19 { 100 } else { DIGITS[row + 1] };
        if row < 20 && twentieths >= (DIGITS[row] + next) as usize {
            row += 1;
        }
        rows[twentieths] = row as u8;
        twentieths += 1;
    }
    rows
};

/// The powers of ten that a float holds exactly.
const POWERS: [f64; 23] = {
    let (mut powers, mut at) = ([1.0; 23], 1);
    while at < powers.len() {
        powers[at] = powers[at - 1] * 10.0;
        at += 1;
    }
    powers
};

/// `number · 10^exponent`. Dividing by an exact power gives the float that `0.11` parses to.
#[inline]
pub(super) fn scale(number: f64, exponent: i32) -> f64 {
    let size = exponent.unsigned_abs();
    let power = POWERS.get(size as usize).copied().unwrap_or_else(|| libm::exp10(size.into()));
    if exponent < 0 { number / power } else { number * power }
}

/// The bonus of the table value nearest to a positive `value`.
#[inline]
pub(super) fn nearest_row(value: f64) -> i32 {
    let decade = libm::log10(value).floor() as i32;
    // The nudge lifts 1.15, which as a float is a little less, onto its tie.
    let twentieths = scale(value, -decade) * 20.0 * (1.0 + 1e-14);
    20 * decade + i32::from(ROWS[(twentieths as usize).min(200)])
}
