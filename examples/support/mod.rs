//! What the analyses share: a table on standard output, and a plot in a folder.

use std::{env, fs, path::PathBuf};

use kostky::{Grid, Lang, Options, Plot, PlotStyle};

pub(crate) type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Asks for these measures. The seed keeps simulated figures the same from run to run.
pub(crate) fn showing(measures: &[&str]) -> Options {
    Options::new().seed(1).measures(measures.iter().map(|name| name.to_string()).collect())
}

/// Prints the grid, and draws it as `NAME.svg` in the folder that the first argument names.
pub(crate) fn report(name: &str, question: &str, grid: &Grid, style: PlotStyle) -> Outcome {
    println!("# {question}");
    print_tables(grid);
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or_else(|| "target/figures".into()));
    let file = folder.join(format!("{name}.svg"));
    fs::create_dir_all(&folder)?;
    fs::write(&file, Plot::new(grid).style(style).title(question).svg()?)?;
    println!("\nWrote {}\n", file.display());
    Ok(())
}

/// A table for each measure, with the first axis down and the second, if any, across.
fn print_tables(grid: &Grid) {
    let (lang, down) = (Lang::En, &grid.axes[0]);
    for column in grid.columns(lang) {
        let mut heading = vec![down.title(grid.words(lang))];
        if let Some(across) = grid.axes.get(1) {
            heading
                .extend((0..across.values.len()).map(|at| across.full_label(at, grid.words(lang))));
        }
        let mut rows = vec![heading];
        for points in grid.points.chunk_by(|a, b| a.places[0] == b.places[0]) {
            let cells = points.iter().map(|point| match point.mean(&column.name) {
                Some(chance) if column.yes_no => format!("{:.1} %", chance * 100.0),
                Some(mean) => format!("{mean:.2}"),
                None => "-".into(),
            });
            rows.push(
                [down.label(points[0].places[0], grid.words(lang))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        let width = |at| rows.iter().filter_map(|row| row.get(at)).map(String::len).max();
        println!("\n{}", column.label);
        for row in &rows {
            let padded = |(at, cell)| format!("  {cell:>0$}", width(at).unwrap_or(0));
            println!("{}", row.iter().enumerate().map(padded).collect::<String>());
        }
    }
}
