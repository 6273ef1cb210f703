pub(super) use nwod_homerules::PoolSetup as Setup;
use nwod_homerules::format::PoolRoll;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<PoolRoll>, Error> {
    Ok(Plan::new(setup.check()?)
        .number("successes", |rolled| rolled.count())
        .flag("exceptional", |rolled| rolled.is_exceptional())
        .flag("dramatic_failure", |rolled| rolled.is_dramatic_failure()))
}
