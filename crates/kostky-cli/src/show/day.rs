//! A day, encounter by encounter.

use std::io;

use kostky::{Words, report::Day};

use super::{Page, say};

impl Page<'_> {
    pub(super) fn day(&mut self, day: &Day, version: &str, words: Words) -> io::Result<()> {
        let lang = self.lang;
        let heads =
            ["gets-there", "gets-past", "falls-there", "left-after"].map(|key| say!(lang, key));
        let shown =
            if day.encounters.iter().all(|it| it.falls.is_empty()) { 2 } else { heads.len() };
        let mut rows =
            vec![Vec::from_iter([version.into()].into_iter().chain(heads).take(1 + shown))];
        rows.extend(day.encounters.iter().map(|it| {
            let mut falls = Vec::from_iter(it.falls.iter().filter(|(_, chance)| **chance >= 0.005));
            falls.sort_by(|a, b| b.1.total_cmp(a.1));
            let falls = falls
                .iter()
                .take(2)
                .map(|(name, chance)| format!("{name} {}", lang.percent(**chance)));
            let left = it.left.iter().map(|(what, mean)| {
                let decimals = usize::from(day.supplies[what] < 10);
                format!(
                    "{} {}/{}",
                    words.supply(what),
                    lang.number(format!("{mean:.decimals$}")),
                    day.supplies[what]
                )
            });
            let [reached, passed] = [it.reached, it.passed].map(|it| lang.percent(it));
            vec![
                it.name.clone(),
                reached,
                passed,
                Vec::from_iter(falls).join(", "),
                Vec::from_iter(left).join(", "),
            ]
        }));
        self.gap()?;
        self.table(&rows, |column| !(1..=2).contains(&column))
    }
}
