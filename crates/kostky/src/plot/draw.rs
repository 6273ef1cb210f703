//! Puts a panel on the page.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::scale::{Scale, short};
use crate::wording::printable;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Scale, Scale>>;

/// Okabe and Ito's palette, which the colour-blind can tell apart, with its faint yellow last.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
    RGBColor(240, 228, 66),
];

pub(super) struct Panel {
    pub(super) title: String,
    pub(super) mark: Mark,
    pub(super) x: Scale,
    pub(super) y: Scale,
    pub(super) series: Vec<Series>,
}

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Line,
    /// Upright, and this wide for all the series together.
    Column(f64),
    /// Lying in the rows of [`Scale::rows`].
    Bar,
}

#[derive(Clone)]
pub(super) struct Series {
    /// Empty if it needs no legend.
    pub(super) label: String,
    pub(super) dots: Vec<Dot>,
    /// The places that have no dot, and that a line does not cross.
    pub(super) gaps: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Dot {
    pub(super) at: f64,
    pub(super) value: f64,
    pub(super) interval: Option<(f64, f64)>,
}

pub(super) fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&BLACK)
}

/// Writes from `at` to the right, and no further than the area goes.
pub(super) fn text(area: &Area<'_>, text: &str, size: u32, at: (i32, i32)) -> Drawn {
    let room = area.dim_in_pixel().0 * 9 / (size * 4);
    let style = font(size).pos(Pos::new(HPos::Left, VPos::Center));
    area.draw_text(&short(text, room as usize), &style, at)
}

/// Draws a chart's two sides, with lines across it if `ruled`.
pub(super) fn frame<'a, 'b>(
    area: &'a Area<'b>,
    x: &Scale,
    y: &Scale,
    ruled: bool,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_right(20)
        .x_label_area_size(42)
        .y_label_area_size(y.breadth())
        .build_cartesian_2d(x.clone(), y.clone())?;
    let mut mesh = chart.configure_mesh();
    if !ruled {
        mesh.disable_mesh();
    }
    mesh.bold_line_style(RGBColor(228, 228, 228)).label_style(font(15)).axis_desc_style(font(16));
    mesh.set_all_tick_mark_size(5);
    mesh.x_desc(printable(&x.title)).y_desc(printable(&y.title)).draw()?;
    Ok(chart)
}

pub(super) fn panel(area: &Area<'_>, panel: &Panel) -> Drawn {
    text(area, &panel.title, 19, (14, 18))?;
    let below = area.margin(legend(area, &panel.series)?, 0, 0, 0);
    let mut chart = frame(&below, &panel.x, &panel.y, true)?;
    let count = panel.series.len() as f64;
    for ((series, colour), place) in panel.series.iter().zip(COLOURS).zip(0..) {
        // Where this series stands among its neighbours, from -0.5 to 0.5.
        let side = |edge: f64| (f64::from(place) + edge) / count - 0.5;
        let spot = |dot: &Dot, edge, value| match panel.mark {
            Mark::Line => (dot.at, value),
            Mark::Column(width) => (dot.at + side(edge) * width, value),
            Mark::Bar => (value, -dot.at - side(edge) * 0.8),
        };
        let dots = || series.dots.iter();
        if let Mark::Line = panel.mark {
            let line: Vec<_> = dots().map(|dot| (dot.at, dot.value)).collect();
            let marked = line.iter().filter(|_| line.len() <= 40 || !series.gaps.is_empty());
            chart.draw_series(marked.map(|spot| Circle::new(*spot, 3, colour.filled())))?;
            let stretches =
                line.chunk_by(|a, b| !series.gaps.iter().any(|gap| (a.0..b.0).contains(gap)));
            chart.draw_series(stretches.map(|it| PathElement::new(it, colour.stroke_width(2))))?;
        } else {
            let corners = dots().map(|dot| [spot(dot, 0.0, 0.0), spot(dot, 1.0, dot.value)]);
            chart.draw_series(corners.map(|corners| Rectangle::new(corners, colour.filled())))?;
        }
        chart.draw_series(dots().filter_map(|dot| {
            let (low, high) = dot.interval?;
            Some(PathElement::new([spot(dot, 0.5, low), spot(dot, 0.5, high)], BLACK))
        }))?;
    }
    Ok(())
}

/// Draws the legend under the title, where it hides nothing, and gives the height of the two.
fn legend(area: &Area<'_>, series: &[Series]) -> Drawn<i32> {
    let (mut x, mut y) = (14, 22);
    for (series, colour) in series.iter().zip(COLOURS).filter(|(s, _)| !s.label.is_empty()) {
        let label = short(&series.label, 60);
        let width = 30 + 7 * label.chars().count() as i32;
        if y == 22 || x + width > area.dim_in_pixel().0 as i32 {
            (x, y) = (14, y + 19);
        }
        area.draw(&Rectangle::new([(x, y - 6), (x + 12, y + 6)], colour.filled()))?;
        text(area, &label, 15, (x + 17, y))?;
        x += width;
    }
    Ok(y + 6)
}
