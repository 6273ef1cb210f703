//! Files, and `include`: a scenario laid over others.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Value, json};

use super::{
    Document, Envelope, MAX_FILE_BYTES, Syntax,
    document::{Lines, Source},
    path, saved,
};
use crate::{error::Error, names::field_name, wording::Words};

/// The list that is joined, where any other is replaced.
pub(super) const FIGHTERS: &str = "fighters";
const MOST_FILES: usize = 64;

impl Document {
    /// Reads a file and all that it includes. A spreadsheet's headings may be in the `words` of its kind.
    pub(crate) fn read_file(
        file: &Path,
        words: &dyn Fn(Option<&Value>) -> Option<Words>,
    ) -> Result<Self, Error> {
        let bytes =
            File::open(file).and_then(Self::read_bytes).map_err(|it| unreadable(file, "", &it))?;
        let own = Self::from_bytes(&bytes, Syntax::of_file(file))?;
        if Envelope::of_file(&own.value).is_ok_and(|envelope| envelope.include.is_some()) {
            if own.value.get(saved::PLAY).is_some() {
                return Err(Error::new("save-with-include", "include", json!({})));
            }
            let mut layers = Layers { bytes: bytes.len(), ..Layers::default() };
            layers.add(own, file, words)?;
            let value = layers
                .sources
                .iter()
                .fold(json!({}), |under, it| laid_over(under, &it.value, true));
            return Ok(Self { sources: layers.sources, ..value.into() });
        }
        Ok(own)
    }

    /// Reads a saved play whole, and of anything else enough for it to be refused as too large.
    pub fn read_bytes(mut from: impl Read) -> io::Result<Vec<u8>> {
        /// A saved play shows itself after its scene, which play can make larger than any scenario.
        const LOOKED_AT: u64 = 32 << 20;
        let mut bytes = Vec::new();
        if from.by_ref().take(LOOKED_AT).read_to_end(&mut bytes)? as u64 == LOOKED_AT
            && saved::is_likely(&bytes)
        {
            from.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

impl Syntax {
    fn of_file(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            #[cfg(feature = "toml")]
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

fn unreadable(file: &Path, path: &str, cause: &io::Error) -> Error {
    let (file, fault) = (file.display().to_string(), cause.kind().to_string());
    Error::new(
        "unreadable",
        path,
        json!({ "file": file, "cause": cause.to_string(), "fault": fault }),
    )
}

#[derive(Default)]
struct Layers {
    /// The lowest first.
    sources: Vec<Arc<Source>>,
    /// The files that are being read, the outermost first.
    open: Vec<PathBuf>,
    /// Those of the first `kind` that has been met.
    words: Option<Words>,
    files: usize,
    bytes: usize,
}

impl Layers {
    /// Adds all that a document includes, and then the document.
    fn add(
        &mut self,
        mut document: Document,
        file: &Path,
        words: &dyn Fn(Option<&Value>) -> Option<Words>,
    ) -> Result<(), Error> {
        let locate = |error| document.locate(error);
        let envelope = Envelope::of_file(&document.value).map_err(locate)?;
        self.words = self.words.or_else(|| words(envelope.kind));
        let names = match envelope.include {
            None => Vec::new(),
            Some(Value::String(name)) => vec![name.clone()],
            Some(list) => {
                Words::default().read(list).map_err(|it| locate(it.within(&"include")))?
            }
        };
        let name = (!self.open.is_empty()).then(|| file.display().to_string());
        self.open.push(file.canonicalize().unwrap_or_default());
        for (place, name) in names.iter().enumerate() {
            let other = file.with_file_name(name.replace('\\', "/"));
            let bytes = self.read(&other, &format!("include.{place}")).map_err(locate)?;
            let added = parse(&bytes, &other, self.words.unwrap_or_default())
                .map(for_a_new_fight)
                .and_then(|it| self.add(it, &other, words));
            added.map_err(|error| error.in_file(&other.display().to_string()))?;
        }
        self.open.pop();
        document
            .value
            .as_object_mut()
            .into_iter()
            .for_each(|it| it.retain(|key, _| field_name(key) != "include"));
        let own = document.sources.pop().map(|it| Source {
            file: name,
            value: document.value,
            lines: it.lines.clone(),
        });
        self.sources.extend(own.map(Arc::new));
        Ok(())
    }

    fn read(&mut self, file: &Path, path: &str) -> Result<Vec<u8>, Error> {
        if self.open.contains(&file.canonicalize().map_err(|it| unreadable(file, path, &it))?) {
            return Err(Error::new(
                "include-cycle",
                path,
                json!({ "file": file.display().to_string() }),
            ));
        }
        let bytes = File::open(file)
            .and_then(Document::read_bytes)
            .map_err(|it| unreadable(file, path, &it))?;
        let counted = if saved::is_likely(&bytes) { 0 } else { bytes.len() };
        (self.files, self.bytes) = (self.files + 1, self.bytes + counted);
        if self.files > MOST_FILES || self.bytes > MAX_FILE_BYTES {
            return Err(Error::new(
                "includes-too-much",
                path,
                json!({ "files": MOST_FILES, "bytes": MAX_FILE_BYTES }),
            ));
        }
        Ok(bytes)
    }
}

#[cfg_attr(
    not(feature = "csv"),
    allow(unused_variables, reason = "only a spreadsheet has headings")
)]
fn parse(bytes: &[u8], file: &Path, words: Words) -> Result<Document, Error> {
    if file
        .extension()
        .is_some_and(|it| ["xls", "xlsx", "ods"].iter().any(|kind| it.eq_ignore_ascii_case(kind)))
    {
        return Err(Error::new("workbook", "", json!({})));
    }
    #[cfg(feature = "csv")]
    if file
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("csv") || it.eq_ignore_ascii_case("tsv"))
    {
        return super::spreadsheet::parse(bytes, words);
    }
    Document::from_bytes(bytes, Syntax::of_file(file))
}

/// Of a saved play or a `state`, all but how far the old fight had come and what was asked of it.
fn for_a_new_fight(document: Document) -> Document {
    let is_report = document.value.get("state").is_some_and(Value::is_object);
    let fields = if is_report { &document.value["state"] } else { &document.value };
    let Some(fields) = fields.as_object() else { return document };
    let is_saved = fields.contains_key(saved::PLAY);
    // A state has no `kind`, and writes out what a person would leave to its default.
    let is_state = !fields.contains_key("kind")
        && fields.get(FIGHTERS).is_some_and(|all| all[0].get("unconscious").is_some());
    if !(is_saved || is_report || is_state) {
        return document;
    }
    let kept = fields
        .iter()
        .filter(|(key, _)| ![saved::PLAY, "order", "ask", "given"].contains(&key.as_str()));
    let value = Value::from_iter(kept.map(|(key, field)| (key, field.clone())));
    Document {
        sources: vec![Arc::new(Source {
            file: None,
            lines: Lines::Of(String::new(), Syntax::Json),
            value: Value::Null,
        })],
        ..value.into()
    }
}

/// Tables are merged, the scenario's own fighters follow those `under` it, and all else is replaced.
fn laid_over(under: Value, over: &Value, is_scenario: bool) -> Value {
    let (Value::Object(mut under), Value::Object(over)) = (under, over) else {
        return over.clone();
    };
    let mut keys = std::collections::HashMap::<_, _>::from_iter(
        under.keys().map(|it| (field_name(it), it.clone())),
    );
    for (key, value) in over {
        let name = field_name(key);
        let merged = match (keys.remove(&name).and_then(|key| under.remove(&key)), value) {
            (Some(Value::Array(first)), Value::Array(more)) if is_scenario && name == FIGHTERS => {
                [&first[..], more].concat().into()
            }
            (below, _) => laid_over(below.unwrap_or_default(), value, false),
        };
        under.insert(key.clone(), merged);
    }
    under.into()
}

/// The source that the field at `path` comes from, and its path there.
pub(super) fn source_of<'a>(
    sources: &'a [Arc<Source>],
    path: &str,
) -> Option<(&'a Source, String)> {
    let steps = Vec::from_iter(path.split('.'));
    if let [FIGHTERS, place, rest @ ..] = &steps[..]
        && let Ok(mut place) = place.parse::<usize>()
    {
        for source in sources {
            match path::get(&source.value, FIGHTERS).as_array().map_or(0, Vec::len) {
                count if place >= count => place -= count,
                _ => {
                    return Some((
                        source,
                        [&[FIGHTERS, &place.to_string()], rest].concat().join("."),
                    ));
                }
            }
        }
    }
    let has = |source: &Source, length: &usize| {
        !path::get(&source.value, &steps[..*length].join(".")).is_null()
    };
    let nearest = sources
        .iter()
        .max_by_key(|source| (1..=steps.len().min(path::MAX_STEPS)).rfind(|it| has(source, it)));
    nearest.map(|source| (&**source, path.into()))
}
