//! The side of a chart: its range, its ticks and their words.

use std::ops::Range;

use plotters::coord::{
    ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter},
    types::RangedCoordf64,
};

use crate::wording::{Lang, printable};

/// Ticks are chosen here and not by plotters, so that one type serves numbers and words.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub(super) title: String,
    pub(super) range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Scale {
    /// Covers all of `values`, with round ticks. Those between whole numbers need `fine`.
    pub(super) fn numbers(
        title: String,
        values: impl IntoIterator<Item = f64>,
        fine: bool,
        words: impl Fn(f64) -> String,
    ) -> Self {
        let Range { start, end } = span(values);
        let margin = (end - start) * 0.04;
        let all = RangedCoordf64::from(start..end + margin / 2.0).key_points(9);
        let ticks = all.into_iter().filter(|at| fine || (at - at.round()).abs() < 1e-9);
        let range = if start == 0.0 { start } else { start - margin }..end + margin;
        Self { title, range, ticks: ticks.map(|at| (at, words(at))).collect() }
    }

    /// The same without its margins.
    pub(super) fn cut_to(mut self, low: f64, high: f64) -> Self {
        self.ticks.retain(|(at, _)| *at <= high + (high - low) * 1e-3);
        Self { range: low..high, ..self }
    }

    /// Has a tick at each of these places, but for those that would crowd a side of `room` letters.
    pub(super) fn marked(title: String, marks: Vec<(f64, String)>, margin: f64, room: f64) -> Self {
        let Range { start, end } = span(marks.iter().map(|(at, _)| *at));
        let range = start - margin..if marks.len() == 1 { start } else { end } + margin;
        let longest = marks.iter().map(|(_, words)| words.chars().count()).max().unwrap_or(0);
        let gap = (range.end - range.start) * (longest.min(LONGEST) + 1) as f64 / room;
        let mut ticks: Vec<(f64, String)> = Vec::new();
        for (at, words) in marks {
            if ticks.last().is_none_or(|(last, _)| (at - last).abs() >= gap) {
                ticks.push((at, short(&words, LONGEST)));
            }
        }
        Self { title, range, ticks }
    }

    /// Has a row for each label, from the top down at 0, -1, -2 and so on.
    pub(super) fn rows(title: String, labels: &[String]) -> Self {
        let every = labels.len().div_ceil(20).max(1);
        let ticks = (0..).zip(labels).map(|(at, words)| (-f64::from(at), short(words, LONGEST)));
        Self { title, range: 0.5 - labels.len() as f64..0.5, ticks: ticks.step_by(every).collect() }
    }

    /// About how many pixels its ticks and title take beside a chart.
    pub(super) fn breadth(&self) -> u32 {
        let longest = self.ticks.iter().map(|(_, words)| words.chars().count()).max();
        longest.unwrap_or(0) as u32 * 7 + if self.title.is_empty() { 14 } else { 36 }
    }
}

/// The most letters in a tick.
const LONGEST: usize = 24;

/// From the least to the greatest, and never so narrow that rounding errors fill it.
pub(super) fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let ends = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
    let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    let is_flat = high - low <= (low.abs() * 1e-8).max(1e-12);
    low..if is_flat { low + (low.abs() * 0.1).max(1.0) } else { high }
}

/// Safe to show, and cut to at most this many letters.
pub(super) fn short(text: &str, most: usize) -> String {
    let text = printable(text);
    match text.chars().count() > most {
        true => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        false => text,
    }
}

/// A number to so many significant digits, or a probability as a percentage.
pub(super) fn figure(value: f64, percent: bool, digits: usize, lang: Lang) -> String {
    let (value, unit) = if percent { (value * 100.0, " %") } else { (value, "") };
    // A tick at 0 is seldom quite there.
    lang.figure(if value.abs() < 1e-12 { 0.0 } else { value }, digits) + unit
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = if hint.weight().allow_light_points() { 0 } else { self.ticks.len() };
        self.ticks.iter().take(wanted).map(|(at, _)| *at).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(at, _)| at == value);
        tick.map(|(_, words)| words.clone()).unwrap_or_default()
    }
}
