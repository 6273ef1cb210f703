use drdplus_bonus::TrapRoll;
pub(crate) use drdplus_bonus::TrapSetup as Setup;

use crate::{Error, plan::Plan};

pub(crate) fn open(setup: Setup) -> Result<Plan<TrapRoll>, Error> {
    Ok(Plan::new(setup.check()?).number("reached", |thresholds| *thresholds))
}
