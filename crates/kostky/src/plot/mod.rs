//! A grid as an SVG picture.

mod day;
mod draw;
mod heat;
mod panels;
mod scale;
mod tornado;

use plotters::prelude::{IntoDrawingArea, SVGBackend, WHITE};
use serde_json::{Value, json};

use crate::{
    error::Error,
    sweep::{Axis, Grid},
    wording::{Lang, Words},
};

/// What a [`Plot`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlotStyle {
    /// Each measure's whole distribution, with a colour for each of at most eight points.
    Distributions,
    /// Means along the first axis, as bars if its values are words. A second axis gives a line for
    /// each of its values.
    Lines,
    /// Means over two axes, the first of them across.
    HeatMap,
    /// The chance of at least each outcome, with a line for each of at most eight points.
    AtLeast,
    /// The same for at most.
    AtMost,
    /// The party's chances and supplies through a day, with a line for each of at most eight points.
    Day,
}

impl PlotStyle {
    /// The usual style for this many swept fields.
    pub fn for_axes(count: usize) -> Self {
        match count {
            0 => Self::Distributions,
            1 => Self::Lines,
            _ => Self::HeatMap,
        }
    }

    /// Whether it can show a grid with these axes, which can be asked before the work.
    pub fn check(self, axes: &[Axis]) -> Result<(), Error> {
        let points = axes.iter().fold(1_usize, |all, axis| all.saturating_mul(axis.values.len()));
        let (code, value, min, max) = match self {
            Self::Distributions | Self::AtLeast | Self::AtMost | Self::Day => {
                ("plot-points", points, 0, draw::COLOURS.len())
            }
            Self::Lines => ("plot-axes", axes.len(), 1, 2),
            Self::HeatMap if axes.len() > 2 => ("plot-axes", axes.len(), 0, 2),
            Self::HeatMap => ("plot-axes", axes.len(), 2, 2),
        };
        match (min..=max).contains(&value) {
            true => Ok(()),
            false => {
                Err(Error::new(code, "plot", json!({ "value": value, "min": min, "max": max })))
            }
        }
    }
}

/// A picture of a grid, with a panel for each measure. It needs no fonts to be drawn.
///
/// ```
/// use kostky::{Axis, Document, Options, Plot, Sweep};
///
/// let pool = Document::from_bytes(br#"{ "kind": "nwod.pool" }"#, None)?;
/// let grid = Sweep::new(&pool, [Axis::new("dice", 1..=10)])?.odds(&Options::new())?;
/// let svg = Plot::new(&grid).title("What is a die worth?").svg()?;
/// assert!(svg.starts_with("<svg") && svg.contains("What is a die worth?"));
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Plot<'a> {
    grid: &'a Grid,
    style: PlotStyle,
    lang: Lang,
    title: String,
}

impl<'a> Plot<'a> {
    const PANEL: (u32, u32) = (520, 380);
    const LINE: u32 = 34;

    /// In English, without a title, and in the usual style for the grid's axes.
    pub fn new(grid: &'a Grid) -> Self {
        let is_a_day = grid.axes.is_empty() && grid.points.iter().any(|it| it.odds.day.is_some());
        let style = if is_a_day { PlotStyle::Day } else { PlotStyle::for_axes(grid.axes.len()) };
        Self { grid, style, lang: Lang::En, title: String::new() }
    }

    /// Draws it in another style.
    pub fn style(self, style: PlotStyle) -> Self {
        Self { style, ..self }
    }

    /// Words it in another language.
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// Writes a title above it.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Draws it.
    pub fn svg(&self) -> Result<String, Error> {
        let drawn = self.style.check(&self.grid.axes).and_then(|()| match self.style {
            PlotStyle::Distributions | PlotStyle::AtLeast | PlotStyle::AtMost => {
                self.page(&self.distributions(), draw::panel)
            }
            PlotStyle::Day => self.page(&self.day(), draw::panel),
            PlotStyle::Lines => self.page(&self.lines(), draw::panel),
            PlotStyle::HeatMap => self.page(&self.numbers(), |area, of| self.heat_map(area, of)),
        });
        drawn.map_err(|error| error.in_language(self.lang))
    }

    /// Lays panels out two abreast, between the title and the notes.
    fn page<P>(
        &self,
        panels: &[P],
        draw: impl Fn(&draw::Area<'_>, &P) -> draw::Drawn,
    ) -> Result<String, Error> {
        if panels.is_empty() {
            return Err(Error::new("nothing-to-plot", "plot", json!({})));
        }
        let seed = self.grid.seed.as_ref().map(|seed| ("simulated", json!({ "seed": seed })));
        let notes = self.grid.partial.then_some(("partial", json!({}))).into_iter().chain(seed);
        let notes: Vec<_> = notes.map(|(key, params)| self.say(key, &params)).collect();

        // Words under a heat map need the whole width.
        let is_wide = self.style == PlotStyle::HeatMap && self.grid.axes[0].number(0).is_none();
        let columns = if is_wide { 1 } else { panels.len().min(2) };
        let rows = panels.len().div_ceil(columns);
        let width = if columns == 1 { Self::PANEL.0 * 3 / 2 } else { Self::PANEL.0 * 2 };
        let top = if self.title.is_empty() { 0 } else { Self::LINE };
        let body = Self::PANEL.1 * rows as u32;
        let mut svg = String::new();
        let size = (width, top + body + notes.len() as u32 * Self::LINE * 2 / 3);
        let paint = |page: draw::Area<'_>| {
            page.fill(&WHITE)?;
            if top > 0 {
                draw::text(&page, &self.title, 22, (14, 20))?;
            }
            let (body, foot) = page.margin(top, 0, 0, 0).split_vertically(body);
            for (area, panel) in body.split_evenly((rows, columns)).iter().zip(panels) {
                draw(area, panel)?;
            }
            for (note, line) in notes.iter().zip(0..) {
                draw::text(&foot, note, 15, (14, 8 + 22 * line))?;
            }
            page.present()
        };
        paint(SVGBackend::with_string(&mut svg, size).into_drawing_area()).map_err(|error| {
            Error::new("plot-failed", "plot", json!({ "detail": error.to_string() }))
        })?;
        Ok(svg)
    }

    fn words(&self) -> Words {
        self.grid.words(self.lang)
    }

    fn say(&self, key: &str, params: &Value) -> String {
        self.words().say("plot", key, params)
    }

    fn word(&self, key: &str) -> String {
        self.say(key, &json!({}))
    }
}
