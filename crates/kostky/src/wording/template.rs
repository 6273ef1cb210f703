//! Fills in a line of the catalogue.
//!
//! | Slot | Gives |
//! |---|---|
//! | `{x}` | the parameter; a list with commas |
//! | `{+x}` | a number with its sign |
//! | `{#x}` | the term of that key |
//! | `{x/one/few/many}` | the number and its noun; English has no `few` |
//! | `{?x/text}` | the text, with `%` for the parameter, unless that is false, 0, empty or absent |
//! | `{!x/text}` | the text in just those cases |

use serde_json::Value;

use super::{Lang, Words};

pub(super) fn fill(template: &str, params: &Value, words: Words) -> String {
    let mut text = String::with_capacity(template.len() + 16);
    let mut rest = template;
    while let Some((before, (slot, after))) =
        rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
    {
        text.push_str(before);
        text.push_str(&fill_slot(slot, params, words));
        rest = after;
    }
    text + rest
}

fn fill_slot(slot: &str, params: &Value, words: Words) -> String {
    let (head, forms) = slot.split_once('/').unwrap_or((slot, ""));
    let name = head.trim_start_matches(['+', '#', '?', '!']);
    let value = &params[name];
    let is_name = matches!(name, "who" | "target");
    let plain = || match value.as_str() {
        Some(who) if is_name => words.name(who).into(),
        _ => show(value, words, head.contains('#')),
    };
    match head.chars().next() {
        Some('?') if holds(value) => forms.replace('%', &plain()),
        Some('!') if !holds(value) => forms.into(),
        Some('?' | '!') => String::new(),
        Some('+') if value.as_f64() >= Some(0.0) => format!("+{}", plain()),
        _ if forms.is_empty() => plain(),
        _ => format!("{} {}", plain(), noun(forms, value.as_i64(), words.lang)),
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
    forms.split('/').nth(form).unwrap_or(forms)
}

fn show(value: &Value, words: Words, as_term: bool) -> String {
    match value {
        Value::String(key) if as_term => words.term(key).into(),
        Value::String(text) => text.clone(),
        Value::Array(list) => {
            list.iter().map(|entry| show(entry, words, as_term)).collect::<Vec<_>>().join(", ")
        }
        Value::Number(number) => words.lang.number(digits(number)),
        // One term of a pool.
        Value::Object(item) if item.contains_key("source") => {
            format!("{} {}", show(&value["source"], words, true), value["amount"])
        }
        // JSON has no NaN, so one arrives as null.
        Value::Null => "NaN".into(),
        other => other.to_string(),
    }
}

/// A whole number in full, and any other to six significant digits.
fn digits(number: &serde_json::Number) -> String {
    let Some(real) = number.as_f64().filter(|_| number.is_f64()) else { return number.to_string() };
    let rounded: f64 = format!("{real:.5e}").parse().unwrap_or(real);
    let shown = if real.abs() < 1e6 { rounded } else { real.round() };
    if shown == 0.0 || (1e-6..1e15).contains(&shown.abs()) {
        shown.to_string()
    } else {
        format!("{rounded:e}")
    }
}
