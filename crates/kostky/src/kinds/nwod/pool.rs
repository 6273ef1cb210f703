use nwod_homerules::PoolRoll;
pub(crate) use nwod_homerules::PoolSetup as Setup;

use crate::plan::{Opened, Plan};

pub(crate) fn open(setup: Setup) -> Opened<PoolRoll> {
    Ok(Plan::new(setup.check()?)
        .number("successes", |rolled| rolled.count())
        .flag("exceptional", |rolled| rolled.is_exceptional())
        .flag("dramatic_failure", |rolled| rolled.is_dramatic_failure()))
}
