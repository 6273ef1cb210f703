use std::{collections::HashSet, io};

use kostky::{Lang, Odds, report::Measure};

use super::{Page, figures, say};

impl Page<'_> {
    /// Where there is a verdict, the rest comes only in `full`.
    pub(crate) fn odds(&mut self, odds: &Odds, full: bool) -> io::Result<()> {
        if !odds.verdict.is_empty() && !full {
            return self.verdict(odds).and_then(|()| self.brief_footer(odds));
        }
        self.verdict(odds)?;
        self.gap()?;
        self.head(&odds.sheet)?;
        self.gap()?;
        self.summary(odds)?;
        self.differences(odds, |_| true)?;
        // Of what is only ever 0 or 1, the mean says all.
        let is_spread =
            |m: &&Measure| m.pmf.len() > 1 && m.pmf.iter().any(|(n, _)| !(0..=1).contains(n));
        // With a single measure there is room for every version's.
        let versions = if odds.measures.len() == 1 { usize::MAX } else { 1 };
        for (label, version) in odds.each_version().take(versions) {
            for measure in version.measures.values().filter(is_spread) {
                self.gap()?;
                self.histogram(measure, Some(label).filter(|label| !label.is_empty()))?;
            }
        }
        if let Some(fractions) = &odds.fractions {
            let each =
                fractions.pmf.iter().map(|(total, chance)| vec![total.to_string(), chance.clone()]);
            let mean = vec![say!(self.lang, "mean"), fractions.mean.clone()];
            self.gap()?;
            self.table(&each.chain([mean]).collect::<Vec<_>>(), |column| column == 1)?;
        }
        self.gap()?;
        self.footer(odds)
    }

    /// Every measure's probability or mean, beside those of the other versions.
    pub(super) fn summary(&mut self, odds: &Odds) -> io::Result<()> {
        let lang = self.lang;
        let mut rows = Vec::new();
        let row = |head: String, cell: &dyn Fn(&str, &Odds) -> Option<String>| {
            let cells = odds
                .each_version()
                .map(|(label, it)| cell(label, it).unwrap_or_else(|| "–".into()));
            Vec::from_iter([head].into_iter().chain(cells))
        };
        if odds.others().next().is_some() {
            rows.push(row(String::new(), &|label, _| Some(label.into())));
        }
        if let Some(condition) = odds.each_version().find_map(|(_, it)| it.sheet.condition.as_ref())
        {
            rows.push(row(given(condition, lang), &|_, it| {
                Some(figures::with_interval(it.given?, it.given_interval, true, lang))
            }));
        }
        let mut seen = HashSet::new();
        let measures = odds.each_version().flat_map(|(_, version)| &version.measures);
        for (name, measure) in measures.filter(|(name, _)| seen.insert(*name)) {
            let label = match measure.yes_no {
                true => measure.label.clone(),
                false => format!("{}, {}", measure.label, say!(lang, "mean")),
            };
            rows.push(row(label, &|_, it| Some(figures::mean(it.measures.get(name)?, lang))));
        }
        self.table(&rows, |column| column == 0)
    }

    pub(super) fn footer(&mut self, odds: &Odds) -> io::Result<()> {
        if odds.measures.is_empty() {
            return Ok(());
        }
        if let Some((trials, seed)) =
            odds.each_version().find_map(|(_, it)| it.trials.zip(it.seed.as_ref()))
        {
            self.simulated(trials, seed)?;
        }
        odds.sheet.condition.iter().try_for_each(|it| self.condition(it, odds.kept))?;
        let unresolved = odds.each_version().filter_map(|(_, it)| it.unresolved).reduce(f64::max);
        unresolved.map(|cut| self.exact(cut)).transpose()?;
        self.partial_note(odds.partial)
    }

    pub(super) fn condition(&mut self, condition: &str, kept: Option<u64>) -> io::Result<()> {
        let kept = kept.map(|kept| say!(self.lang, "trials", kept));
        let only = say!(self.lang, "only-the-plays");
        self.line(&format!("{only} {condition}{}.", kept.unwrap_or_default()))
    }

    pub(super) fn simulated(&mut self, trials: u64, seed: &str) -> io::Result<()> {
        self.line(&say!(self.lang, "trials-with-seed", trials, seed))
    }

    pub(super) fn exact(&mut self, cut: f64) -> io::Result<()> {
        if cut == 0.0 {
            return self.line(&say!(self.lang, "exact"));
        }
        let cut = format!("{cut:.0e}");
        self.line(&say!(self.lang, "exact-but-for", cut))
    }

    pub(super) fn partial_note(&mut self, partial: bool) -> io::Result<()> {
        if !partial {
            return Ok(());
        }
        self.line(&partial_note(self.lang))
    }
}

pub(super) fn given(condition: &str, lang: Lang) -> String {
    format!("{} {condition}", say!(lang, "given"))
}

pub(crate) fn partial_note(lang: Lang) -> String {
    say!(lang, "partial-stopped-short")
}
