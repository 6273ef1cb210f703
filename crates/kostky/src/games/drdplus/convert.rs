use dice_core::{Chance, Rule};
pub(super) use drdplus_bonus::ConversionSetup as Setup;
use drdplus_bonus::{Cell, Event};
use serde_json::json;

use super::durations::{duration, seconds_in};
use crate::{Error, Plan};

/// A cell, which takes a die only if it is a chance in six.
pub(super) struct Reading(Cell);

impl Rule for Reading {
    type Outcome = bool;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> bool {
        self.0.roll(chance) > 0.0
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

pub(super) fn open(setup: Setup) -> Result<Plan<Reading>, Error> {
    let (given, unit) = (setup.value, setup.unit);
    let found = setup.check()?;
    let mut plan = Plan::new(Reading(found.cell))
        .value("bonus", found.bonus.get())
        .value("value", found.cell.mean());
    if let Some(value) = given {
        plan = plan.working("beta", json!({ "value": value, "unit": unit, "bonus": found.bonus }));
    }
    Ok(match found.cell {
        Cell::Value(value) => {
            let duration = unit.and_then(seconds_in).map(|seconds| duration(value * seconds));
            plan.working(
                "tau",
                json!({ "bonus": found.bonus, "value": value, "unit": unit, "duration": duration }),
            )
        }
        Cell::Sixths(sixths) => plan
            .value("chance_in_six", sixths)
            .working("sixths", json!({ "bonus": found.bonus, "sixths": sixths }))
            .flag("one", |one| *one),
    })
}
