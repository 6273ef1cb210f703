//! One scenario over a grid of values.

mod axis;
#[cfg(feature = "csv")]
mod csv;
mod grid;
mod run;
mod sensitivity;
mod solve;

use std::{collections::BTreeSet, sync::Arc};

use serde_json::json;

pub use axis::Axis;
pub use grid::{Column, Grid, Point};
pub use sensitivity::{Effect, Probe, Sensitivity};
pub use solve::Solution;

use crate::{
    error::Error,
    input::{Document, Envelope, Version},
    names::{field_name, picks},
    plan::{NoDice, Plan},
    registry::Registry,
    scenario::Scenario,
    wording::Lang,
};

/// A scenario with every combination of some fields' values, each of them checked.
///
/// ```
/// use kostky::{Axis, Document, Options, Sweep};
///
/// let pool = Document::from_bytes(br#"{ "kind": "nwod.pool" }"#, None)?;
/// let sweep = Sweep::new(&pool, [Axis::new("dice", 1..=6), Axis::parse("again=10,8")?])?;
/// let grid = sweep.odds(&Options::new())?;
///
/// let six_dice = grid.point(&[5, 0]).and_then(|point| point.mean("successes"));
/// assert!((six_dice.unwrap() - 2.0).abs() < 1e-9);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Debug)]
pub struct Sweep {
    axes: Vec<Axis>,
    /// The further versions of its `compare`.
    versions: Vec<Version>,
    /// A point is checked again when its turn comes, since all of them would fill the memory.
    registry: Registry,
    document: Document,
    /// The first point that is no gap.
    first: Scenario,
    /// The measures and values of any point. A boat at a standstill has no `speed_bonus`.
    names: BTreeSet<String>,
    keeps_distributions: bool,
}

impl Registry {
    /// Checks the scenario at every point. With a `compare`, its grid has a last axis `version`.
    pub fn sweep(
        &self,
        document: &Document,
        axes: impl IntoIterator<Item = Axis>,
    ) -> Result<Sweep, Error> {
        self.sweep_points(document, axes.into_iter().collect(), false)
    }

    /// The same, but a point that is refused, as a distance out of reach is, becomes a gap: it has
    /// no measures, and its error for a warning. If all are refused, so is the sweep.
    pub fn sweep_with_gaps(
        &self,
        document: &Document,
        axes: impl IntoIterator<Item = Axis>,
    ) -> Result<Sweep, Error> {
        self.sweep_points(document, axes.into_iter().collect(), true)
    }

    /// The document with the values at these places along the axes.
    fn at_point(
        &self,
        mut document: Document,
        axes: &[Axis],
        places: &[usize],
    ) -> Result<Document, Error> {
        // For each axis so far, the fields that still hold its value.
        let mut held: Vec<Vec<String>> = Vec::new();
        for (axis, place) in axes.iter().zip(places) {
            let fields = self.set_fields(&mut document, &axis.path, &axis.values[*place])?;
            for (earlier, theirs) in axes.iter().zip(&mut held) {
                theirs.retain(|field| !fields.iter().any(|set| picks(set, field)));
                if theirs.is_empty() {
                    return Err(Error::new("swept-twice", &earlier.path, json!({})));
                }
            }
            held.push(fields);
        }
        Ok(document)
    }

    /// One version alone: the scenario itself for 0, and then those of its `compare`.
    fn open_version(&self, document: Document, version: usize) -> Result<Scenario, Error> {
        let Some(place) = version.checked_sub(1) else {
            return self.open(&document.without_compare());
        };
        let (value, version) = Envelope::read(document.value())?.versions()?.swap_remove(place);
        self.open_value(&value).map_err(|error| document.locate(error.within(&version.path())))
    }

    fn sweep_points(
        &self,
        document: &Document,
        axes: Vec<Axis>,
        has_gaps: bool,
    ) -> Result<Sweep, Error> {
        if let Some(empty) = axes.iter().find(|axis| axis.values.is_empty()) {
            return Err(Error::new("missing-value", &empty.path, json!({})));
        }
        if axes.iter().any(|axis| picks("compare", &field_name(&axis.path))) {
            return Err(Error::new("swept-compare", "compare", json!({})));
        }
        let points: f64 = axes.iter().map(|axis| axis.values.len() as f64).product();
        Sweep::check_size("", points)?;
        let start = self.at_point(document.clone(), &axes, &places(&axes, 0))?;
        let versions = Envelope::read(start.value()).and_then(|it| it.versions());
        let versions =
            Vec::from_iter(versions.map_err(|it| start.locate(it))?.into_iter().map(|it| it.1));
        let (each, document) = (1 + versions.len(), document.clone());
        Sweep::check_size("", points * each as f64)?;
        let (mut first, mut refusal, mut names) = (None, None, BTreeSet::new());
        for at in 0..points as usize * each {
            let point = self.at_point(document.clone(), &axes, &places(&axes, at / each))?;
            match self.open_version(point, at % each) {
                Ok(point) => {
                    let new = Vec::from_iter(
                        point.names().filter(|it| !names.contains(*it)).map(String::from),
                    );
                    names.extend(new);
                    first.get_or_insert(point);
                }
                Err(error) if has_gaps => _ = refusal.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        let first = first.ok_or_else(|| refusal.expect("a sweep has a point"))?;
        Ok(Sweep {
            axes,
            versions,
            registry: self.clone(),
            document,
            first,
            names,
            keeps_distributions: true,
        })
    }
}

impl Sweep {
    /// The most points in a grid.
    pub const MAX_POINTS: usize = 10_000;

    /// The swept fields.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The axes of its grid: the swept fields, and then the versions of any `compare`.
    pub fn grid_axes(&self, lang: Lang) -> Vec<Axis> {
        let words = self.first.words(lang);
        // What the first version has in a swept field differs from point to point.
        let overlaps =
            |path: &str| self.axes.iter().any(|it| picks(&it.path, path) || picks(path, &it.path));
        let is_swept =
            self.versions.iter().flat_map(|it| &it.changes).any(|(path, _)| overlaps(path));
        let first = Version::label_of_the_first(self.versions.iter().filter(|_| !is_swept), words);
        let labels = [first].into_iter().chain(self.versions.iter().map(|it| it.label(words)));
        self.axes.iter().cloned().chain(Axis::of_versions(labels.collect(), lang)).collect()
    }

    /// How many points the grid has.
    pub fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product::<usize>()
            * (1 + self.versions.len())
    }

    /// Leaves each measure's `pmf` empty, which spares memory where only means are wanted.
    #[must_use]
    pub fn means_only(self) -> Self {
        Self { keeps_distributions: false, ..self }
    }

    /// The point of this number. One that is refused now has been let through as a gap.
    fn scenario(&self, at: usize) -> Scenario {
        let each = 1 + self.versions.len();
        let document = self.registry.at_point(
            self.document.clone(),
            &self.axes,
            &places(&self.axes, at / each),
        );
        document
            .and_then(|document| self.registry.open_version(document, at % each))
            .unwrap_or_else(|why| {
                let gap = Arc::new(Plan::new(NoDice).warning(why));
                Scenario::new(self.first.kind(), self.first.words(Lang::En), gap)
            })
    }

    /// The size is a float, as that of a grid to refuse need not fit any integer.
    fn check_size(path: &str, size: f64) -> Result<(), Error> {
        if size <= Self::MAX_POINTS as f64 {
            return Ok(());
        }
        let params = json!({ "value": size.min(f64::MAX), "max": Self::MAX_POINTS });
        Err(Error::new("grid-too-large", path, params))
    }
}

/// The place along each axis of the point of this number.
fn places(axes: &[Axis], mut point: usize) -> Vec<usize> {
    let mut places = vec![0; axes.len()];
    for (place, axis) in places.iter_mut().zip(axes).rev() {
        (point, *place) = (point / axis.values.len(), point % axis.values.len());
    }
    places
}
