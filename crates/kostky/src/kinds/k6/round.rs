use dice_core::Who;
use drd_k6_combat::Round;
pub(crate) use drd_k6_combat::RoundSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Round> {
    let round = setup.check()?;
    let names = round.names().to_vec();
    let mut plan = Plan::new(round).names(Round::names).state(
        |round, state| params! { "fighters": round.fighters(state), "items": round.items(state) },
    );
    for (who, name) in Who::each(&names) {
        plan = plan
            .number(("damage", name), move |end| end[who].damage)
            .flag(("out", name), move |end| end[who].out)
            .flag(("restricted", name), move |end| end[who].restricted)
            .flag(("disarmed", name), move |end| end[who].disarmed);
    }
    Ok(plan)
}
