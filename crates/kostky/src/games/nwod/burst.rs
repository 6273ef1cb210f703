use dice_core::Who;
pub(super) use nwod_homerules::BurstSetup as Setup;
use nwod_homerules::format::Burst;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Burst>, Error> {
    let burst = setup.check()?;
    let mut plan = Plan::new(burst.clone())
        .names(Burst::names)
        .state(|burst, state| json!({ "targets": burst.targets(state) }));
    for (who, name) in Who::each(burst.names()) {
        plan = plan
            .number(format!("hits.{name}"), move |harms| harms[who].hits)
            .number(format!("damage.{name}"), move |harms| harms[who].damage)
            .flag(format!("down.{name}"), move |harms| harms[who].down)
            .pass(burst.watching(who));
    }
    Ok(plan)
}
