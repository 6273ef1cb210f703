//! Fills in a line of words. [`Wording`](super::Wording) lists the slots.

use serde_json::Value;

use super::{Lang, Words};

pub(super) fn fill(template: &str, params: &Value, words: Words) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, (slot, after))) =
        rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
    {
        text += before;
        text += &fill_slot(slot, params, words);
        rest = after;
    }
    text + rest
}

fn fill_slot(slot: &str, params: &Value, words: Words) -> String {
    let (head, forms) = slot.split_once('/').unwrap_or((slot, ""));
    let name = head.trim_start_matches(['+', '#', '?', '!']);
    let (signs, value) = (&head[..head.len() - name.len()], &params[name]);
    let plain = || match (name, value) {
        ("who" | "target", Value::String(who)) => words.name(who).into(),
        _ if params.get(name).is_none() => format!("⟦{name}⟧"),
        _ => show(value, words, signs.ends_with('#')),
    };
    match signs.chars().next() {
        Some('?') if holds(value) => forms.replacen('%', &plain(), 1),
        Some('!') if !holds(value) => forms.into(),
        Some('?' | '!') => String::new(),
        Some('+') if value.as_f64() >= Some(0.0) => format!("+{}", plain()),
        _ if forms.is_empty() => plain(),
        _ => format!("{} {}", plain(), noun(forms, value.as_i64(), words.lang())),
    }
}

fn holds(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(switch) => *switch,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(list) => !list.is_empty(),
        Value::Object(_) => true,
    }
}

fn noun(forms: &str, count: Option<i64>, lang: Lang) -> &str {
    let form = match (count, lang) {
        (Some(1), _) => 0,
        (Some(2..=4), Lang::Cs) | (_, Lang::En) => 1,
        _ => 2,
    };
    forms.split('/').take(form + 1).last().unwrap_or(forms)
}

fn show(value: &Value, words: Words, as_term: bool) -> String {
    match value {
        Value::String(word) => if as_term { words.term(word) } else { word }.into(),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) => words.lang().number(six_digits(float)),
            None => number.to_string(),
        },
        Value::Bool(switch) => switch.to_string(),
        Value::Array(list) => {
            Vec::from_iter(list.iter().map(|entry| show(entry, words, as_term))).join(", ")
        }
        // One term of a pool.
        Value::Object(_) => {
            let [source, amount] = [&value["source"], &value["amount"]];
            format!("{} {}", show(source, words, true), show(amount, words, false))
        }
        // JSON has no NaN, so one arrives as null.
        Value::Null => "NaN".into(),
    }
}

fn six_digits(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    let shown = if number.abs() < 1e6 { rounded } else { number.round() };
    match shown == 0.0 || (1e-6..1e15).contains(&shown.abs()) {
        true => shown.to_string(),
        false => format!("{rounded:e}"),
    }
}
