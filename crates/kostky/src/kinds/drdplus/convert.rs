use dice_core::{Chance, Rule};
pub(crate) use drdplus_bonus::ConversionSetup as Setup;
use drdplus_bonus::{Cell, Event};

use crate::{
    data::params,
    plan::{Opened, Plan},
};

/// A cell, which takes a die only if it is a chance in six.
pub(crate) struct Reading(Cell);

impl Rule for Reading {
    type Outcome = bool;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> bool {
        self.0.roll(chance) > 0.0
    }
}

pub(crate) fn open(setup: Setup) -> Opened<Reading> {
    let (given, unit) = (setup.value, setup.unit);
    let found = setup.check()?;
    let mut plan = Plan::new(Reading(found.cell))
        .value("bonus", found.bonus.get())
        .value("value", found.cell.mean());
    if let Some(value) = given {
        plan = plan.working("beta", params! { "value": value, "unit": unit, "bonus": found.bonus });
    }
    Ok(match found.cell {
        Cell::Value(value) => {
            plan.working("tau", params! { "bonus": found.bonus, "value": value, "unit": unit })
        }
        Cell::Sixths(sixths) => plan
            .value("chance_in_six", sixths)
            .working("sixths", params! { "bonus": found.bonus, "sixths": sixths })
            .flag("one", |one| *one),
    })
}
