//! A sweep as tables.

use std::io;

use kostky::{
    Axis, Grid,
    sweep::{Column, Point},
};

use super::{Page, figures, say};

/// The most values of one field to set side by side.
const MAX_ACROSS: usize = 8;

impl Page<'_> {
    pub(crate) fn grid(&mut self, grid: &Grid, distributions: bool) -> io::Result<()> {
        let columns = grid.columns(self.lang);
        // What a swept `tactic` changes, the table itself shows.
        let sheets = || grid.points.iter().map(|point| &point.odds.sheet);
        if let Some(first) = sheets().next().filter(|it| sheets().all(|s| s.assumed == it.assumed))
        {
            self.assumed(first)?;
            self.gap()?;
        }
        match &grid.axes[..] {
            _ if grid.points.is_empty() => {}
            _ if columns.is_empty() => self.sheet(&Default::default())?,
            [only] if only.values.len() <= MAX_ACROSS / 2 => self.side_by_side(grid, &columns)?,
            [down, across] if across.values.len() <= MAX_ACROSS => {
                columns.iter().try_for_each(|column| self.matrix(grid, column, down, across))?
            }
            _ => self.point_by_point(grid, &columns)?,
        }
        for point in grid.points.iter().filter(|_| distributions) {
            for measure in point.odds.measures.values().filter(|measure| !measure.yes_no) {
                self.gap()?;
                self.histogram(measure, Some(&grid.label(point, self.lang)))?;
            }
        }
        self.grid_footer(grid)
    }

    /// A column for each point.
    fn side_by_side(&mut self, grid: &Grid, columns: &[Column]) -> io::Result<()> {
        let labels = grid.points.iter().map(|point| grid.label(point, self.lang));
        let mut rows = vec![row(String::new(), labels)];
        rows.extend(columns.iter().map(|column| {
            row(self.heading(column), grid.points.iter().map(|p| self.cell(Some(p), column)))
        }));
        self.table(&rows, |column| column == 0)
    }

    /// One measure over two fields.
    fn matrix(&mut self, grid: &Grid, of: &Column, down: &Axis, across: &Axis) -> io::Result<()> {
        let (words, places) = (grid.words(self.lang), || 0..across.values.len());
        let corner = format!("{} \\ {}", down.title(words), across.title(words));
        let mut rows = vec![row(corner, places().map(|x| across.label(x, words)))];
        rows.extend((0..down.values.len()).map(|y| {
            row(down.label(y, words), places().map(|x| self.cell(grid.point(&[y, x]), of)))
        }));
        self.gap()?;
        self.line(&self.heading(of))?;
        self.table(&rows, |_| false)
    }

    /// A row for each point.
    fn point_by_point(&mut self, grid: &Grid, columns: &[Column]) -> io::Result<()> {
        let titles = grid.axes.iter().map(|axis| axis.title(grid.words(self.lang)));
        let mut rows = vec![titles.chain(columns.iter().map(|of| self.heading(of))).collect()];
        rows.extend(grid.points.iter().map(|point| {
            let places = grid.axes.iter().zip(&point.places);
            let labels = places.map(|(axis, at)| axis.label(*at, grid.words(self.lang)));
            labels.chain(columns.iter().map(|of| self.cell(Some(point), of))).collect()
        }));
        self.table(&rows, |_| false)
    }

    fn heading(&self, column: &Column) -> String {
        match column.rolled && !column.yes_no {
            true => format!("{}, {}", column.label, say!(self.lang, "mean")),
            false => column.label.clone(),
        }
    }

    fn cell(&self, point: Option<&Point>, column: &Column) -> String {
        let figure = point.and_then(|Point { odds, .. }| {
            let value = odds.sheet.values.get(&column.name);
            let value = value.map(|value| figures::value(value, odds.sheet.words(self.lang)));
            odds.measures.get(&column.name).map(|mean| figures::mean(mean, self.lang)).or(value)
        });
        figure.unwrap_or_else(|| "–".into())
    }

    fn grid_footer(&mut self, grid: &Grid) -> io::Result<()> {
        let lang = self.lang;
        let reports = || grid.points.iter().map(|p| &p.odds).filter(|o| !o.measures.is_empty());
        let trials = || reports().filter_map(|odds| odds.trials);
        if reports().next().is_some() || grid.partial {
            self.gap()?;
        }
        if let (Some(least), Some(most), Some(seed)) = (trials().min(), trials().max(), &grid.seed)
        {
            let trials = match least == most {
                true => most.to_string(),
                false => format!("{least} {} {most}", say!(lang, "to")),
            };
            self.line(&say!(lang, "trials-each-with", trials, seed))?;
        }
        if let Some(condition) = reports().find_map(|odds| odds.sheet.condition.as_ref()) {
            self.condition(condition, None)?;
        }
        reports()
            .filter_map(|odds| odds.unresolved)
            .reduce(f64::max)
            .map(|cut| self.exact(cut))
            .transpose()?;
        self.partial_note(grid.partial)
    }
}

fn row(first: String, rest: impl Iterator<Item = String>) -> Vec<String> {
    [first].into_iter().chain(rest).collect()
}
