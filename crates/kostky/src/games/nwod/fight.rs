use dice_core::Who;
use nwod_homerules::Fight;
pub(super) use nwod_homerules::FightSetup as Setup;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    let fight = setup.check()?;
    let (names, sides) = (fight.names().to_vec(), fight.sides().to_vec());
    let mut plan = Plan::new(fight).names(Fight::names).state(
        |fight, state| json!({ "fighters": fight.fighters(state), "order": fight.order(state) }),
    );
    for (side, name) in (0..).zip(&sides) {
        plan = plan.flag(format!("wins.{name}"), move |end| end.winner == Some(side));
    }
    plan = plan.flag("undecided", |end| end.winner.is_none());
    for (who, name) in Who::each(&names) {
        plan = plan
            .flag(format!("fired.{name}"), move |end| end.fired.contains(who))
            .flag(format!("down.{name}"), move |end| end.down.contains(who));
    }
    Ok(plan.number("turns", |end| end.turns))
}
