//! Any bytes as a scenario file, through every verb.

#![no_main]

use kostky::{Document, Lang, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Document::from_bytes(bytes, None).and_then(|document| document.check()) {
        Err(error) => {
            assert!(!error.in_language(Lang::Cs).to_string().contains('⟦') || !bytes.is_ascii())
        }
        // Notation has a target of its own.
        Ok(scenario) if scenario.kind() == "notation" => {}
        Ok(scenario) => {
            let options = Options::new().seed(1).trials(4).threads(1).budget(60);
            assert_eq!(scenario.calc(&options).kind, scenario.kind());
            if let Ok(rolled) = scenario.roll(&options) {
                let replayed = scenario.roll(&Options::new().faces(rolled.faces)).unwrap();
                assert_eq!(replayed.state, rolled.state);
            }
            let _ = (scenario.simulate(&options), scenario.odds(&options));
        }
    }
});
