//! A file that is written whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use kostky::Lang;

use crate::{failure::Failure, language::say};

/// A place that could be written to when the work began.
pub(crate) struct WholeFile(PathBuf);

impl WholeFile {
    /// `flag` is the one that named it.
    pub(crate) fn check(flag: &str, path: &Path, lang: Lang) -> Result<Self, Failure> {
        let refuse = |key| Err(refusal(flag, path, &say!(lang, key)));
        let unusable = |error| Failure::File { path: path.display().to_string(), error };
        let file = match fs::metadata(path) {
            Ok(found) if !found.is_file() => return refuse("this-is-not"),
            Ok(found) if found.permissions().readonly() => {
                return refuse("the-file-is");
            }
            // A link stays a link.
            Ok(_) => Self(fs::canonicalize(path).map_err(unusable)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self(path.into()),
            Err(error) => return Err(unusable(error)),
        };
        if !file.folder().is_dir() {
            return refuse("there-is-no-such");
        }

        file.draft().map_err(|error| unusable(error.kind().into()))?;
        Ok(file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), Failure> {
        self.write_and(text, |_| Ok(()))
    }

    /// Writes it, and does something to the new file before that takes the old one's place.
    pub(crate) fn write_and<T>(
        &self,
        text: &str,
        last: impl FnOnce(&fs::File) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let written = self.draft().and_then(|mut draft| {
            draft.write_all(text.as_bytes())?;
            let done = last(&draft)?;
            draft.commit().map(|()| done)
        });
        written.map_err(|error| self.unwritten(error))
    }

    pub(crate) fn unwritten(&self, error: io::Error) -> Failure {
        Failure::Unwritten { path: self.0.display().to_string(), error }
    }

    fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// On Linux it has no name until it is whole, so a command that is killed leaves none behind.
    fn draft(&self) -> io::Result<AtomicWriteFile> {
        AtomicWriteFile::open(&self.0)
    }
}

pub(crate) fn refusal(flag: &str, path: &Path, reason: &str) -> Failure {
    Failure::Usage(format!("{flag} {}: {reason}", path.display()))
}
