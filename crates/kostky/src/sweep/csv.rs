//! Tidy rows, for a spreadsheet or a data frame.

use std::io::{self, Write};

use serde_json::Value;

use super::{Grid, Point};
use crate::{
    error::Error,
    report::Measure,
    scenario::Rows,
    wording::{Lang, printable},
};

impl Grid {
    /// Has its CSV written for a spreadsheet in this language. A Czech one wants semicolons, decimal
    /// commas and a byte-order mark.
    #[must_use]
    pub fn for_spreadsheet(self, lang: Lang) -> Self {
        Self { spreadsheet: lang, ..self }
    }

    /// Writes a row for each point's every value and measure.
    ///
    /// The columns are the swept paths, `measure`, `mean`, `sd`, and when simulated the 95 %
    /// interval as `low` and `high`. Values that are words go into a further column `text`, and a
    /// partial grid has a last column `partial`.
    ///
    /// ```
    /// use kostky::{Axis, Document, Options, Sweep};
    ///
    /// let sweep = Sweep::new(&Document::of_notation("d2"), [Axis::parse("expression=d2,-d2")?])?;
    /// let mut csv = Vec::new();
    /// sweep.odds(&Options::new().measures(vec!["total".into()]))?.write_csv(&mut csv)?;
    /// assert_eq!(csv, b"expression,measure,mean,sd\nd2,total,1.5,0.5\n'-d2,total,-1.5,0.5\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_csv(&self, to: impl Write) -> io::Result<()> {
        let (number, cell) =
            (|it| number(it, self.spreadsheet), |it: &Value| cell(it, self.spreadsheet));
        let figures = &["mean", "sd", "low", "high"][..if self.seed.is_some() { 4 } else { 2 }];
        let mut values = self.points.iter().flat_map(|point| point.odds.sheet.values.values());
        let has_text = values.any(|value| !value.is_number());
        self.write_rows(
            to,
            &[&["measure"], figures, &["text"][..has_text.into()]].concat(),
            |point| {
                let values = point.odds.sheet.values.iter().map(|(name, value)| {
                    let skipped = if value.is_number() { 0 } else { figures.len() };
                    [vec![text(name)], vec![String::new(); skipped], vec![cell(value)]].concat()
                });
                let given = point.odds.given.map(|chance| {
                    let interval = point
                        .odds
                        .given_interval
                        .into_iter()
                        .flat_map(<[f64; 2]>::from)
                        .map(number);
                    ["given".into(), number(chance), String::new()]
                        .into_iter()
                        .chain(interval)
                        .collect()
                });
                let measures = point.odds.measures.iter().map(|(name, measure)| {
                    let interval = measure.interval.into_iter().flat_map(<[f64; 2]>::from);
                    let figures = [measure.mean, measure.sd].into_iter().chain(interval);
                    [text(name)].into_iter().chain(figures.map(number)).collect()
                });
                values.chain(given).chain(measures).collect()
            },
        )
    }

    /// Writes a row for each outcome: the swept paths, `measure`, `outcome` and `probability`.
    pub fn write_distributions_csv(&self, to: impl Write) -> io::Result<()> {
        self.write_outcomes(to, "probability", |measure| measure.pmf.clone())
    }

    /// The same with the chance of `at_least` each outcome, or else of `at_most`, in the last column.
    pub fn write_cumulative_csv(&self, to: impl Write, at_least: bool) -> io::Result<()> {
        self.write_outcomes(to, if at_least { "at_least" } else { "at_most" }, |it| {
            it.cumulative(at_least)
        })
    }

    fn write_outcomes(
        &self,
        to: impl Write,
        column: &str,
        of: impl Fn(&Measure) -> Vec<(i64, f64)>,
    ) -> io::Result<()> {
        self.write_rows(to, &["measure", "outcome", column], |point| {
            let rows = point.odds.measures.iter().flat_map(|(name, measure)| {
                of(measure).into_iter().map(|(outcome, p)| {
                    vec![text(name), outcome.to_string(), number(p, self.spreadsheet)]
                })
            });
            rows.collect()
        })
    }

    fn write_rows(
        &self,
        to: impl Write,
        columns: &[&str],
        rows: impl Fn(&Point) -> Vec<Vec<String>>,
    ) -> io::Result<()> {
        let mut writer = writer(to, self.spreadsheet)?;
        let paths = self.axes.iter().map(|axis| axis.path.as_str());
        let header = paths.chain(columns.iter().copied()).chain(self.partial.then_some("partial"));
        writer.write_record(header.map(text)).map_err(cause)?;
        for point in &self.points {
            for mut row in rows(point) {
                row.resize(columns.len(), String::new());
                let cells = point.settings.values().map(|it| cell(it, self.spreadsheet)).chain(row);
                let mark = self.partial.then(|| "true".into());
                writer.write_record(cells.chain(mark)).map_err(cause)?;
            }
        }
        writer.flush()
    }
}

impl Rows<'_> {
    /// Writes `trial`, any `version` and each measure, as they are played, for a spreadsheet in this language.
    pub fn write_csv<E: From<Error> + From<io::Error>>(
        self,
        to: impl Write,
        spreadsheet: Lang,
    ) -> Result<(), E> {
        let (mut writer, versions) =
            (writer(to, spreadsheet)?, Vec::from_iter(self.versions().iter().map(|it| text(it))));
        let heads = ["trial"].into_iter().chain(versions.first().map(|_| "version"));
        writer
            .write_record(heads.chain(self.columns().iter().map(String::as_str)).map(text))
            .map_err(cause)?;
        for row in self {
            let row = row?;
            writer
                .serialize((row.trial, versions.get(row.version).as_slice(), row.values))
                .map_err(cause)?;
        }
        Ok(writer.flush()?)
    }
}

fn writer<W: Write>(mut to: W, spreadsheet: Lang) -> io::Result<csv::Writer<W>> {
    let is_czech = spreadsheet == Lang::Cs;
    to.write_all(if is_czech { "\u{feff}" } else { "" }.as_bytes())?;
    Ok(csv::WriterBuilder::new()
        .delimiter(if is_czech { b';' } else { b',' })
        .has_headers(false)
        .from_writer(to))
}

/// Keeps the kind of an I/O error, by which the caller knows a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn cell(value: &Value, lang: Lang) -> String {
    match value {
        Value::Number(number) => lang.number(number.to_string()),
        Value::String(words) => text(words),
        other => text(&other.to_string()),
    }
}

/// In full, and with an exponent where it is tiny; empty where it is not finite.
fn number(value: f64, lang: Lang) -> String {
    serde_json::Number::from_f64(value)
        .map(|number| lang.number(number.to_string()))
        .unwrap_or_default()
}

/// Puts a `'` before what a spreadsheet would take for a formula.
///
/// A Czech one also begins a cell after `;`. Tabs and line breaks are spelt out, so begin nothing.
fn text(text: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!(
            "{}{part}",
            if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
                "'"
            } else {
                ""
            }
        )
    };
    printable(text).split_inclusive(';').map(guard).collect()
}
