//! The WebAssembly module inside the npm package. Everything crosses as JSON text, so that the
//! command's own reader checks it; `js/` wraps that in types.

use kostky::{Document, Error, Options, Scenario, Syntax};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// An object has no lines for an error to point to, so only its value is kept.
fn read(text: &str) -> Result<Value, Error> {
    Document::parse(text, Syntax::Json).map(Value::from)
}

fn open(input: &str) -> Result<Scenario, Error> {
    match read(input)? {
        Value::String(expression) => Scenario::from_notation(&expression),
        scenario => Document::from(scenario).check(),
    }
}

fn with_options(
    options: &str,
    verb: impl FnOnce(Options) -> Result<String, Error>,
) -> Result<String, String> {
    let options = read(options)
        .and_then(|value| Options::from_value(&value))
        .map_err(|error| json(&error))?;
    let lang = options.lang;
    verb(options).map_err(|error| json(&error.in_language(lang)))
}

/// What needs no dice.
#[wasm_bindgen]
pub fn calc(input: &str, options: &str) -> Result<String, String> {
    with_options(options, |options| Ok(json(&open(input)?.calc(&options))))
}

/// One resolution. The module has no entropy of its own, so the host offers a `fresh` seed.
#[wasm_bindgen]
pub fn roll(input: &str, options: &str, fresh: f64) -> Result<String, String> {
    with_options(options, |mut options| {
        options.seed = options.seed.or((!options.is_scripted()).then_some(fresh as u64));
        Ok(json(&open(input)?.roll(&options)?))
    })
}

/// Exact odds.
#[wasm_bindgen]
pub fn odds(input: &str, options: &str) -> Result<String, String> {
    with_options(options, |options| Ok(json(&open(input)?.odds(&options)?)))
}

/// Odds from many trials.
#[wasm_bindgen]
pub fn simulate(input: &str, options: &str, fresh: f64) -> Result<String, String> {
    with_options(options, |mut options| {
        options.seed = options.seed.or(Some(fresh as u64));
        Ok(json(&open(input)?.simulate(&options)?))
    })
}

/// The presets, for menus.
#[wasm_bindgen]
pub fn presets(options: &str) -> Result<String, String> {
    with_options(options, |options| Ok(json(&kostky::presets(options.lang))))
}

/// The words for a kind's field or choice, or for one of its measures or values.
#[wasm_bindgen]
pub fn label(kind: &str, key: &str, is_measure: bool, options: &str) -> Result<String, String> {
    with_options(options, |Options { lang, .. }| {
        Ok(if is_measure { lang.measure(kind, key) } else { lang.term(kind, key).into() })
    })
}
