use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::Axis;
use crate::{
    options::Options,
    report::{Odds, Sheet},
    wording::{Lang, Words},
};

/// The result of a [`Sweep`](crate::Sweep), and what CSV and plots are made from.
///
/// ```
/// use kostky::{Grid, Options, Scenario};
///
/// let options = Options::new();
/// let grid = Grid::of(Scenario::from_notation("2d6")?.odds(&options)?, &options);
/// assert!(grid.columns(options.lang).iter().any(|column| column.name == "total"));
/// assert!((grid.points[0].mean("total").unwrap() - 7.0).abs() < 1e-9);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// The scenario's kind.
    pub kind: &'static str,
    /// The swept fields.
    pub axes: Vec<Axis>,
    /// The points that were reached. The last axis changes fastest.
    pub points: Vec<Point>,
    /// From `simulate`: the seed of every point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// Some points are missing, or stopped short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    #[serde(skip)]
    pub(super) words: Words,
    #[serde(skip)]
    pub(super) spreadsheet: Lang,
}

/// One combination of the swept values, with its result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Each swept path, with its value here.
    pub settings: IndexMap<String, Value>,
    /// The same as a place along each axis.
    #[serde(skip)]
    pub places: Vec<usize>,
    /// The values and measures asked for. From `calc`, there are no measures.
    #[serde(flatten)]
    pub odds: Odds,
}

/// A value or a measure that some of a grid's points have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name, such as `wins.Ann`.
    pub name: String,
    /// The same in words.
    pub label: String,
    /// Whether it is a measure, and so has a distribution.
    pub rolled: bool,
    /// Whether its mean is the probability of a yes.
    pub yes_no: bool,
}

impl Grid {
    /// A lone report as a grid: of one point, or with `compare` of several along an axis `version`.
    pub fn of(mut odds: Odds, options: &Options) -> Self {
        let (kind, seed, partial) = (odds.sheet.kind, odds.seed.clone(), odds.partial);
        let words = odds.sheet.words;
        let labels = Vec::from_iter(odds.each_version().map(|(label, _)| label.to_owned()));
        let others = odds
            .compared
            .take()
            .map(|it| *it)
            .into_iter()
            .chain(std::mem::take(&mut odds.versions));
        let axes = Vec::from_iter(Axis::of_versions(labels, options.lang));
        let each = [odds].into_iter().chain(others.map(|other| other.odds)).enumerate();
        let points =
            each.map(|(at, odds)| Point::new(&axes, vec![at; axes.len()], odds, options)).collect();
        Self { kind, axes, points, seed, partial, words, spreadsheet: Lang::En }
    }

    /// The words of its kind.
    pub fn words(&self, lang: Lang) -> Words {
        self.words.in_language(lang)
    }

    /// The point at these places along the axes, if it was reached.
    pub fn point(&self, places: &[usize]) -> Option<&Point> {
        let at = self.points.binary_search_by(|point| point.places[..].cmp(places)).ok()?;
        self.points.get(at)
    }

    /// What sets a point apart, in words.
    pub fn label(&self, point: &Point, lang: Lang) -> String {
        let each = self.axes.iter().zip(&point.places);
        let labels = each.map(|(axis, place)| axis.full_label(*place, self.words(lang)));
        labels.collect::<Vec<_>>().join(", ")
    }

    /// Every value, and then every measure, that any point has.
    pub fn columns(&self, lang: Lang) -> Vec<Column> {
        let reports = || self.points.iter().map(|point| &point.odds);
        let values = reports().flat_map(|odds| odds.sheet.values.keys().map(|name| (name, None)));
        let measures = reports().flat_map(|odds| &odds.measures).map(|(name, m)| (name, Some(m)));
        let all: IndexMap<_, _> = values.chain(measures).collect();
        let columns = all.into_iter().map(|(name, measure)| Column {
            name: name.clone(),
            label: self.words(lang).measure(name),
            rolled: measure.is_some(),
            yes_no: measure.is_some_and(|measure| measure.yes_no),
        });
        columns.collect()
    }
}

impl Point {
    pub(super) fn new(axes: &[Axis], places: Vec<usize>, mut odds: Odds, asked: &Options) -> Self {
        odds.sheet.values.retain(|name, _| asked.picks(name));
        let each = axes.iter().zip(&places);
        let settings = each.map(|(axis, at)| (axis.path.clone(), axis.values[*at].clone()));
        Self { settings: settings.collect(), places, odds }
    }

    /// The mean of the measure of this name, or the value of this name if that is a number.
    pub fn mean(&self, name: &str) -> Option<f64> {
        self.odds.mean(name)
    }
}

/// A report with values and no measures.
impl From<Sheet> for Odds {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, ..Self::default() }
    }
}
