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

use super::{Lang, Words};
use crate::{
    data::{Node, Tape, Token},
    input::read_decimal,
    short::split,
};

/// Each text, and the slot after it.
pub(super) struct Template(Vec<(&'static str, Option<Slot>)>);

struct Slot {
    name: &'static str,
    /// Its first sign, if it has any.
    sign: u8,
    is_term: bool,
    is_character: bool,
    forms: Option<&'static str>,
}

impl Template {
    pub(super) fn parse(line: &'static str) -> Self {
        let (mut pieces, mut rest) = (Vec::new(), Some(line));
        while let Some((text, open)) = rest.map(|rest| split(rest, b'{')) {
            let slot = open.map(|open| split(open, b'}'));
            pieces.push((text, slot.map(|(slot, _)| Slot::parse(slot))));
            rest = slot.and_then(|(_, after)| after);
        }
        Self(pieces)
    }

    pub(super) fn fill(&self, params: &Tape, words: Words) -> String {
        let mut text = String::with_capacity(96);
        for (before, slot) in &self.0 {
            if !before.is_empty() {
                text.push_str(before);
            }
            if let Some(slot) = slot {
                slot.fill(&mut text, params.get(slot.name), words);
            }
        }
        text
    }
}

impl Slot {
    fn parse(slot: &'static str) -> Self {
        let (head, forms) = split(slot, b'/');
        let (signs, name) = head.split_at(head.bytes().take_while(|b| b"+#?!".contains(b)).count());
        Self {
            name,
            sign: signs.bytes().next().unwrap_or_default(),
            is_term: signs.ends_with('#'),
            is_character: matches!(name, "who" | "target"),
            forms,
        }
    }

    fn fill(&self, text: &mut String, value: Node<'_>, words: Words) {
        let plain = |text: &mut String| match self.is_character.then(|| value.as_str()) {
            Some(Some(who)) => text.push_str(words.name(who)),
            _ => show(text, value, words, self.is_term),
        };
        match (self.sign, self.forms) {
            (b'?', Some(form)) if holds(value) => {
                let (before, after) = split(form, b'%');
                text.push_str(before);
                if let Some(after) = after {
                    plain(text);
                    text.push_str(after);
                }
            }
            (b'!', Some(form)) if !holds(value) => text.push_str(form),
            (b'?' | b'!', _) => {}
            (b'+', _) if as_number(value) >= Some(0.0) => {
                text.push('+');
                plain(text);
            }
            (_, None) => plain(text),
            (_, Some(forms)) => {
                plain(text);
                text.push(' ');
                text.push_str(noun(forms, value.as_whole(), words.lang));
            }
        }
    }
}

fn as_number(value: Node<'_>) -> Option<f64> {
    match *value.token() {
        Token::Whole(number) => Some(number as f64),
        Token::Float(number) => Some(number),
        _ => None,
    }
}

fn holds(value: Node<'_>) -> bool {
    match *value.token() {
        Token::Null | Token::Bool(false) => false,
        Token::List => value.entries().next().is_some(),
        _ => as_number(value) != Some(0.0) && value.as_str() != Some(""),
    }
}

fn noun(forms: &str, count: Option<i64>, lang: Lang) -> &str {
    let form = match (count, lang) {
        (Some(1), _) => 0,
        (Some(2..=4), Lang::Cs) | (_, Lang::En) => 1,
        _ => 2,
    };
    let rest = (0..form).fold(forms, |rest, _| split(rest, b'/').1.unwrap_or(rest));
    split(rest, b'/').0
}

fn show(text: &mut String, value: Node<'_>, words: Words, as_term: bool) {
    match (*value.token(), value.as_str()) {
        (_, Some(word)) => text.push_str(if as_term { words.term(word) } else { word }),
        (Token::Whole(number), _) => text.push_str(itoa::Buffer::new().format(number)),
        (Token::Float(number), _) => text.push_str(&words.lang.number(six_digits(number))),
        (Token::Bool(switch), _) => text.push_str(if switch { "true" } else { "false" }),
        (Token::List, _) => {
            for (at, entry) in value.entries().enumerate() {
                text.push_str(if at > 0 { ", " } else { "" });
                show(text, entry, words, as_term);
            }
        }
        // One term of a pool.
        (Token::Table, _) => {
            show(text, value.get("source"), words, true);
            text.push(' ');
            show(text, value.get("amount"), words, false);
        }
        // JSON has no NaN, so one arrives as null.
        _ => text.push_str("NaN"),
    }
}

fn six_digits(number: f64) -> String {
    let rounded = format!("{number:.5e}");
    let shown =
        if number.abs() < 1e6 { read_decimal(&rounded).unwrap_or(number) } else { number.round() };
    if shown == 0.0 || (1e-6..1e15).contains(&shown.abs()) {
        return shown.to_string();
    }
    let (digits, power) = split(&rounded, b'e');
    [digits.trim_end_matches('0').trim_end_matches('.'), "e", power.unwrap_or("0")].concat()
}
