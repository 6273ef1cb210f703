//! The panels of a day.

use serde_json::json;

use super::{
    Plot,
    draw::{Dot, Mark, Panel},
    scale::{Scale, short},
};
use crate::report::{Day, Encounter};

impl Plot<'_> {
    /// The chance to get past each encounter, and then each of the party's supplies.
    pub(super) fn day(&self) -> Vec<Panel> {
        let days = self.grid.points.iter().filter_map(|point| point.odds.day.as_ref());
        let Some(longest) = days.max_by_key(|day| day.encounters.len()) else { return Vec::new() };
        let names = [self.word("morning")]
            .into_iter()
            .chain(longest.encounters.iter().map(|it| it.name.clone()));
        let letters = (60 / (longest.encounters.len() + 1)).max(6) - 2;
        let x = Scale::marked(
            String::new(),
            (0..).map(f64::from).zip(names.map(|it| short(&it, letters))).collect(),
            0.3,
            72.0,
        );
        let panel = |title,
                     unit,
                     morning: &dyn Fn(&Day) -> Option<f64>,
                     after: &dyn Fn(&Encounter) -> Option<f64>| {
            let series = self.series_by_point(|point| {
                let values = point.odds.day.iter().flat_map(|day| {
                    [morning(day)].into_iter().chain(day.encounters.iter().map(after))
                });
                (0..)
                    .zip(values)
                    .filter_map(|(at, it)| {
                        Some(Dot { at: f64::from(at), value: it?, interval: None })
                    })
                    .collect()
            });
            Panel { title, mark: Mark::Line, x: x.clone(), y: self.heights(unit, &series), series }
        };
        let supplies = longest
            .supplies
            .keys()
            .filter(|what| longest.encounters[0].left.contains_key(*what))
            .map(|what| {
                let title = self.say("left", &json!({ "counter": what }));
                panel(title, "mean", &|day| day.supplies.get(what).map(|it| *it as f64), &|it| {
                    it.left.get(what).copied()
                })
            });
        supplies
            .chain([panel(self.word("gets-past"), "chance", &|_| Some(1.0), &|it| Some(it.passed))])
            .collect()
    }
}
