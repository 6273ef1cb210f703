//! The WebAssembly module inside the npm package. Input comes as JSON text, so that the command's
//! own reader checks it, and an answer is left in memory; `js/` wraps both in types.

mod answer;

use answer::Answer;
use kostky::{Document, Error, Options, Scenario, Sink, Syntax};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// An object has no lines for an error to point to, so only its value is kept.
fn read(text: &str) -> Result<Value, Error> {
    Document::parse(text, Syntax::Json).map(Value::from)
}

fn open(input: &str) -> Result<Scenario, Error> {
    match &read(input)? {
        Value::String(expression) => Scenario::from_notation(expression),
        scenario => Scenario::from_value(scenario),
    }
}

fn answer(options: &str, verb: &dyn Fn(Options, &mut Answer) -> Result<(), Error>) -> usize {
    answer::leave(&|answer| {
        let options = read(options).and_then(|value| Options::from_value(&value));
        let done = options.and_then(|options| {
            let lang = options.lang;
            verb(options, answer).map_err(|error| error.in_language(lang))
        });
        done.map_err(|error| answer.put(&error)).is_ok()
    })
}

/// What needs no dice.
#[wasm_bindgen]
pub fn calc(input: &str, options: &str) -> usize {
    answer(options, &|options, answer| {
        answer.put(&open(input)?.calc(&options));
        Ok(())
    })
}

/// One resolution. The module has no entropy of its own, so the host offers a `fresh` seed.
#[wasm_bindgen]
pub fn roll(input: &str, options: &str, fresh: f64) -> usize {
    answer(options, &|mut options, answer| {
        options.seed = options.seed.or((!options.is_scripted()).then_some(fresh as u64));
        answer.put(&open(input)?.roll(&options)?);
        Ok(())
    })
}

/// Exact odds.
#[wasm_bindgen]
pub fn odds(input: &str, options: &str) -> usize {
    answer(options, &|options, answer| {
        answer.put(&open(input)?.odds(&options)?);
        Ok(())
    })
}

/// Odds from many trials.
#[wasm_bindgen]
pub fn simulate(input: &str, options: &str, fresh: f64) -> usize {
    answer(options, &|mut options, answer| {
        options.seed = options.seed.or(Some(fresh as u64));
        answer.put(&open(input)?.simulate(&options)?);
        Ok(())
    })
}

/// The presets, for menus.
#[wasm_bindgen]
pub fn presets(options: &str) -> usize {
    answer(options, &|options, answer| {
        answer.put(&kostky::presets(options.lang));
        Ok(())
    })
}

/// The words for a kind's field or choice, or for one of its measures or values.
#[wasm_bindgen]
pub fn label(kind: &str, key: &str, is_measure: bool, options: &str) -> usize {
    answer(options, &|Options { lang, .. }, answer| {
        answer.put(&if is_measure { lang.measure(kind, key) } else { lang.term(kind, key).into() });
        Ok(())
    })
}
