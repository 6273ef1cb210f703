//! What a release refused is refused with the same code, at the same field.

use kostky::{Axis, Document, Error, Lang, Options, Sweep};
use serde_json::{Value, json};

/// Reads the case's input, and takes it as far as its verb.
fn attempt(case: &Value) -> Result<(), Error> {
    let options = Options::from_value(case.get("options").unwrap_or(&json!({ "seed": 1 })))?;
    let mut document = match (case["file"].as_str(), case.get("bytes")) {
        (Some(text), _) => Document::from_bytes(text.as_bytes(), None)?,
        (_, Some(bytes)) => {
            Document::from_bytes(&serde_json::from_value::<Vec<u8>>(bytes.clone()).unwrap(), None)?
        }
        _ => case["scenario"].clone().into(),
    };
    if let Some(setting) = case["set"].as_str() {
        document.apply(setting)?;
    }
    if let Some(axes) = case["sweep"].as_array() {
        let axes = axes.iter().map(|axis| Axis::parse(axis.as_str().unwrap()));
        return Sweep::new(&document, axes.collect::<Result<Vec<_>, _>>()?).map(drop);
    }
    let scenario = document.check()?;
    match case["verb"].as_str() {
        Some("odds") => scenario.odds(&options).map(drop),
        Some("simulate") => scenario.simulate(&options).map(drop),
        _ => scenario.roll(&options).map(drop),
    }
}

#[test]
fn refusals_keep_their_codes_and_are_worded_in_both_languages() {
    for line in include_str!("../golden/refusals.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let error = attempt(&case).expect_err(line);
        assert_eq!(
            json!([error.code(), error.path()]),
            json!([case["code"], case["path"]]),
            "{line}"
        );
        let [english, czech] =
            [Lang::En, Lang::Cs].map(|lang| error.clone().in_language(lang).message());
        assert!(english != czech && !(english + &czech).contains('⟦'), "{line}");
    }
}
