//! The WebAssembly module inside the npm package, which `js/` wraps in types.
//!
//! Each call takes a question that holds the options and then its other arguments, and
//! gives the address of its answer.

mod answer;
mod question;
mod recycler;

use answer::Answer;
use kostky::{Error, Options, Scenario, Sink};
use question::Question;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

/// Up to here, JavaScript keeps every digit of a whole number.
const MAX_SAFE: u64 = (1 << 53) - 1;

type Verb<'a> = &'a dyn Fn(Value, Options, &mut Answer) -> Result<(), Error>;

#[inline(never)]
fn ask(question: &[u16], verb: Verb<'_>) -> usize {
    answer::leave(&|answer| {
        let mut question = Question(question);
        let done = Options::from_value(&question.value()).and_then(|options| {
            let lang = options.lang;
            verb(question.value(), options, answer).map_err(|error| error.in_language(lang))
        });
        done.map_err(|error| answer.put(&error)).is_ok()
    })
}

#[inline(never)]
fn open(input: Value) -> Result<Scenario, Error> {
    match &input {
        Value::String(expression) => Scenario::from_notation(expression),
        scenario => Scenario::from_value(scenario),
    }
}

/// What needs no dice.
#[wasm_bindgen]
pub fn calc(question: &[u16]) -> usize {
    ask(question, &|input, options, answer| open(input).map(|it| answer.put(&it.calc(&options))))
}

/// One resolution. The module has no entropy of its own, so the host offers a `fresh` seed.
#[wasm_bindgen]
pub fn roll(question: &[u16], fresh: f64) -> usize {
    ask(question, &|input, mut options, answer| {
        options.seed = options.seed.or((!options.is_scripted()).then_some(fresh as u64));
        open(input)?.roll(&options).map(|rolled| answer.put(&rolled))
    })
}

/// Exact odds.
#[wasm_bindgen]
pub fn odds(question: &[u16]) -> usize {
    ask(question, &|input, options, answer| open(input)?.odds(&options).map(|it| answer.put(&it)))
}

/// Odds from many trials.
#[wasm_bindgen]
pub fn simulate(question: &[u16], fresh: f64) -> usize {
    ask(question, &|input, mut options, answer| {
        options.seed = options.seed.or(Some(fresh as u64));
        open(input)?.simulate(&options).map(|odds| answer.put(&odds))
    })
}

/// The presets, for menus.
#[wasm_bindgen]
pub fn presets(question: &[u16]) -> usize {
    ask(question, &|_, options, answer| {
        answer.put(&kostky::presets(options.lang));
        Ok(())
    })
}

/// The words for a `[kind, key]`: a field or a choice, or else a measure or a value.
#[wasm_bindgen]
pub fn label(question: &[u16], is_measure: bool) -> usize {
    ask(question, &|pair, Options { lang, .. }, answer| {
        let [kind, key] = [0, 1].map(|at| pair[at].as_str().unwrap_or_default());
        answer.text(&if is_measure {
            lang.measure(kind, key)
        } else {
            lang.term(kind, key).into()
        });
        Ok(())
    })
}
