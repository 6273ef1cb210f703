//! One measure over two axes.

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Plot,
    draw::{self, Area, Drawn},
    panels::unit,
    scale::{Scale, figure, short, span},
};
use crate::sweep::Column;

/// Stops along viridis, which grows evenly lighter and so reads without its hues.
const RAMP: [[u8; 3]; 5] =
    [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const KEY_WIDTH: u32 = 120;
const KEY_STEPS: u32 = 32;

impl Plot<'_> {
    pub(super) fn heat_map(&self, area: &Area<'_>, column: &Column) -> Drawn {
        let (grid, lang) = (self.grid, self.lang);
        draw::text(area, &column.label, 19, (14, 18))?;
        let width = area.dim_in_pixel().0 - KEY_WIDTH;
        let (map, key) = area.margin(28, 0, 0, 0).split_horizontally(width);

        let [across, down] = [0, 1].map(|at| self.labels(&grid.axes[at]));
        let [x_title, y_title] = [0, 1].map(|at| grid.axes[at].title(self.words()));
        let y = Scale::rows(y_title, &down);
        let room = f64::from(width.saturating_sub(y.breadth() + 30));
        let has_figures = room / across.len() as f64 >= 34.0 && down.len() <= 20;
        // A number that is left out can be guessed, but a word cannot, so words are cut instead.
        let letters = ((room / 6.5) as usize / across.len()).saturating_sub(2).max(4);
        let across = across.iter().enumerate().map(|(at, label)| match grid.axes[0].number(at) {
            Some(_) => label.clone(),
            None => short(label, letters),
        });
        let x = Scale::marked(x_title, (0..).map(f64::from).zip(across).collect(), 0.5, room / 6.5);
        let mut chart = draw::frame(&map, &x, &y, false)?;

        let cells = grid.points.iter().filter_map(|point| match point.places[..] {
            [x, y] => Some((x as f64, -(y as f64), point.mean(&column.name)?)),
            _ => None,
        });
        let range = span(cells.clone().map(|(.., value)| value));
        let (low, high) = (range.start, if column.yes_no { range.end.min(1.0) } else { range.end });
        let low = if high - low < 1e-8 && column.yes_no && low > 0.5 { 0.0 } else { low };
        let share = |value: f64| (value - low) / (high - low);
        chart.draw_series(cells.clone().map(|(x, y, value)| {
            Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], colour(share(value)).filled())
        }))?;
        chart.draw_series(cells.filter(|_| has_figures).map(|(x, y, value)| {
            let ink = if share(value) < 0.55 { &WHITE } else { &BLACK };
            let style = draw::font(13).color(ink).pos(Pos::new(HPos::Center, VPos::Center));
            let words = match column.yes_no {
                true => lang.percent(value),
                false => figure(value, false, if value.abs() < 1.0 { 2 } else { 3 }, lang),
            };
            Text::new(words, (x, y), style)
        }))?;

        let words = |at| figure(at, column.yes_no, 6, lang);
        let side =
            Scale::numbers(self.word(unit(column)), [low, high], true, words).cut_to(low, high);
        let key = key.margin(0, 0, KEY_WIDTH.saturating_sub(side.breadth() + 52), 0);
        let bare = Scale::marked(String::new(), Vec::new(), 0.0, 1.0);
        let level = |step| low + (high - low) * f64::from(step) / f64::from(KEY_STEPS);
        draw::frame(&key, &bare, &side, false)?.draw_series((0..KEY_STEPS).map(|step| {
            let corners = [(0.0, level(step)), (1.0, level(step + 1))];
            Rectangle::new(corners, colour(f64::from(step) / f64::from(KEY_STEPS - 1)).filled())
        }))?;
        Ok(())
    }
}

fn colour(share: f64) -> RGBColor {
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|part| {
        let (from, to) = (f64::from(RAMP[stop][part]), f64::from(RAMP[stop + 1][part]));
        (from + (to - from) * (along - stop as f64)).round() as u8
    });
    RGBColor(red, green, blue)
}
