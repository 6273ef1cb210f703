use std::io;

use kostky::report::Measure;

use super::{Page, figures, say};

const MAX_ROWS: i128 = 30;
const BAR_WIDTH: f64 = 30.0;
/// Outcomes at either end that are rarer than this together share a row.
const TAIL: f64 = 0.0005;

/// The outcomes from `low` to `high`, and their probability.
struct Row {
    low: i64,
    high: i64,
    probability: f64,
}

impl Page<'_> {
    pub(super) fn histogram(&mut self, measure: &Measure, version: Option<&str>) -> io::Result<()> {
        let (lang, odds) = (self.lang, measure.distribution());
        let quantile = |q: f64| odds.quantile(q).copied().unwrap_or_default();
        let quantiles =
            [5, 25, 50, 75, 95].map(|q| format!("{q} %: {}", quantile(f64::from(q) / 100.0)));
        self.line(&format!(
            "{}{} ({} {}; {} {})",
            measure.label,
            version.map_or(String::new(), |version| format!(", {version}")),
            say!(lang, "sd"),
            figures::number(measure.sd, lang),
            say!(lang, "quantiles"),
            quantiles.join(", "),
        ))?;

        let rows = rows(&measure.pmf, quantile(TAIL), quantile(1.0 - TAIL));
        let tallest = rows.iter().map(|row| row.probability).fold(0.0, f64::max);
        let heading =
            [String::new(), say!(lang, "chance"), say!(lang, "at-least"), say!(lang, "at-most")];
        let mut table = vec![heading.to_vec()];
        table.extend(rows.iter().map(|Row { low, high, probability }| {
            vec![
                if low == high { format!("  {low}") } else { format!("  {low}..{high}") },
                figures::percent(*probability, lang),
                figures::percent(odds.at_least(low), lang),
                figures::percent(odds.at_most(high), lang),
                bar(probability / tallest),
            ]
        }));
        self.table(&table, |column| column == 4)
    }
}

/// Groups outcomes into rows of equal width from `first` to `last`, with a row for either tail.
fn rows(pmf: &[(i64, f64)], first: i64, last: i64) -> Vec<Row> {
    let shown = pmf.iter().filter(|(outcome, _)| (first..=last).contains(outcome)).count();
    let span = i128::from(last) - i128::from(first) + 1;
    let width = if shown as i128 <= MAX_ROWS { 1 } else { (span + MAX_ROWS - 1) / MAX_ROWS };
    let row_of = |outcome: i64| {
        (i128::from(outcome) - i128::from(first))
            .div_euclid(width)
            .clamp(-1, (span - 1) / width + 1)
    };
    let groups = pmf.chunk_by(|a, b| row_of(a.0) == row_of(b.0)).map(|group| Row {
        low: group[0].0,
        high: group[group.len() - 1].0,
        probability: group.iter().map(|(_, p)| p).sum(),
    });
    groups.collect()
}

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
