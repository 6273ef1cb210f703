//! Tidy rows, for a spreadsheet or a data frame.

use std::io::{self, Write};

use serde_json::Value;

use super::{Grid, Point};
use crate::wording::printable;

impl Grid {
    /// Writes a row for each point's every value and measure.
    ///
    /// The columns are the swept paths, `measure`, `mean`, `sd`, and when simulated the 95 %
    /// interval as `low` and `high`. A partial grid has a last column `partial`.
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
        let columns = ["measure", "mean", "sd", "low", "high"];
        self.write_rows(to, &columns[..if self.seed.is_some() { 5 } else { 3 }], |point| {
            let values = point.odds.sheet.values.iter();
            let values = values.map(|(name, value)| vec![text(name), cell(value)]);
            let measures = point.odds.measures.iter().map(|(name, measure)| {
                let interval = measure.interval.into_iter().flat_map(<[f64; 2]>::from);
                let figures = [measure.mean, measure.sd].into_iter().chain(interval);
                [text(name)].into_iter().chain(figures.map(number)).collect()
            });
            values.chain(measures).collect()
        })
    }

    /// Writes a row for each outcome: the swept paths, `measure`, `outcome` and `probability`.
    pub fn write_distributions_csv(&self, to: impl Write) -> io::Result<()> {
        self.write_rows(to, &["measure", "outcome", "probability"], |point| {
            let rows = point.odds.measures.iter().flat_map(|(name, measure)| {
                let outcomes = measure.pmf.iter();
                outcomes.map(|(outcome, p)| vec![text(name), outcome.to_string(), number(*p)])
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
        let mut writer = csv::Writer::from_writer(to);
        let paths = self.axes.iter().map(|axis| axis.path.as_str());
        let header = paths.chain(columns.iter().copied()).chain(self.partial.then_some("partial"));
        writer.write_record(header.map(text)).map_err(cause)?;
        for point in &self.points {
            for mut row in rows(point) {
                row.resize(columns.len(), String::new());
                let cells = point.settings.values().map(cell).chain(row);
                let mark = self.partial.then(|| "true".into());
                writer.write_record(cells.chain(mark)).map_err(cause)?;
            }
        }
        writer.flush()
    }
}

/// Keeps the kind of an I/O error, by which the caller knows a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::String(words) => text(words),
        other => text(&other.to_string()),
    }
}

/// In full, and with an exponent where it is tiny; empty where it is not finite.
fn number(value: f64) -> String {
    serde_json::Number::from_f64(value).map(|number| number.to_string()).unwrap_or_default()
}

/// Puts a `'` before what a spreadsheet would take for a formula.
///
/// A Czech one also begins a cell after `;`. Tabs and line breaks are spelt out, so begin nothing.
fn text(text: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{part}", if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    };
    printable(text).split_inclusive(';').map(guard).collect()
}
