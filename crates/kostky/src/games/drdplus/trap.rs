use drdplus_bonus::TrapRoll;
pub(super) use drdplus_bonus::TrapSetup as Setup;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<TrapRoll>, Error> {
    Ok(Plan::new(setup.check()?).number("reached", |thresholds| *thresholds))
}
