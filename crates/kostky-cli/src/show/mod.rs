//! Reports as text for people.

mod advice;
mod day;
mod figures;
mod grid;
mod histogram;
mod odds;
mod play;
mod sensitivity;
mod solution;
mod story;
mod tables;
mod verdict;

use std::{
    collections::HashSet,
    io::{self, Write},
};

use anstyle::Style;
use kostky::{Lang, printable, report::Sheet};
use unicode_width::UnicodeWidthStr;

pub(crate) use odds::partial_note;

use crate::{args::Args, language::say};

/// Tells people of each warning once, on standard error. JSON carries its own.
pub(crate) fn warn<'a>(args: &Args, sheets: impl IntoIterator<Item = &'a Sheet>) {
    let mut told = HashSet::new();
    for warning in sheets.into_iter().flat_map(|sheet| &sheet.warnings) {
        if !args.json && told.insert((&warning.code, &warning.path)) {
            let head = say!(args.lang, "warning");
            // A closed standard error must not cost the report.
            let _ = writeln!(io::stderr(), "{head}: {}", printable(&warning.message));
        }
    }
}

/// Standard output. All text goes through [`printable`], so no name can steer the terminal.
pub(crate) struct Page<'a> {
    out: &'a mut dyn Write,
    lang: Lang,
    json: bool,
    has_colour: bool,
    /// Whether the last line had any text, so that gaps never double.
    written: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, lang: Lang, json: bool) -> Self {
        Self { out, lang, json, has_colour: false, written: false }
    }

    /// Uses colour, if this is a terminal whose user has not turned that off.
    pub(crate) fn in_colour(self) -> Self {
        let choice = anstream::AutoStream::choice(&io::stdout());
        Self { has_colour: choice != anstream::ColorChoice::Never, ..self }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Prints a report as JSON, or for people with `text`.
    pub(crate) fn show<R: serde::Serialize>(
        &mut self,
        report: &R,
        text: impl FnOnce(&mut Self, &R) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.json { self.json(report) } else { text(self, report) }
    }

    pub(crate) fn json(&mut self, report: &impl serde::Serialize) -> io::Result<()> {
        // JSON escapes only the lowest control characters by itself.
        let json = serde_json::to_string(report)?;
        let is_risky = |c: char| c > '~' && printable(c.encode_utf8(&mut [0; 4])).starts_with('\\');
        for piece in json.split_inclusive(is_risky) {
            match piece.chars().next_back().filter(|c| is_risky(*c)) {
                Some(c) => {
                    write!(self.out, "{}\\u{:04x}", piece.trim_end_matches(c), u32::from(c))?
                }
                None => self.out.write_all(piece.as_bytes())?,
            }
        }
        writeln!(self.out)
    }

    pub(crate) fn line(&mut self, text: &str) -> io::Result<()> {
        self.written = true;
        writeln!(self.out, "{}", printable(text).trim_end())
    }

    fn styled(&mut self, parts: &[(Style, String)]) -> io::Result<()> {
        let each = parts.iter().filter(|(_, text)| !text.is_empty()).map(|(style, text)| {
            let style = if self.has_colour { *style } else { Style::new() };
            format!("{style}{}{style:#}", printable(text))
        });
        self.written = true;
        writeln!(self.out, "{}", String::from_iter(each).trim_end())
    }

    fn gap(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.written) { writeln!(self.out) } else { Ok(()) }
    }

    /// Prints rows in columns, each set to the right unless `left` says otherwise.
    fn table(&mut self, rows: &[Vec<String>], left: impl Fn(usize) -> bool) -> io::Result<()> {
        let rows: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let width =
            |at| rows.iter().filter_map(|row| row.get(at)).map(|c: &String| c.width()).max();
        let widths: Vec<usize> = (0..columns).map(|at| width(at).unwrap_or(0)).collect();
        for row in &rows {
            let cells = row.iter().enumerate().map(|(at, cell)| {
                let padding = " ".repeat(widths[at] - cell.width());
                if left(at) { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            self.line(&cells.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}
