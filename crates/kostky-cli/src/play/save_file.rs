//! Where a play is saved.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    time::SystemTime,
};

use fs4::fs_std::FileExt;
use kostky::{Lang, Play, play::SavePoint};

use crate::{
    failure::Failure,
    language::say,
    whole_file::{WholeFile, refusal},
};

const FLAG: &str = "--save";

/// Up to so many bytes, a play is written whole each time, and so is always plain JSON.
const SHORT: usize = 256 << 10;

/// A file that holds this play, or nothing yet. No other command can take it meanwhile.
pub(super) struct SaveFile {
    file: WholeFile,
    /// The file, locked.
    held: File,
    /// How it was when this play last read or wrote it.
    seen: Option<Stamp>,
    /// How far the play had come then, if it had the same play.
    point: Option<SavePoint>,
    /// The bytes that this command last wrote whole, and those that it has added since.
    written: (usize, usize),
}

pub(super) type Stamp = (u64, Option<SystemTime>);

/// `None` for a file that is missing or empty.
pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    stamp_of(fs::metadata(path))
}

fn stamp_of(found: io::Result<fs::Metadata>) -> Option<Stamp> {
    found.ok().filter(|found| found.len() > 0).map(|found| (found.len(), found.modified().ok()))
}

impl SaveFile {
    /// Takes a file that is new or empty, or the one that the play was `resumed` from, if that is
    /// still as it was before it was read.
    pub(super) fn take(
        path: &Path,
        resumed: Option<(&Path, Stamp)>,
        lang: Lang,
    ) -> Result<Self, Failure> {
        let refuse = |key| Err(refusal(FLAG, path, &say!(lang, key)));
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            return refuse("a-play-is");
        }
        let file = WholeFile::check(FLAG, path, lang)?;
        let held = File::options().append(true).create(true).open(file.path());
        let held = held.map_err(|error| file.unwritten(error))?;
        let is_free = FileExt::try_lock_exclusive(&held).map_err(|error| file.unwritten(error))?;
        // Each save puts a new file in the old one's place, so the lock may be on one that is gone.
        let (seen, locked) = (stamp(file.path()), stamp_of(held.metadata()));
        let save = Self { file, held, seen, point: None, written: (0, 0) };
        let own = resumed.filter(|(from, _)| save.is(from)).map(|(_, read)| read);
        if !is_free || seen != locked || own.is_some_and(|read| Some(read) != seen) {
            return refuse("another-command-is");
        }
        if seen.is_some() && own.is_none() {
            return refuse("this-file-is");
        }
        Ok(save)
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether this is another name for it.
    pub(super) fn is(&self, path: &Path) -> bool {
        fs::canonicalize(path)
            .is_ok_and(|other| fs::canonicalize(self.path()).is_ok_and(|own| own == other))
    }

    /// Notes that it holds the play as that is now.
    pub(super) fn holds(&mut self, play: &Play) {
        (self.seen, self.point) = (stamp(self.path()), Some(play.save_point()));
    }

    /// Saves the play, if that has changed. A long one gets a further line, and is written whole
    /// only once those have doubled it, so a save costs the same on average however long it is.
    pub(super) fn keep(&mut self, play: &Play) -> Result<(), Failure> {
        let (whole, added) = self.written;
        match self.point {
            Some(point) if point == play.save_point() => Ok(()),
            point => self.write(play, point.filter(|_| whole > SHORT && added < whole)),
        }
    }

    /// Leaves it as plain JSON.
    pub(super) fn finish(&mut self, play: &Play) -> Result<(), Failure> {
        self.keep(play)?;
        if self.written.1 > 0 { self.write(play, None) } else { Ok(()) }
    }

    fn write(&mut self, play: &Play, since: Option<SavePoint>) -> Result<(), Failure> {
        self.point = None;
        let now = stamp(self.path());
        if now.is_some() && now != self.seen {
            return Err(refusal(
                FLAG,
                self.path(),
                &say!(play.words().lang(), "something-else-has"),
            ));
        }
        if let Some(since) = since.filter(|_| now.is_some()) {
            let line = play.save_since(since)? + "\n";
            let added = self.held.write_all(line.as_bytes()).and_then(|()| self.held.sync_data());
            self.seen = stamp(self.path());
            added.map_err(|error| self.file.unwritten(error))?;
            self.written.1 += line.len();
        } else {
            let text = play.save()? + "\n";
            self.held = self.file.write_and(&text, |new| {
                FileExt::lock_exclusive(new).and_then(|()| new.try_clone())
            })?;
            self.written = (text.len(), 0);
        }
        self.holds(play);
        Ok(())
    }
}
