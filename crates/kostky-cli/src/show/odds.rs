use std::io;

use kostky::{Lang, Measure, Odds};

use super::{Page, figures, say};

impl Page<'_> {
    pub(crate) fn odds(&mut self, odds: &Odds) -> io::Result<()> {
        self.head(&odds.sheet)?;
        self.gap()?;
        self.summary(odds)?;
        // Of what is only ever 0 or 1, the mean says all.
        let is_spread =
            |m: &&Measure| m.pmf.len() > 1 && m.pmf.iter().any(|(n, _)| !(0..=1).contains(n));
        for measure in odds.measures.values().filter(is_spread) {
            self.gap()?;
            let version = odds.compared.as_ref().map(|compared| compared.labels[0].as_str());
            self.histogram(measure, version)?;
        }
        if let Some(fractions) = &odds.fractions {
            let each =
                fractions.pmf.iter().map(|(total, chance)| vec![total.to_string(), chance.clone()]);
            let mean = vec![say(self.lang, "mean", "průměr").into(), fractions.mean.clone()];
            self.gap()?;
            self.table(&each.chain([mean]).collect::<Vec<_>>(), |column| column == 1)?;
        }
        self.gap()?;
        self.footer(odds)
    }

    /// Every measure's probability or mean, beside those of the second version.
    pub(super) fn summary(&mut self, odds: &Odds) -> io::Result<()> {
        let lang = self.lang;
        let mut rows = Vec::new();
        if let Some(compared) = &odds.compared {
            rows.push([String::new()].into_iter().chain(compared.labels.clone()).collect());
        }
        for (name, measure) in &odds.measures {
            let label = match measure.yes_no {
                true => measure.label.clone(),
                false => format!("{}, {}", measure.label, say(lang, "mean", "průměr")),
            };
            let other = odds.compared.as_ref().and_then(|other| other.odds.measures.get(name));
            let means = [measure].into_iter().chain(other).map(|m| figures::mean(m, lang));
            rows.push([label].into_iter().chain(means).collect());
        }
        self.table(&rows, |column| column == 0)
    }

    pub(super) fn footer(&mut self, odds: &Odds) -> io::Result<()> {
        if odds.measures.is_empty() {
            return Ok(());
        }
        if let (Some(trials), Some(seed)) = (odds.trials, &odds.seed) {
            self.simulated(trials, seed)?;
        }
        let other = odds.compared.as_ref().and_then(|other| other.odds.unresolved);
        odds.unresolved.map(|own| self.exact(own.max(other.unwrap_or(0.0)))).transpose()?;
        self.partial_note(odds.partial)
    }

    pub(super) fn simulated(&mut self, trials: u64, seed: &str) -> io::Result<()> {
        self.line(&say(
            self.lang,
            format!("{trials} trials with --seed {seed}; 95 % intervals in parentheses."),
            format!("Počet pokusů: {trials}, --seed {seed}; v závorkách 95% intervaly."),
        ))
    }

    pub(super) fn exact(&mut self, cut: f64) -> io::Result<()> {
        if cut == 0.0 {
            return self.line(say(self.lang, "Exact.", "Přesný výpočet."));
        }
        self.line(&say(
            self.lang,
            format!("Exact, but for a probability of {cut:.0e} cut off from the rarest rolls."),
            format!("Přesně, až na pravděpodobnost {cut:.0e} odříznutou z nejvzácnějších hodů."),
        ))
    }

    pub(super) fn partial_note(&mut self, partial: bool) -> io::Result<()> {
        if !partial {
            return Ok(());
        }
        self.line(partial_note(self.lang))
    }
}

pub(crate) fn partial_note(lang: Lang) -> &'static str {
    say(
        lang,
        "PARTIAL: stopped short of what was asked for.",
        "NEÚPLNÉ: výpočet skončil dřív, než měl.",
    )
}
