//! Which numbers matter, as bars to either side.

use super::{
    Plot,
    draw::{self, Dot, Mark, Panel, Series},
    scale::{Scale, figure},
};
use crate::{
    error::Error,
    options::Options,
    sweep::{Effect, Grid, Sensitivity},
    wording::Lang,
};

/// As many as a panel has room to name.
const MOST: usize = 16;

impl Sensitivity {
    /// The largest effects as a tornado plot, in SVG.
    pub fn svg(&self, lang: Lang) -> Result<String, Error> {
        let grid = Grid::of(self.odds.clone(), &Options::new());
        let (plot, effects) =
            (Plot::new(&grid).lang(lang), &self.sensitivity[..self.sensitivity.len().min(MOST)]);
        let panel =
            self.odds.measures.values().next().filter(|_| !effects.is_empty()).map(|measure| {
                let scale = if measure.yes_no { 100.0 } else { 1.0 };
                let series = |key, mean: fn(&Effect) -> Option<f64>| {
                    let dots = (0..).zip(effects).filter_map(|(at, it)| {
                        Some(Dot {
                            at: f64::from(at),
                            value: (mean(it)? - measure.mean) * scale,
                            interval: None,
                        })
                    });
                    Series { label: plot.word(key), dots: dots.collect(), gaps: Vec::new() }
                };
                let series = vec![series("lower", |it| it.lower), series("higher", |it| it.higher)];
                let values = series.iter().flat_map(|it| &it.dots).map(|it| it.value).chain([0.0]);
                let x = Scale::numbers(
                    plot.word(if measure.yes_no { "points" } else { "change" }),
                    values,
                    true,
                    |at| figure(at, false, 6, lang),
                );
                let y = Scale::rows(
                    String::new(),
                    &Vec::from_iter(effects.iter().map(|it| it.label.clone())),
                );
                Panel {
                    title: format!(
                        "{}: {}",
                        measure.label,
                        figure(measure.mean, measure.yes_no, 3, lang)
                    ),
                    mark: Mark::Bar,
                    x,
                    y,
                    series,
                }
            });
        plot.page(panel.as_slice(), draw::panel).map_err(|error| error.in_language(lang))
    }
}
