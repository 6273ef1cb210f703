use dice_core::Who;
pub(super) use drd_k6_combat::RoundSetup as Setup;
use drd_k6_combat::format::Round;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Round>, Error> {
    let round = setup.check()?;
    let names = round.names().to_vec();
    let mut plan = Plan::new(round).names(Round::names).warnings(Round::warnings).state(
        |round, state| json!({ "fighters": round.fighters(state), "items": round.items(state) }),
    );
    for (who, name) in Who::each(&names) {
        plan = plan
            .number(format!("damage.{name}"), move |end| end[who].damage)
            .flag(format!("out.{name}"), move |end| end[who].out)
            .flag(format!("restricted.{name}"), move |end| end[who].restricted)
            .flag(format!("disarmed.{name}"), move |end| end[who].disarmed);
    }
    Ok(plan)
}
