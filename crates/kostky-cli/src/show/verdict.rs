//! The few lines that a person came for.

use std::{collections::HashSet, io};

use kostky::Odds;
use unicode_width::UnicodeWidthStr;

use super::{Page, figures, say};

/// A value that is wider has its note right behind it, and leaves the column to the others.
const NARROW: usize = 10;

impl Page<'_> {
    /// The findings, the answers to any questions, each encounter of a day, and how the first measure differs.
    pub(super) fn verdict(&mut self, odds: &Odds) -> io::Result<()> {
        let Some(headline) = odds.verdict.first() else { return Ok(()) };
        // A variant is the first thing that is assumed.
        odds.sheet
            .assumed
            .iter()
            .take(usize::from(!odds.sheet.variant.is_empty()))
            .try_for_each(|it| self.line(it))?;
        let mut rows =
            if odds.others().next().is_some() { side_by_side(odds) } else { with_notes(odds) };
        let lang = self.lang;
        let mut add = |label: String, cell: &dyn Fn(&Odds) -> Option<String>| {
            rows.push(
                [label]
                    .into_iter()
                    .chain(
                        odds.each_version().map(|(_, it)| cell(it).unwrap_or_else(|| "–".into())),
                    )
                    .collect(),
            );
        };
        for name in &odds.sheet.questions {
            add(name.clone(), &|it| Some(figures::mean(it.measures.get(name)?, lang)));
        }
        if let Some(condition) = &odds.sheet.condition {
            add(super::odds::given(condition, lang), &|it| Some(figures::percent(it.given?, lang)));
        }
        self.table(&rows, |_| true)?;
        for (label, version) in odds.each_version() {
            version.day.iter().try_for_each(|day| self.day(day, label, odds.sheet.words(lang)))?;
        }
        self.differences(odds, |label| label == headline.label)
    }

    /// Each further version less the first, in the measures whose labels are `wanted`.
    pub(super) fn differences(
        &mut self,
        odds: &Odds,
        wanted: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        for version in odds.others() {
            let each = version
                .difference
                .iter()
                .filter_map(|(name, it)| Some((odds.measures.get(name)?, it)));
            let rows = each.filter(|it| wanted(&it.0.label)).map(|(of, it)| {
                vec![format!("  {}", of.label), figures::difference(it, of.yes_no, self.lang)]
            });
            let (rows, [first, other]) = (Vec::from_iter(rows), &version.labels);
            if !rows.is_empty() {
                self.gap()?;
                self.line(&say!(self.lang, "less", first, other))?;
                self.table(&rows, |_| true)?;
            }
        }
        Ok(())
    }

    pub(super) fn brief_footer(&mut self, odds: &Odds) -> io::Result<()> {
        self.gap()?;
        let simulated =
            odds.trials.zip(odds.seed.as_ref()).filter(|_| odds.sheet.condition.is_none());
        let Some((trials, seed)) = simulated else { return self.footer(odds) };
        let chances =
            odds.each_version().flat_map(|(_, it)| it.measures.values()).filter(|it| it.yes_no);
        let reach = chances
            .filter_map(|it| it.interval)
            .map(|(low, high)| 50.0 * (high - low))
            .fold(0.0, f64::max);
        let reach = self.lang.figure(reach, 1);
        self.line(&say!(self.lang, "simulated", trials, seed, reach))?;
        self.partial_note(odds.partial)
    }
}

fn with_notes(odds: &Odds) -> Vec<Vec<String>> {
    let width = odds
        .verdict
        .iter()
        .map(|it| it.value.width())
        .filter(|it| *it <= NARROW)
        .max()
        .unwrap_or(0);
    let each = odds.verdict.iter().map(|it| {
        let gap = width.checked_sub(it.value.width()).map_or(", ".into(), |it| " ".repeat(it + 2));
        vec![
            it.label.clone(),
            if it.note.is_empty() {
                it.value.clone()
            } else {
                format!("{}{gap}{}", it.value, it.note)
            },
        ]
    });
    each.collect()
}

fn side_by_side(odds: &Odds) -> Vec<Vec<String>> {
    let row = |head: &str, cell: &dyn Fn(&str, &Odds) -> Option<String>| {
        let cells =
            odds.each_version().map(|(label, it)| cell(label, it).unwrap_or_else(|| "–".into()));
        Vec::from_iter([head.into()].into_iter().chain(cells))
    };
    let mut seen = HashSet::new();
    let labels = odds.each_version().flat_map(|(_, it)| &it.verdict).map(|it| &it.label);
    let each = labels.filter(|it| seen.insert(*it)).map(|label| {
        row(label, &|_, it| Some(it.verdict.iter().find(|it| it.label == *label)?.value.clone()))
    });
    [row("", &|label, _| Some(label.into()))].into_iter().chain(each).collect()
}
