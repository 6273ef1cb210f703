//! The first value of a field at which the means meet a condition.

use dice_core::notation::{self, Data};
use serde::Serialize;
use serde_json::Value;

use super::{Axis, Point};
use crate::{
    error::Error, input::Document, names::fold, options::Options, registry::Registry, report::Odds,
    scenario::Scenario,
};

/// What [`Registry::solve`] has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The field, and the values that were there to try.
    pub axis: Axis,
    /// The condition.
    pub until: String,
    /// The first value at which it holds; `None` if it holds at none that was tried.
    pub found: Option<Value>,
    /// The last two points that were tried. If a value was found, the last is its own.
    pub points: Vec<Point>,
}

impl Registry {
    /// Tries a field's values in order, until the means that `verb` gives meet a condition.
    ///
    /// The condition is dice notation without dice, in exact arithmetic, over means to seven
    /// decimals. `@wins.party` is the scenario's own. With `compare`, `@compared.wins.party` is the
    /// second version's, and `@NAME.wins.party` that of the version so named.
    ///
    /// ```
    /// use kostky::{Axis, Document, Options, Registry, Scenario};
    ///
    /// let pool = Document::from(serde_json::json!({ "kind": "nwod.pool" }));
    /// let (dice, until) = (Axis::parse("dice=1..20")?, "@exceptional > 0.25");
    /// let solved = Registry::builtin().solve(&pool, dice, until, &Options::new(), Scenario::odds)?;
    /// assert_eq!(solved.found, Some(11.into()));
    /// # Ok::<(), kostky::Error>(())
    /// ```
    pub fn solve(
        &self,
        document: &Document,
        axis: Axis,
        until: &str,
        options: &Options,
        verb: impl Fn(&Scenario, &Options) -> Result<Odds, Error>,
    ) -> Result<Solution, Error> {
        let mut solution = Solution { axis, until: until.into(), found: None, points: Vec::new() };
        let (axes, seed) = (std::slice::from_ref(&solution.axis), options.seed_or_fresh());
        for (place, value) in solution.axis.values.iter().enumerate() {
            let scenario = self.open(&self.at_point(document.clone(), axes, &[place])?)?;
            let (names, mut options) =
                (Vec::from_iter(scenario.names()), options.clone().seed(seed));
            let text = until.replace('"', "");
            options
                .measures
                .extend(names.iter().filter(|it| text.contains(**it)).map(|it| it.to_string()));

            let mut odds = verb(&scenario, &options)?;
            if odds.others().next().is_none() {
                odds = scenario.compare(
                    odds,
                    &options,
                    &|_| std::ops::ControlFlow::Continue(()),
                    |other| verb(other, &options),
                )?;
            }
            let means = means(&odds, &names);
            let holds = notation::holds(until, &means).map_err(|error| {
                let keys = Vec::from_iter(means.keys().chain(names.iter().copied()));
                Error::of_notation(until, error).suggesting_keys(&keys).at("until")
            })?;
            let is_cut_short = odds.partial;
            solution.points.drain(..solution.points.len().saturating_sub(1));
            solution.points.push(Point::new(axes, vec![place], odds, &options));
            solution.found = Some(value.clone()).filter(|_| holds && !is_cut_short);
            if holds || is_cut_short {
                break;
            }
        }
        Ok(solution)
    }
}

fn means(odds: &Odds, names: &[&str]) -> Data {
    let named = odds.others().flat_map(|it| {
        [it.labels[1].clone(), fold(&it.labels[1])].map(|name| (name + ".", &it.odds))
    });
    let second = odds.others().take(1).map(|it| ("compared.".into(), &it.odds));
    let versions = named.chain(second).chain([(String::new(), odds)]);
    let each = versions.flat_map(|(prefix, odds)| {
        names.iter().filter_map(move |name| Some((format!("{prefix}{name}"), odds.mean(name)?)))
    });
    each.fold(Data::new(), |data, (key, mean)| data.with(key, format_args!("{mean:.7}")))
}
