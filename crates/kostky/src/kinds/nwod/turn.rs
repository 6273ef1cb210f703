use dice_core::Who;
use nwod_homerules::Turn;
pub(crate) use nwod_homerules::TurnSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Turn> {
    let turn = setup.check()?;
    let names = turn.names().to_vec();
    let mut plan = Plan::new(turn).names(Turn::names).state(
        |turn, state| params! { "fighters": turn.fighters(state), "order": turn.order(state) },
    );
    for (who, name) in Who::each(&names) {
        plan = plan
            .number(("damage", name), move |harms| harms[who].damage)
            .flag(("down", name), move |harms| harms[who].down)
            .flag(("dead", name), move |harms| harms[who].dead)
            .flag(("shocked", name), move |harms| harms[who].shocked)
            .flag(("bleeding", name), move |harms| harms[who].bleeding);
    }
    Ok(plan)
}
