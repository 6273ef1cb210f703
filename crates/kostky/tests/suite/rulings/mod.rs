//! Scenes that are easily answered wrongly, each with its right answer or its refusal.

mod abilities;
mod days;
mod k6;
mod nwod;
mod orders;
mod sides;
mod states;

use kostky::{Document, Lang, Options};
use serde_json::{Value, json};

#[track_caller]
fn mean(scenario: &Value, measure: &str) -> f64 {
    let scenario = Document::from(scenario.clone()).check().unwrap();
    scenario.odds(&Options::new()).unwrap().measures[measure].mean
}

/// The report of a roll on these faces.
#[track_caller]
fn rolled(scenario: &Value, faces: &[u32]) -> Value {
    let scenario = Document::from(scenario.clone()).check().unwrap();
    json!(scenario.roll(&Options::new().faces(faces.to_vec())).unwrap())
}

/// The code and the path of its refusal, which both languages have words for.
#[track_caller]
fn refusal(scenario: &Value) -> String {
    let error = Document::from(scenario.clone()).check().unwrap_err();
    let czech = error.clone().in_language(Lang::Cs).message();
    assert!(czech != error.message() && !czech.contains('⟦'), "{error}");
    format!("{} at {}", error.code(), error.path())
}

/// The scenario with these fields laid over it.
fn with(scenario: &Value, fields: Value) -> Value {
    let mut scenario = scenario.clone();
    scenario.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    scenario
}
