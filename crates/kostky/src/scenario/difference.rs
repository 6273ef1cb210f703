//! How two versions differ.

use dice_core::{Simulation, Tally, sample::Counter};

use super::Scenario;
use crate::{
    engine::Watch,
    error::Error,
    options::Options,
    report::{Difference, Measure, Named, Odds},
};

/// Pairs are dearer than a simulation's own trials, so past this many those may well tell more.
pub(super) const MOST_PAIRS: u64 = 1_000_000;

impl Scenario {
    /// Each mean of the `other` version less its own. Where both are simulated, they play further trials on the same dice.
    pub(super) fn difference(
        &self,
        other: &Self,
        [own, theirs]: [&Odds; 2],
        options: &Options,
        watch: Watch<'_>,
    ) -> Result<Named<Difference>, Error> {
        let both = own
            .measures
            .iter()
            .filter_map(|(name, it)| Some((name.clone(), apart(it, theirs.measures.get(name)?))));
        let mut each = Named::from_iter(both);
        // A `given` keeps other trials of each.
        let can_pair = [own, theirs].iter().all(|it| it.sheet.condition.is_none() && !it.partial);
        let Some(trials) = own.trials.min(theirs.trials).filter(|_| can_pair) else {
            return Ok(each);
        };
        let options = options.clone().trials(trials.min(MOST_PAIRS));
        let places = Vec::from_iter(each.keys().map(|name| {
            [self, other].map(|it| {
                it.engine_for(&options)
                    .outline()
                    .measures
                    .iter()
                    .position(|it| it.0 == *name)
                    .unwrap_or(0)
            })
        }));
        let mut tallies = vec![Tally::new(); each.len()];
        for batch in 0..trials.min(MOST_PAIRS).div_ceil(Simulation::BATCH) {
            let [first, second] =
                [self, other].map(|it| it.play_trials(&options, batch..batch + 1));
            let (first, second) = (first?, second?);
            for (first, second) in first.iter().flatten().zip(second.iter().flatten()) {
                let pairs = tallies.iter_mut().zip(&places);
                pairs.for_each(|(tally, [own, theirs])| {
                    tally.count(second[*theirs].saturating_sub(first[*own]), 1)
                });
            }
            if watch(2 * first.len() as u64).is_break() {
                return Ok(each);
            }
        }
        for (difference, paired) in each.values_mut().zip(tallies.iter().map(paired)) {
            if trials <= MOST_PAIRS || paired.stderr < difference.stderr {
                *difference = paired;
            }
        }
        Ok(each)
    }
}

/// As if the two had nothing to do with each other.
fn apart(own: &Measure, theirs: &Measure) -> Difference {
    let (mean, is_exact) = (theirs.mean - own.mean, own.stderr.or(theirs.stderr).is_none());
    let reach = |it: &Measure| {
        it.interval.map_or((0.0, 0.0), |(low, high)| (it.mean - low, high - it.mean))
    };
    let ((own_down, own_up), (down, up)) = (reach(own), reach(theirs));
    Difference {
        mean,
        stderr: (!is_exact).then(|| own.stderr.unwrap_or(0.0).hypot(theirs.stderr.unwrap_or(0.0))),
        interval: (!is_exact).then(|| (mean - down.hypot(own_up), mean + up.hypot(own_down))),
    }
}

fn paired(differences: &Tally<i64>) -> Difference {
    // A tally takes what was never below 0 for a count, and so only its upper bound holds for a difference.
    let low = -differences.map(|it| it.saturating_neg()).mean_interval().1;
    Difference {
        mean: differences.mean(),
        stderr: Some(differences.stderr()),
        interval: Some((low, differences.mean_interval().1)),
    }
}
