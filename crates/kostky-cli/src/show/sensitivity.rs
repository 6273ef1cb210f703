use std::io;

use kostky::sweep::Sensitivity;

use super::{Page, figures, say};

/// As many as a person takes in.
const FEW: usize = 10;

impl Page<'_> {
    pub(crate) fn sensitivity(&mut self, found: &Sensitivity, full: bool) -> io::Result<()> {
        let (lang, Some(measure)) = (self.lang, found.odds.measures.values().next()) else {
            return Ok(());
        };
        self.summary(&found.odds)?;
        self.gap()?;
        let shown = |mean: f64| {
            if measure.yes_no { figures::percent(mean, lang) } else { figures::number(mean, lang) }
        };
        let mut rows =
            vec![vec![String::new(), say!(lang, "now"), say!(lang, "lower"), say!(lang, "higher")]];
        let effects = found.sensitivity.iter().take(if full { usize::MAX } else { FEW });
        rows.extend(effects.map(|it| {
            let [lower, higher] = [it.lower, it.higher].map(|it| it.map_or("–".into(), shown));
            vec![it.label.clone(), figures::number(it.value, lang), lower, higher]
        }));
        self.table(&rows, |column| column == 0)?;
        if let more @ 1.. = found.sensitivity.len() + 1 - rows.len() {
            self.line(&say!(lang, "more-in-full", more))?;
        }
        self.gap()?;
        self.footer(&found.odds)
    }
}
