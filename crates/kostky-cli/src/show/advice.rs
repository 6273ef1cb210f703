use std::io;

use kostky::{
    options::Against,
    report::{Advice, Method, Offered, Rated},
};
use serde_json::json;

use super::{Page, figures, say};

/// The options that are shown beside the tactic's.
const MOST_OPTIONS: usize = 8;

impl Page<'_> {
    /// An option that is among those `listed` at a prompt gets its number from there.
    pub(crate) fn advice(&mut self, advice: &Advice, listed: &[Offered]) -> io::Result<()> {
        let (lang, is_exact) = (self.lang, advice.method == Method::Exact);
        let side = advice.side.join(", ");
        let of = advice
            .goal
            .as_ref()
            .map_or_else(|| say!(lang, "the-chance-to"), |goal| say!(lang, "the-mean-of", goal));
        self.line(&format!("{of} {side}"))?;
        let is_chance = advice.goal.is_none();
        let best = match (is_exact, advice.against) {
            (false, _) => say!(lang, "with-the-best"),
            (_, Against::Best) => {
                say!(lang, "with-the-best-play")
            }
            _ => say!(lang, "with-the-best-play-alone"),
        };
        let row = |label: &str, figure| vec![format!("  {label}"), figure];
        let rows = [
            row(&best, figures::with_interval(advice.value, advice.interval, is_chance, lang)),
            row(
                &say!(lang, "if-all-follow"),
                figures::as_sure_as(advice.tactic, advice.interval, is_chance, lang),
            ),
        ];
        self.table(&rows, |_| true)?;
        self.gap()?;
        self.next_decision(advice, listed)?;
        self.gap()?;
        if !advice.departures.is_empty() {
            self.line(&say!(lang, "where-the-best"))?;
            let each = advice.departures.iter().map(|it| {
                let text = format!("{} ({} {})", it.text, say!(lang, "not"), it.instead_of);
                vec![String::new(), figures::as_sure_as(it.worth, None, is_chance, lang), text]
            });
            self.table(&Vec::from_iter(each), |column| column == 2)?;
            self.gap()?;
        }
        if let (Some(trials), Some(seed)) = (advice.trials, &advice.seed) {
            self.line(&say!(lang, "too-large-to"))?;
            self.simulated(trials, seed)?;
        }
        advice.unresolved.map(|cut| self.exact(cut)).transpose()?;
        self.partial_note(advice.partial)
    }

    fn next_decision(&mut self, advice: &Advice, listed: &[Offered]) -> io::Result<()> {
        let lang = self.lang;
        let Some(decision) = &advice.decision else {
            return self.line(&say!(lang, "there-is-nothing"));
        };
        if decision.probability < 1.0 - 1e-9 {
            let chance = figures::percent(decision.probability, lang);
            self.line(&say!(lang, "dice-come-first", chance))?;
            let mut way = Vec::from_iter(decision.way.iter().filter(|it| it.depth < 2).cloned());
            way.pop_if(|last| last.depth == 0);
            self.story(&way)?;
            self.gap()?;
        }
        let round =
            advice.sheet.words(lang).say("story", "round", &json!({ "number": decision.round }));
        let mark = |is_tactic| if is_tactic { say!(lang, "the-tactic") } else { String::new() };
        let mut who = decision.who.clone();
        if advice.plan.len() > 1 {
            who = say!(lang, "he-alone", who);
            self.line(&say!(lang, "the-plan", round))?;
            let rows = advice.plan.iter().map(|it| {
                vec![format!("  {}", it.who), it.option.label.clone(), mark(it.is_tactic)]
            });
            self.table(&Vec::from_iter(rows), |_| true)?;
            self.gap()?;
        }
        self.line(&format!("{round}, {who}:"))?;
        let shown =
            advice.options.iter().enumerate().filter(|(at, it)| *at < MOST_OPTIONS || it.is_tactic);
        let rows =
            Vec::from_iter(shown.map(|(_, Rated { option, value, interval, is_tactic, .. })| {
                let number =
                    listed.iter().position(|it| it == option).map(|at| (at + 1).to_string());

                let figure = figures::with_interval(*value, *interval, advice.goal.is_none(), lang);
                vec![number.unwrap_or_default(), option.label.clone(), figure, mark(*is_tactic)]
            }));
        self.table(&rows, |column| column % 2 == 1)?;
        if let more @ 1.. = advice.options.len() - rows.len() {
            self.line(&("  ".to_owned() + &say!(lang, "and-more", more)))?;
        }
        if let more @ 1.. = decision.untried {
            self.line(&say!(lang, "untried", more))?;
        }
        match advice.options.iter().filter(|option| option.may_be_best).count() {
            tied @ 2.. if advice.method == Method::Simulated => {
                self.line(&say!(lang, "the-best-cannot", tied))
            }
            _ => Ok(()),
        }
    }
}
