//! Fills in a line of words. [`Wording`](super::Wording) lists the slots.

use serde_json::Value;

use super::{Lang, Words};

pub(super) fn fill(template: &str, params: &Value, words: Words) -> String {
    Line { params, words }.fill(template, "%")
}

#[derive(Clone, Copy)]
struct Line<'a> {
    params: &'a Value,
    words: Words,
}

impl Line<'_> {
    /// `it` is what a `%` stands for. What is filled in is never read as a template.
    fn fill(self, template: &str, it: &str) -> String {
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, slot, after)) = first_slot(rest) {
            text += &before.replace('%', it);
            text += &self.fill_slot(slot);
            rest = after;
        }
        text + &rest.replace('%', it)
    }

    fn fill_slot(self, slot: &str) -> String {
        let (head, forms) = slot.split_once('/').unwrap_or((slot, ""));
        let name = head.trim_start_matches(['?', '!', '~', '+', '=', '#', '>']);
        let (signs, value) = (&head[..head.len() - name.len()], &self.params[name]);
        let shown = || self.show(name, signs.chars().next_back());
        match signs.chars().next() {
            Some('?') if holds(value) => self.fill(forms, &shown()),
            Some('!') if !holds(value) => self.fill(forms, "%"),
            Some('?' | '!') => String::new(),
            Some('~') => {
                let sign = value.as_i64().unwrap_or_default().signum();
                let form = nth_form(forms, (sign + 1).unsigned_abs() as usize);
                self.fill(form, shown().trim_start_matches('-'))
            }
            _ if forms.is_empty() => shown(),
            _ => {
                let form = nth_form(forms, plural(value.as_f64(), self.words.lang()));
                match forms.contains('%') {
                    true => self.fill(form, &shown()),
                    false => format!("{} {form}", shown()),
                }
            }
        }
    }

    fn show(self, name: &str, sign: Option<char>) -> String {
        let (words, Some(value)) = (self.words, self.params.get(name)) else {
            return format!("⟦{name}⟧");
        };
        match (sign, value) {
            (_, Value::String(who)) if matches!(name, "who" | "target") => words.name(who).into(),
            (_, Value::String(item)) if name == "item" => words.item(item),
            (Some('>'), Value::String(key)) => {
                // Without this parameter, the line cannot call for itself.
                let mut others = self.params.clone();
                others[name].take();
                words.try_say(name, key, &others).unwrap_or_else(|| words.term(key).into())
            }
            (Some('+'), Value::Array(terms)) => sum(terms, words),
            (Some('='), Value::Array(terms)) => sum(terms, words).trim_start_matches("+ ").into(),
            (Some('+'), _) if value.as_f64() >= Some(0.0) => {
                format!("+{}", show(value, words, false))
            }
            _ => show(value, words, sign == Some('#')),
        }
    }
}

/// The text before the first slot, the slot with any that it holds, and the text after.
fn first_slot(template: &str) -> Option<(&str, &str, &str)> {
    let (before, open) = template.split_once('{')?;
    let mut depth = 1;
    let (slot, after) = open.split_once(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((before, slot, after))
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

/// The last form stands for those that are left out.
fn nth_form(forms: &str, place: usize) -> &str {
    forms.split('/').take(place + 1).last().unwrap_or(forms)
}

/// Czech has a form for one, for a few, for many and for a fraction.
fn plural(count: Option<f64>, lang: Lang) -> usize {
    match (count, lang) {
        (Some(1.0), _) => 0,
        (Some(2.0 | 3.0 | 4.0), Lang::Cs) | (_, Lang::En) => 1,
        (Some(count), _) if count.fract() != 0.0 => 3,
        _ => 2,
    }
}

/// `+ Physique 3 - armour 1`
fn sum(terms: &[Value], words: Words) -> String {
    let each = terms.iter().map(|term| {
        let amount = term["amount"].as_i64().unwrap_or_default();
        let sign = if amount < 0 { '-' } else { '+' };
        format!("{sign} {} {}", source(term, words), amount.unsigned_abs())
    });
    Vec::from_iter(each).join(" ")
}

/// Where a term comes from. The table's own name for that is not translated.
fn source(term: &Value, words: Words) -> String {
    term["name"].as_str().map_or_else(|| show(&term["source"], words, true), String::from)
}

fn show(value: &Value, words: Words, as_term: bool) -> String {
    match value {
        Value::String(word) => if as_term { words.term(word) } else { word }.into(),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) => words.lang().figure(float, 6),
            None => number.to_string(),
        },
        Value::Bool(switch) => switch.to_string(),
        Value::Array(list) => {
            Vec::from_iter(list.iter().map(|entry| show(entry, words, as_term))).join(", ")
        }
        // One term of a pool.
        Value::Object(_) => {
            format!("{} {}", source(value, words), show(&value["amount"], words, false))
        }
        // JSON has no NaN, so one arrives as null.
        Value::Null => "NaN".into(),
    }
}
