//! Quick look-ups, as they are typed at a table.

use drdplus_bonus::{Quantity, Unit};
use serde_json::{Value, json};

use super::{WORDING, durations::seconds_in};
use crate::Lang;

/// The scenario that a few typed words stand for, if they are a look-up.
///
/// | Typed | Is |
/// |---|---|
/// | `950 m`, `2,5 km`, `3 min 20 s` | the bonus of a value |
/// | `+34 km/h` | the value of a bonus, which has a sign |
/// | `3 ⊞ 3 ⊞ 5`, `3 [+] 3`, `3 ⊕ 3`, `3 (+) 3` | a sum of bonuses |
pub fn look_up(text: &str) -> Option<Value> {
    let text = text.trim().replace("[+]", "⊞").replace("(+)", "⊕").replace(['−', '–'], "-");
    if text.contains(['⊞', '⊕']) {
        let bonuses: Vec<i64> =
            text.split(['⊞', '⊕']).map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
        let is_sum = bonuses.len() == 2 || !text.contains('⊕');
        return is_sum.then(|| json!({ "kind": "drdplus.sum", "bonuses": bonuses }));
    }
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).filter(|at| *at > 0)?);
    let is_number =
        number.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "+-.,".contains(c));
    let (unit, field, amount) = match unit_named(unit).filter(|_| is_number) {
        Some(unit) if number.starts_with(['+', '-']) => (unit, "bonus", number.trim().into()),
        Some(unit) => (unit, "value", number.trim().into()),
        None => (Unit::Round, "value", Value::from(seconds(&text)? / seconds_in(Unit::Round)?)),
    };
    let quantity = Quantity::ALL.iter().find(|quantity| quantity.units().contains(&unit))?;
    Some(json!({ "kind": "drdplus.convert", "quantity": quantity, "unit": unit, field: amount }))
}

fn unit_named(name: &str) -> Option<Unit> {
    let key = WORDING.words(Lang::En).key(name, Unit::NAMES);
    Unit::ALL.iter().copied().find(|unit| unit.name() == key)
}

/// Of `200 s` or `3 min 20 s`.
fn seconds(text: &str) -> Option<f64> {
    let words = Vec::from_iter(text.split_whitespace());
    let each = words.chunks(2).map(|pair| {
        let [count, unit] = pair else { return None };
        let seconds = if *unit == "s" { 1.0 } else { seconds_in(unit_named(unit)?)? };
        Some(f64::from(count.parse::<u32>().ok()?) * seconds)
    });
    each.sum()
}
