//! Where a play is saved.

use std::{fs, path::Path, time::SystemTime};

use kostky::{Lang, Play};

use crate::{
    failure::Failure,
    show::say,
    whole_file::{WholeFile, refusal},
};

const FLAG: &str = "--save";

/// A file that holds this play, or nothing yet.
pub(super) struct SaveFile {
    file: WholeFile,
    /// How it was when this play last read or wrote it.
    seen: Option<Stamp>,
    /// The play's requests at that time, if it had the same play.
    requests: Option<usize>,
}

type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let found = fs::metadata(path).ok().filter(|found| found.len() > 0)?;
    Some((found.len(), found.modified().ok()))
}

impl SaveFile {
    /// Takes a file that is new or empty, or the one that the play was `resumed` from.
    pub(super) fn check(path: &Path, resumed: Option<&Path>, lang: Lang) -> Result<Self, Failure> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            let (english, czech) = (
                "a play is saved in JSON; name it .json",
                "hra se ukládá v JSON; pojmenuj ji .json",
            );
            return Err(refusal(FLAG, path, say(lang, english, czech)));
        }
        let file = WholeFile::check(FLAG, path, lang)?;
        let seen = stamp(file.path());
        let is_own =
            resumed.and_then(|it| fs::canonicalize(it).ok()).as_deref() == Some(file.path());
        if seen.is_some() && !is_own {
            let english = "this file is not this play; choose a new name, or if it is a saved play, go on with `play FILE`";
            let czech = "v tomto souboru není tato hra; zvol nové jméno, nebo je-li to uložená hra, pokračuj přes `play SOUBOR`";
            return Err(refusal(FLAG, path, say(lang, english, czech)));
        }
        Ok(Self { file, seen, requests: None })
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Notes that it holds the play as that is now.
    pub(super) fn holds(&mut self, play: &Play) {
        (self.seen, self.requests) = (stamp(self.path()), Some(play.requests()));
    }

    /// Saves the play, if that has changed. Whatever changes it also changes its count of requests.
    pub(super) fn keep(&mut self, play: &Play) -> Result<(), Failure> {
        if self.requests == Some(play.requests()) {
            return Ok(());
        }
        self.requests = None;
        if stamp(self.path()).is_some_and(|now| Some(now) != self.seen) {
            let english = "something else has changed this file, so it is left alone";
            let czech = "tento soubor změnilo něco jiného, a tak zůstává, jak je";
            return Err(refusal(FLAG, self.path(), say(play.words().lang(), english, czech)));
        }
        self.file.write(&play.save()?)?;
        self.holds(play);
        Ok(())
    }
}
