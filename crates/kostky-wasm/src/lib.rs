//! The WebAssembly module inside the npm package, which `js/` wraps in types.
//!
//! Each call takes its options and its input in JSON. It gives its answer in JSON, or throws its
//! error in JSON.

mod json;
mod play;

use std::ops::ControlFlow;

use kostky::{Document, Error, Options, Registry, Scenario, sweep::Probe};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// `None` stands for an answer with a whole number that JavaScript would round.
type Answer = Result<Option<String>, String>;

/// They are all in memory at once.
const MOST_ROWS: f64 = 100_000.0;

fn ask<T: Serialize>(
    options: &str,
    input: &str,
    verb: impl FnOnce(Value, Options) -> Result<T, Error>,
) -> Answer {
    let answer = json::read(options).and_then(|options| {
        let options = Options::from_value(&options)?;
        let lang = options.lang;
        verb(json::read(input)?, options).map_err(|error| error.in_language(lang))
    });
    answer.map(|answer| json::write(&answer)).map_err(|e| json::write(&e).unwrap_or_default())
}

fn open(input: &Value) -> Result<Scenario, Error> {
    match input {
        Value::String(line) => Document::of_line(line).check(),
        scenario => Scenario::from_value(scenario),
    }
}

/// What needs no dice.
#[wasm_bindgen]
pub fn calc(options: &str, input: &str) -> Answer {
    ask(options, input, |input, options| Ok(open(&input)?.calc(&options)))
}

/// One resolution. The module has no entropy of its own, so the host offers a `fresh` seed.
#[wasm_bindgen]
pub fn roll(options: &str, input: &str, fresh: u64) -> Answer {
    ask(options, input, |input, mut options| {
        options.seed = options.seed.or((!options.is_scripted()).then_some(fresh));
        open(&input)?.roll(&options)
    })
}

/// Exact odds.
#[wasm_bindgen]
pub fn odds(options: &str, input: &str, fresh: u64) -> Answer {
    ask(options, input, |input, mut options| {
        options.seed = options.seed.or(Some(fresh));
        open(&input)?.odds(&options)
    })
}

/// Odds from many trials.
#[wasm_bindgen]
pub fn simulate(options: &str, input: &str, fresh: u64) -> Answer {
    ask(options, input, |input, mut options| {
        options.seed = options.seed.or(Some(fresh));
        open(&input)?.simulate(&options)
    })
}

/// Each trial's measures.
#[wasm_bindgen]
pub fn rows(options: &str, input: &str, fresh: u64) -> Answer {
    ask(options, input, |input, mut options| {
        options.seed = options.seed.or(Some(fresh));
        Error::check_range("trials", options.trials.unwrap_or(1) as f64, 1.0..=MOST_ROWS)?;
        let scenario = open(&input)?;
        let rows = scenario.rows(&options)?;
        let mut table = json!({ "seed": rows.seed().to_string(), "columns": rows.columns(), "versions": rows.versions() });
        table["rows"] = json!(rows.collect::<Result<Vec<_>, _>>()?);
        Ok(table)
    })
}

/// Which numbers matter, for a `[scenario, measure, is_exact]`.
#[wasm_bindgen]
pub fn sensitivity(options: &str, asked: &str, fresh: u64) -> Answer {
    ask(options, asked, |asked, mut options| {
        options.seed = options.seed.or(Some(fresh));
        let probe = Registry::builtin()
            .probe(&asked[0].clone().into(), asked[1].as_str().unwrap_or_default())?;
        let verb = if asked[2] == true { Probe::odds } else { Probe::simulate };
        verb(&probe, &options, &|_| ControlFlow::Continue(()))
    })
}

/// The scenario of a `[scenario, setting]`, as `--set` changes it.
#[wasm_bindgen]
pub fn set(options: &str, pair: &str) -> Answer {
    ask(options, pair, |pair, _| {
        let mut document = Document::from(pair[0].clone());
        document.apply(pair[1].as_str().unwrap_or_default()).map(|()| Value::from(document))
    })
}

/// The best play.
#[wasm_bindgen]
pub fn advise(options: &str, input: &str, fresh: u64) -> Answer {
    ask(options, input, |input, mut options| {
        options.seed = options.seed.or(Some(fresh));
        open(&input)?.advise(&options)
    })
}

/// The presets, for menus.
#[wasm_bindgen]
pub fn presets(options: &str) -> Answer {
    ask(options, "null", |_, options| Ok(kostky::presets(options.lang)))
}

/// The words for a `[kind, key]`: a field or a choice, or else a measure or a value.
#[wasm_bindgen]
pub fn label(options: &str, pair: &str, is_measure: bool) -> Answer {
    ask(options, pair, |pair, Options { lang, .. }| {
        let [kind, key] = [0, 1].map(|at| pair[at].as_str().unwrap_or_default());
        Ok(if is_measure { lang.measure(kind, key) } else { lang.term(kind, key).into() })
    })
}
