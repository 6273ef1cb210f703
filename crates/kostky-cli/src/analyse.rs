//! `calc`, `odds` and `simulate`: alone or swept, as text, JSON or CSV, and as a plot.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use kostky::{Axis, Document, Grid, Lang, Odds, Options, Plot, PlotStyle, Registry, Sweep};
use serde_json::json;

use crate::{
    args::{Analysis, Args, Input},
    failure::Failure,
    input,
    language::say,
    progress,
    show::{Page, partial_note, warn},
    whole_file::{self, WholeFile},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    Calc,
    Odds,
    Simulate,
}

pub(crate) struct Job<'a> {
    pub(crate) args: &'a Args,
    pub(crate) registry: &'a Registry,
    pub(crate) verb: Verb,
    pub(crate) input: &'a Input,
    pub(crate) analysis: &'a Analysis,
}

impl Job<'_> {
    pub(crate) fn run(&self, out: &mut dyn Write) -> Result<ExitCode, Failure> {
        let (lang, analysis, options) =
            (self.args.lang, self.analysis, self.args.options(self.input));
        self.check_flags()?;
        if let Some((values, until)) = analysis.solve.as_ref().zip(analysis.until.as_ref()) {
            return self.solve(Axis::parse(values)?, until, &options, out);
        }
        if let Some(measure) = &analysis.sensitivity {
            return self.sensitivity(measure, &options, out);
        }
        let axes = analysis.sweep.iter().map(|text| Axis::parse(text));
        let axes = axes.collect::<Result<Vec<_>, _>>()?;
        let style = match analysis.distributions {
            true => PlotStyle::Distributions,
            false => analysis.style.unwrap_or(PlotStyle::for_axes(axes.len())),
        };
        let file = analysis.plot.as_deref().map(|path| plot_file(path, lang)).transpose()?;
        if file.is_some() {
            style.check(&axes)?;
        }

        let document = self.document()?;
        let (lone, grid) = if axes.is_empty() {
            let odds =
                self.alone(&document, &options.clone().verdict(!self.args.json && !analysis.csv))?;
            (Some(odds.clone()), Grid::of(odds, &options))
        } else {
            let sweep = match analysis.gaps {
                true => self.registry.sweep_with_gaps(&document, axes)?,
                false => self.registry.sweep(&document, axes)?,
            };
            if file.is_some() {
                style.check(&sweep.grid_axes(lang))?;
            }
            let shows_means =
                !self.args.json && !analysis.distributions && self.at_least().is_none();
            (None, self.swept(&if shows_means { sweep.means_only() } else { sweep }, &options)?)
        };

        let grid = grid.for_spreadsheet(self.args.spreadsheet());
        warn(self.args, grid.points.iter().map(|point| &point.odds.sheet));
        let is_a_day = lone.as_ref().is_some_and(|it| it.day.is_some())
            && analysis.style.is_none()
            && !analysis.distributions;
        let style = if is_a_day { PlotStyle::Day } else { style };
        // Neither a closed pipe nor a failed plot may cost the other its result.
        let drawn = file
            .filter(|_| !grid.points.is_empty())
            .map(|file| file.write(&Plot::new(&grid).style(style).lang(lang).svg()?));
        let printed = self.print(lone.as_ref(), &grid, &options, out);
        drawn.transpose()?;
        printed?;
        let cut_short = grid.partial && progress::interrupted();
        Ok(if cut_short { progress::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    pub(crate) fn rows(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let (lang, options) = (self.args.lang, self.args.options(self.input));
        if self.args.json {
            return Err(Failure::Usage(say!(lang, "rows-are-csv")));
        }
        self.check_flags()?;
        let scenario = self.registry.open(&self.document()?)?;
        let rows = scenario.rows(&options)?;
        warn(self.args, [&scenario.calc(&options)]);
        if options.seed.is_none() {
            self.tell_the_seed(&rows.seed());
        }
        rows.write_csv(out, self.args.spreadsheet())
    }

    /// CSV has no place for it, and a closed standard error must not cost the rows.
    fn tell_the_seed(&self, seed: &dyn std::fmt::Display) {
        let _ = writeln!(io::stderr(), "{} --seed {seed}", say!(self.args.lang, "repeat-with"));
    }

    fn sensitivity(
        &self,
        measure: &str,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        let file =
            self.analysis.plot.as_deref().map(|path| plot_file(path, options.lang)).transpose()?;
        let probe = self.registry.probe(&self.document()?, measure)?;
        progress::catch_ctrl_c()?;
        let found =
            progress::show(Some(probe.size() as u64), options.lang, |watch| match self.verb {
                Verb::Simulate => probe.simulate(options, watch),
                _ => probe.odds(options, watch),
            })?;
        warn(self.args, [&found.odds.sheet]);
        let drawn = file.map(|file| file.write(&found.svg(options.lang)?));
        let printed = Page::new(out, options.lang, self.args.json)
            .show(&found, |page, it| page.sensitivity(it, self.args.full));
        drawn.transpose()?;
        printed?;
        Ok(if found.odds.partial { progress::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// INPUT, with any further expressions as its versions.
    fn document(&self) -> Result<Document, Failure> {
        let (mut document, more) = (input::read(self.input, self.registry)?, &self.analysis.more);
        if !more.is_empty() {
            document.set(
                "compare",
                Vec::from_iter(more.iter().map(|it| json!({ "expression": it }))),
            )?;
        }
        Ok(document)
    }

    fn solve(
        &self,
        axis: Axis,
        until: &str,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<ExitCode, Failure> {
        let document = self.document()?;
        let solution = progress::show(None, options.lang, |_| {
            self.registry.solve(&document, axis.clone(), until, options, |scenario, options| {
                match self.verb {
                    Verb::Calc => Ok(scenario.calc(options).into()),
                    Verb::Odds => scenario.odds(options),
                    Verb::Simulate => scenario.simulate(options),
                }
            })
        })?;
        warn(self.args, solution.points.iter().map(|point| &point.odds.sheet));
        Page::new(out, options.lang, self.args.json).show(&solution, Page::solution)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Whether it is asked for the chance of at least each outcome, or of at most.
    fn at_least(&self) -> Option<bool> {
        let style = self.analysis.style?;
        matches!(style, PlotStyle::AtLeast | PlotStyle::AtMost)
            .then_some(style == PlotStyle::AtLeast)
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let Analysis { more, sweep, csv, distributions, plot, .. } = self.analysis;
        let is_file = |name: &String| name == "-" || input::is_file(name);
        let key = match self.verb {
            _ if *csv && self.args.json => "choose-one-of",
            _ if !more.is_empty()
                && (self.verb == Verb::Calc
                    || more.iter().chain([&self.input.input]).any(is_file)) =>
            {
                "only-odds-and"
            }
            Verb::Calc
                if *distributions
                    || self.analysis.sensitivity.is_some()
                    || self.at_least().is_some() =>
            {
                "calc-has-no"
            }
            Verb::Calc if plot.is_some() && sweep.is_empty() => "calc-has-nothing",
            _ => return Ok(()),
        };
        Err(Failure::Usage(say!(self.args.lang, key)))
    }

    fn alone(&self, document: &Document, options: &Options) -> Result<Odds, Failure> {
        let scenario = self.registry.open(document)?;
        Ok(match self.verb {
            // A sweep of no fields heeds `--measure`, which a scenario's own `calc` does not.
            Verb::Calc => self.registry.sweep(document, [])?.calc(options)?.points.remove(0).odds,
            // Half of an exact calculation is worth nothing, so Ctrl-C just ends it.
            Verb::Odds => progress::show(None, options.lang, |_| scenario.odds(options))?,
            Verb::Simulate => {
                progress::catch_ctrl_c()?;
                progress::show(scenario.planned_trials(options), options.lang, |watch| {
                    scenario.simulate_watched(options, watch)
                })?
            }
        })
    }

    fn swept(&self, sweep: &Sweep, options: &Options) -> Result<Grid, Failure> {
        let total = match self.verb {
            Verb::Calc => return Ok(sweep.calc(options)?),
            Verb::Odds => Some(sweep.size() as u64),
            Verb::Simulate => sweep.planned_trials(options),
        };
        progress::catch_ctrl_c()?;
        Ok(progress::show(total, options.lang, |watch| match self.verb {
            Verb::Simulate => sweep.simulate_watched(options, watch),
            _ => sweep.odds_watched(options, watch),
        })?)
    }

    fn print(
        &self,
        lone: Option<&Odds>,
        grid: &Grid,
        options: &Options,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (lang, distributions) = (self.args.lang, self.analysis.distributions);
        if self.analysis.csv {
            if let Some(seed) = grid.seed.as_ref().filter(|_| options.seed.is_none()) {
                self.tell_the_seed(seed);
            }
            if grid.partial {
                let _ = writeln!(io::stderr(), "{}", &partial_note(lang));
            }
            return match self.at_least() {
                Some(at_least) => grid.write_cumulative_csv(out, at_least),
                None if distributions => grid.write_distributions_csv(out),
                None => grid.write_csv(out),
            };
        }
        let mut page = Page::new(out, lang, self.args.json);
        match lone {
            Some(odds) if self.verb == Verb::Calc => page.show(&odds.sheet, Page::sheet),
            Some(odds) => {
                page.show(odds, |page, it| page.odds(it, self.args.full || distributions))
            }
            None => page.show(grid, |page, grid| {
                page.grid(grid, distributions || self.at_least().is_some())
            }),
        }
    }
}

fn plot_file(path: &Path, lang: Lang) -> Result<WholeFile, Failure> {
    if !path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".svg") {
        let reason = say!(lang, "the-name-must");
        return Err(whole_file::refusal("--plot", path, &reason));
    }
    WholeFile::check("--plot", path, lang)
}
