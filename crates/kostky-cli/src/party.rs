//! `--party`: the party after a day, in a file.

use std::path::Path;

use kostky::{Document, Lang};
use serde_json::Value;

use crate::{
    failure::Failure,
    language::say,
    whole_file::{self, WholeFile},
};

pub(crate) struct PartyFile(WholeFile);

impl PartyFile {
    /// An earlier party may be written over, but nothing else.
    pub(crate) fn check(path: &Path, is_a_day: bool, lang: Lang) -> Result<Self, Failure> {
        let is_a_party = |it: &Value| it.as_object().is_some_and(|it| it.keys().eq(["fighters"]));
        let file = WholeFile::check("--party", path, lang)?;
        let key = match () {
            () if !is_a_day => "only-a-day",
            () if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) => {
                "a-party-is"
            }
            () if path.exists()
                && !Document::from_file(path).is_ok_and(|it| is_a_party(it.value())) =>
            {
                "more-than-a-party"
            }
            () => return Ok(Self(file)),
        };
        Err(whole_file::refusal("--party", path, &say!(lang, key)))
    }

    pub(crate) fn write(&self, party: &Value) -> Result<(), Failure> {
        self.0.write(&format!("{party:#}\n"))
    }
}
