use dice_core::Who;
use nwod_homerules::Burst;
pub(crate) use nwod_homerules::BurstSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Burst> {
    let burst = setup.check()?;
    let mut plan = Plan::new(burst.clone())
        .names(Burst::names)
        .state(|burst, state| params! { "targets": burst.targets(state) });
    for (who, name) in Who::each(burst.names()) {
        plan = plan
            .number(("hits", name), move |harms| harms[who].hits)
            .number(("damage", name), move |harms| harms[who].damage)
            .flag(("down", name), move |harms| harms[who].down)
            .pass(burst.watching(who));
    }
    Ok(plan)
}
