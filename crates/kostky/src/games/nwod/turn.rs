use dice_core::Who;
use nwod_homerules::Turn;
pub(super) use nwod_homerules::TurnSetup as Setup;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Turn>, Error> {
    let turn = setup.check()?;
    let names = turn.names().to_vec();
    let mut plan = Plan::new(turn).names(Turn::names).warnings(Turn::warnings).state(
        |turn, state| json!({ "fighters": turn.fighters(state), "order": turn.order(state) }),
    );
    for (who, name) in Who::each(&names) {
        plan = plan
            .number(format!("damage.{name}"), move |harms| harms[who].damage)
            .flag(format!("down.{name}"), move |harms| harms[who].down)
            .flag(format!("dead.{name}"), move |harms| harms[who].dead)
            .flag(format!("shocked.{name}"), move |harms| harms[who].shocked)
            .flag(format!("bleeding.{name}"), move |harms| harms[who].bleeding);
    }
    Ok(plan)
}
