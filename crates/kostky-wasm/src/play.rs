//! A play in progress, which stays in the module between calls.

use kostky::{Document, Error, Request, Syntax};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, json};

/// A play. Each method gives or throws JSON, as the functions do.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Play(kostky::Play);

#[wasm_bindgen]
impl Play {
    /// Begins a scenario or restores a saved play. A new one may need the `fresh` seed.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, input: &str, fresh: u64) -> Result<Self, String> {
        let begun = json::read(options).and_then(|options| {
            let mut options = kostky::Options::from_value(&options)?;
            let document = Document::parse(input, Syntax::Json);
            let document = document.map_err(|error| error.in_language(options.lang))?;
            let is_new = !kostky::Play::is_saved(document.value());
            options.seed = options.seed.or(is_new.then_some(fresh));
            // A line of the module's own JSON would mean nothing to the caller.
            kostky::Play::new(&document.value().clone().into(), &options)
        });
        begun.map(Self).map_err(|error| json::write(&error).unwrap_or_default())
    }

    /// The last reply.
    pub fn reply(&self) -> Answer {
        Ok(json::write(self.0.reply()))
    }

    /// Takes a request, or in a text a line that a person has typed.
    pub fn send(&mut self, request: &str) -> Answer {
        let request = json::read(request).and_then(|request| match request.as_str() {
            Some(line) => self.0.understand(line),
            None => Request::from_value(&request),
        });
        let reply = request.and_then(|request| self.0.send(&request));
        reply.map(|reply| json::write(&reply)).map_err(|error| self.thrown(error))
    }

    /// How many requests can be undone, and how many redone.
    pub fn counts(&self) -> Answer {
        Ok(json::write(&[self.0.requests(), self.0.undone()]))
    }

    /// Everybody's sheet, as he would come to a further fight.
    pub fn sheets(&self) -> Answer {
        self.0.sheets().map(|sheets| json::write(&sheets)).map_err(|error| self.thrown(error))
    }

    /// What the game master can name.
    pub fn improvisations(&self) -> Answer {
        Ok(json::write(&self.0.improvisations()))
    }

    /// The saved play, as a text.
    pub fn save(&self) -> Answer {
        self.0.save().map(|saved| json::write(&saved)).map_err(|error| self.thrown(error))
    }

    fn thrown(&self, error: Error) -> String {
        json::write(&error.in_language(self.0.words().lang())).unwrap_or_default()
    }
}
