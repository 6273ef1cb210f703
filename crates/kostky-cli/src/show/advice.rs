use std::io;

use kostky::{Advice, Against, Method, Offered, Rated};
use serde_json::json;

use super::{Page, figures, say};

/// The options that are shown beside the tactic's.
const MOST_OPTIONS: usize = 8;

impl Page<'_> {
    /// An option that is among those `listed` at a prompt gets its number from there.
    pub(crate) fn advice(&mut self, advice: &Advice, listed: &[Offered]) -> io::Result<()> {
        let (lang, is_exact) = (self.lang, advice.method == Method::Exact);
        let side = advice.side.join(", ");
        self.line(&format!("{} {side}", say(lang, "The chance to win, for", "Šance na výhru:")))?;
        let best = match (is_exact, advice.against) {
            (false, _) => say(lang, "with the best option below", "s nejlepší možností níže"),
            (_, Against::Best) => {
                say(lang, "with the best play on both sides", "při nejlepší hře obou stran")
            }
            _ => say(lang, "with the best play", "při nejlepší hře"),
        };
        let row = |label: &str, figure| vec![format!("  {label}"), figure];
        let rows = [
            row(best, figures::with_interval(advice.value, advice.interval, true, lang)),
            row(
                say(lang, "if all follow their tactics", "když se všichni drží taktik"),
                figures::as_sure_as(advice.tactic, advice.interval, true, lang),
            ),
        ];
        self.table(&rows, |_| true)?;
        self.gap()?;
        self.next_decision(advice, listed)?;
        self.gap()?;
        if !advice.departures.is_empty() {
            let english =
                "Where the best play departs from the tactic, and what the tactic loses there:";
            self.line(say(
                lang,
                english,
                "Kde se nejlepší hra liší od taktiky, a co tam taktika ztrácí:",
            ))?;
            let each = advice.departures.iter().map(|it| {
                let text = format!("{} ({} {})", it.text, say(lang, "not", "místo"), it.instead_of);
                vec![String::new(), figures::percent(it.worth, lang), text]
            });
            self.table(&Vec::from_iter(each), |column| column == 2)?;
            self.gap()?;
        }
        if let (Some(trials), Some(seed)) = (advice.trials, &advice.seed) {
            let english = "Too large to solve: this rates one decision, with the tactics after it, and is not the optimum.";
            let czech = "Na přesný výpočet je to moc: toto hodnotí jedno rozhodnutí, po němž platí taktiky, a není to optimum.";
            self.line(say(lang, english, czech))?;
            self.simulated(trials, seed)?;
        }
        advice.unresolved.map(|cut| self.exact(cut)).transpose()?;
        self.partial_note(advice.partial)
    }

    fn next_decision(&mut self, advice: &Advice, listed: &[Offered]) -> io::Result<()> {
        let lang = self.lang;
        let Some(decision) = &advice.decision else {
            return self.line(say(lang, "There is nothing to decide.", "Není o čem rozhodovat."));
        };
        if decision.probability < 1.0 - 1e-9 {
            let chance = figures::percent(decision.probability, lang);
            let english = format!(
                "Dice come first. The likeliest next decision ({chance}) comes about like this:"
            );
            let czech = format!(
                "Nejdřív se hází. K nejčastějšímu dalšímu rozhodnutí ({chance}) se dojde třeba takto:"
            );
            self.line(&say(lang, english, czech))?;
            let mut way = Vec::from_iter(decision.way.iter().filter(|it| it.depth < 2).cloned());
            way.pop_if(|last| last.depth == 0);
            self.story(&way)?;
            self.gap()?;
        }
        let round =
            advice.sheet.words(lang).say("story", "round", &json!({ "number": decision.round }));
        self.line(&format!("{round}, {}:", decision.who))?;
        let shown =
            advice.options.iter().enumerate().filter(|(at, it)| *at < MOST_OPTIONS || it.is_tactic);
        let rows =
            Vec::from_iter(shown.map(|(_, Rated { option, value, interval, is_tactic, .. })| {
                let number =
                    listed.iter().position(|it| it == option).map(|at| (at + 1).to_string());
                let mark = if *is_tactic { say(lang, "the tactic", "taktika") } else { "" };
                let figure = figures::with_interval(*value, *interval, true, lang);
                vec![number.unwrap_or_default(), option.label.clone(), figure, mark.into()]
            }));
        self.table(&rows, |column| column % 2 == 1)?;
        if let more @ 1.. = advice.options.len() - rows.len() {
            self.line(&say(lang, format!("  … and {more} more"), format!("  … a další ({more})")))?;
        }
        match advice.options.iter().filter(|option| option.may_be_best).count() {
            tied @ 2.. if advice.method == Method::Simulated => {
                let english = format!("The best {tied} cannot be told apart by these trials.");
                self.line(&say(
                    lang,
                    english,
                    format!("Nejlepší možnosti ({tied}) se těmito pokusy rozlišit nedají."),
                ))
            }
            _ => Ok(()),
        }
    }
}
