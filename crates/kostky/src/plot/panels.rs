//! What goes into the panels of distributions and of lines.

use std::ops::Range;

use serde_json::json;

use super::{
    Plot, PlotStyle,
    draw::{COLOURS, Dot, Mark, Panel, Series},
    scale::{Scale, figure, span},
};
use crate::sweep::{Axis, Column, Point};

/// Outcomes at either end that are rarer than this together are left out.
const TAIL: f64 = 0.0005;
/// Past this many columns in a panel, neighbouring outcomes share one.
const MAX_COLUMNS: f64 = 120.0;

impl Plot<'_> {
    /// The values and measures that are numbers.
    pub(super) fn numbers(&self) -> Vec<Column> {
        let mut columns = self.grid.columns(self.lang);
        columns.retain(|of| self.grid.points.iter().any(|point| point.mean(&of.name).is_some()));
        columns
    }

    pub(super) fn labels(&self, axis: &Axis) -> Vec<String> {
        (0..axis.values.len()).map(|at| axis.label(at, self.words())).collect()
    }

    pub(super) fn distributions(&self) -> Vec<Panel> {
        let rolled = self.numbers().into_iter().filter(|column| column.rolled);
        let (flags, counts): (Vec<_>, Vec<_>) = rolled.partition(|column| column.yes_no);
        let chances = flags.chunks(10).map(|flags| {
            let series = self.series_by_point(|point| {
                flags.iter().zip(0..).filter_map(|(of, at)| dot(point, of, at.into())).collect()
            });
            let labels: Vec<_> = flags.iter().map(|flag| flag.label.clone()).collect();
            let (x, y) = (self.heights("chance", &series), Scale::rows(String::new(), &labels));
            Panel { title: self.word("chances"), mark: Mark::Bar, x, y, series }
        });
        chances.chain(counts.iter().map(|column| self.histogram(column))).collect()
    }

    fn histogram(&self, column: &Column) -> Panel {
        let measures = self.grid.points.iter().filter_map(|p| p.odds.measures.get(&column.name));
        let ends = measures.flat_map(|measure| {
            let odds = measure.distribution();
            [TAIL, 1.0 - TAIL].map(|q| odds.quantile(q).map(|outcome| *outcome as f64))
        });
        let shown = span(ends.flatten());
        if self.style != PlotStyle::Distributions {
            return self.cumulative(column, shown);
        }
        let outcomes = shown.end - shown.start + 1.0;
        let width = (outcomes * self.grid.points.len() as f64 / MAX_COLUMNS).ceil();
        let middle = |outcome: i64| {
            shown.start
                + ((outcome as f64 - shown.start) / width).floor() * width
                + (width - 1.0) / 2.0
        };
        let series = self.series_by_point(|point| {
            let pmf = point.odds.measures.get(&column.name).map_or(&[][..], |of| &of.pmf);
            let groups = pmf.chunk_by(|a, b| middle(a.0) == middle(b.0)).map(|group| Dot {
                at: middle(group[0].0),
                value: group.iter().map(|(_, p)| p).sum(),
                interval: None,
            });
            groups.filter(|dot| (shown.start..shown.end + width / 2.0).contains(&dot.at)).collect()
        });
        let sides = [shown.start - 0.5, shown.end + width - 0.5];
        let words = |at| figure(at, false, 9, self.lang);
        let x = Scale::numbers(column.label.clone(), sides, false, words);
        let mut y = self.heights("chance", &series);
        if width > 1.0 {
            y.title = self.say("grouped", &json!({ "width": width }));
        }
        Panel { title: column.label.clone(), mark: Mark::Column(width * 0.85), x, y, series }
    }

    fn cumulative(&self, column: &Column, shown: Range<f64>) -> Panel {
        let at_least = self.style == PlotStyle::AtLeast;
        let series = self.series_by_point(|point| {
            let mut chances = point
                .odds
                .measures
                .get(&column.name)
                .map_or(Vec::new(), |it| it.cumulative(at_least));
            chances.retain(|(outcome, _)| (shown.start..=shown.end).contains(&(*outcome as f64)));
            let dots = chances.iter().step_by(1 + chances.len() / 1000);
            dots.map(|(at, value)| Dot { at: *at as f64, value: *value, interval: None }).collect()
        });
        let x = Scale::numbers(column.label.clone(), [shown.start, shown.end], false, |at| {
            figure(at, false, 9, self.lang)
        });
        let mut y = self.heights("chance", &series);
        y.title = self.word(if at_least { "at-least" } else { "at-most" });
        Panel { title: column.label.clone(), mark: Mark::Line, x, y, series }
    }

    pub(super) fn series_by_point(&self, dots: impl Fn(&Point) -> Vec<Dot>) -> Vec<Series> {
        let series = |point| Series {
            label: self.grid.label(point, self.lang),
            dots: dots(point),
            gaps: Vec::new(),
        };
        self.grid.points.iter().map(series).collect()
    }

    pub(super) fn lines(&self) -> Vec<Panel> {
        let (grid, along) = (self.grid, &self.grid.axes[0]);
        let (mark, scale, places) = self.along(along);
        let mut panels = Vec::new();
        for column in self.numbers() {
            let line = |label, rest: &[usize]| {
                let mut dots: Vec<_> = (places.iter().enumerate())
                    .filter_map(|(at, x)| dot(grid.point(&[&[at], rest].concat())?, &column, *x))
                    .collect();
                dots.sort_by(|a, b| a.at.total_cmp(&b.at));
                let gaps = places
                    .iter()
                    .copied()
                    .filter(|x| dots.binary_search_by(|it| it.at.total_cmp(x)).is_err());
                Series { label, gaps: gaps.collect(), dots }
            };
            let all: Vec<_> = match grid.axes.get(1) {
                None => vec![line(String::new(), &[])],
                Some(second) => (0..second.values.len())
                    .map(|at| line(second.full_label(at, self.words()), &[at]))
                    .collect(),
            };
            panels.extend(all.chunks(COLOURS.len()).map(|series| {
                let sides = (scale.clone(), self.heights(unit(&column), series));
                let (x, y) = if let Mark::Bar = mark { (sides.1, sides.0) } else { sides };
                Panel { title: column.label.clone(), mark, x, y, series: series.to_vec() }
            }));
        }
        panels
    }

    /// How to draw along an axis, and where each of its values stands.
    fn along(&self, axis: &Axis) -> (Mark, Scale, Vec<f64>) {
        let (title, labels) = (axis.title(self.words()), self.labels(axis));
        let numbers: Option<Vec<f64>> = (0..labels.len()).map(|at| axis.number(at)).collect();
        let Some(numbers) = numbers else {
            let places = (0..labels.len()).map(|at| at as f64).collect();
            return (Mark::Bar, Scale::rows(title, &labels), places);
        };
        // Values such as 1, 10, 100, 1000 would crowd into a corner.
        let range = span(numbers.iter().copied());
        let crowded = numbers.iter().filter(|value| **value <= range.end / 10.0).count();
        if range.start > 0.0 && range.end >= range.start * 100.0 && crowded * 2 >= numbers.len() {
            let places: Vec<_> = numbers.iter().map(|value| value.log10()).collect();
            let title = self.say("logarithmic", &json!({ "label": title }));
            let marks = places.iter().copied().zip(labels).collect();
            return (Mark::Line, Scale::marked(title, marks, 0.1, 56.0), places);
        }
        let fine = numbers.iter().any(|value| value.fract() != 0.0);
        let words = |at| figure(at, false, 9, self.lang);
        (Mark::Line, Scale::numbers(title, numbers.iter().copied(), fine, words), numbers)
    }

    /// The side that measures the series. It always has 0, so that sizes compare.
    pub(super) fn heights(&self, unit: &str, series: &[Series]) -> Scale {
        let values = series.iter().flat_map(|series| &series.dots).flat_map(|dot| {
            let (low, high) = dot.interval.unwrap_or_default();
            [0.0, dot.value, low, high]
        });
        Scale::numbers(self.word(unit), values, true, |at| {
            figure(at, unit == "chance", 6, self.lang)
        })
    }
}

/// The key of the word for what a column's figures are.
pub(super) fn unit(column: &Column) -> &'static str {
    match column {
        Column { yes_no: true, .. } => "chance",
        Column { rolled: true, .. } => "mean",
        _ => "value",
    }
}

fn dot(point: &Point, column: &Column, at: f64) -> Option<Dot> {
    let interval = point.odds.measures.get(&column.name).and_then(|measure| measure.interval);
    let interval = interval.filter(|(low, high)| low.is_finite() && high.is_finite());
    Some(Dot { at, value: point.mean(&column.name)?, interval })
}
