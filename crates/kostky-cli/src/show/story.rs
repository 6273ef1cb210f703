use std::io;

use kostky::{Rolled, report::Sheet};

use super::{Page, figures, say};

impl Page<'_> {
    pub(crate) fn sheet(&mut self, sheet: &Sheet) -> io::Result<()> {
        if sheet.values.is_empty() && sheet.working.is_empty() {
            self.assumed(sheet)?;
            return self.line(&say!(self.lang, "the-scenario-is"));
        }
        self.working(sheet)?;
        self.assumed(sheet)?;
        self.gap()?;
        self.values(sheet)
    }

    /// The working, or the bare values where there is none; and what was assumed.
    pub(super) fn head(&mut self, sheet: &Sheet) -> io::Result<()> {
        if sheet.working.is_empty() { self.values(sheet) } else { self.working(sheet) }?;
        self.assumed(sheet)
    }

    pub(crate) fn assumed(&mut self, sheet: &Sheet) -> io::Result<()> {
        sheet.assumed.iter().try_for_each(|line| self.line(line))
    }

    fn working(&mut self, sheet: &Sheet) -> io::Result<()> {
        sheet.working.iter().try_for_each(|line| self.line(line))
    }

    pub(super) fn values(&mut self, sheet: &Sheet) -> io::Result<()> {
        let words = sheet.words(self.lang);
        let rows = sheet
            .values
            .iter()
            .map(|(name, value)| vec![words.measure(name), figures::value(value, words)]);
        self.table(&rows.collect::<Vec<_>>(), |column| column == 0)
    }

    /// Where a sentence says how it ended, its measures come only in `full`.
    pub(crate) fn rolled(&mut self, rolled: &Rolled, full: bool) -> io::Result<()> {
        self.head(&rolled.sheet)?;
        self.gap()?;
        let top = rolled.story.iter().map(|line| line.depth).min().unwrap_or(0);
        for line in &rolled.story {
            if line.depth == 0 {
                self.gap()?;
            }
            self.line(&("  ".repeat((line.depth - top).into()) + &line.text))?;
        }
        self.gap()?;
        rolled.ending.iter().try_for_each(|it| self.line(it))?;
        let is_shown = |name: &String| {
            full || rolled.ending.is_none() || rolled.sheet.questions.contains(name)
        };
        let rows = rolled.measures.iter().filter(|it| is_shown(it.0)).map(|(name, value)| {
            let shown = match (rolled.yes_no.contains(name), value) {
                (true, 0) => say!(self.lang, "no"),
                (true, _) => say!(self.lang, "yes"),
                (false, _) => value.to_string(),
            };
            vec![rolled.sheet.words(self.lang).measure(name), shown]
        });
        let given = rolled.sheet.condition.as_ref().zip(rolled.given).map(|(condition, holds)| {
            let answer = if holds > 0 { say!(self.lang, "yes") } else { say!(self.lang, "no") };
            vec![super::odds::given(condition, self.lang), answer]
        });
        self.table(&rows.chain(given).collect::<Vec<_>>(), |column| column == 0)?;
        if let Some(seed) = rolled.seed.as_ref().filter(|_| !rolled.faces.is_empty()) {
            self.gap()?;
            self.line(&format!("{} --seed {seed}", say!(self.lang, "repeat-with")))?;
        }
        Ok(())
    }
}
