use drdplus_bonus::TrapRoll;
pub(crate) use drdplus_bonus::TrapSetup as Setup;

use crate::plan::{Opened, Plan};

pub(crate) fn open(setup: Setup) -> Opened<TrapRoll> {
    Ok(Plan::new(setup.check()?).number("reached", |thresholds| *thresholds))
}
