//! How a day goes, encounter by encounter.

use serde::Serialize;

use super::{Measure, Named};
use crate::data::reports;

reports! {
    /// How a day goes.
    pub struct Day {
        /// What the party has in the morning: `hp`, `casts` and counters.
        #[cfg_attr(feature = "schema", schemars(with = "indexmap::IndexMap<String, i64>"))]
        pub supplies: Named<i64>,
        /// Each encounter, in order.
        pub encounters: Vec<Encounter>,
    }

    /// How one encounter of a day goes.
    pub struct Encounter {
        /// Its name.
        pub name: String,
        /// The chance that the party gets there.
        pub reached: f64,
        /// The chance that it gets there and wins.
        pub passed: f64,
        /// Each one's chance to fall there, if the party gets there. Empty where there are questions.
        #[cfg_attr(feature = "schema", schemars(with = "indexmap::IndexMap<String, f64>"))]
        pub falls: Named<f64>,
        /// The mean of each of the supplies afterwards, if the party wins. Empty where there are questions.
        #[cfg_attr(feature = "schema", schemars(with = "indexmap::IndexMap<String, f64>"))]
        pub left: Named<f64>,
    }
}

/// The names that a day's measures are made of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Itinerary {
    pub(crate) party: Vec<String>,
    pub(crate) encounters: Vec<String>,
    pub(crate) supplies: Named<i64>,
}

impl Itinerary {
    pub(crate) fn report(&self, measures: &Named<Measure>) -> Day {
        let each = self.encounters.iter().map(|name| {
            let mean = |measure: String| measures.get(&measure).map(|it| it.mean);
            let [reached, passed] =
                ["reached", "passed"].map(|it| mean(format!("{it}.{name}")).unwrap_or(0.0));
            let given = |chance: f64, measure: &str, of: &String| {
                Some((
                    of.clone(),
                    mean(format!("{measure}.{name}.{of}")).filter(|_| chance > 0.0)? / chance,
                ))
            };
            let falls = self.party.iter().filter_map(|who| given(reached, "falls", who)).collect();
            let left =
                self.supplies.keys().filter_map(|what| given(passed, "left", what)).collect();
            Encounter { name: name.clone(), reached, passed, falls, left }
        });
        Day { supplies: self.supplies.clone(), encounters: each.collect() }
    }
}
