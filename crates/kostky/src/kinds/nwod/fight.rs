use dice_core::Who;
use nwod_homerules::Fight;
pub(crate) use nwod_homerules::FightSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Fight> {
    let fight = setup.check()?;
    let (names, sides) = (fight.names().to_vec(), fight.sides().to_vec());
    let mut plan = Plan::new(fight).names(Fight::names).state(
        |fight, state| params! { "fighters": fight.fighters(state), "order": fight.order(state) },
    );
    for (side, name) in (0..).zip(&sides) {
        plan = plan.flag(("wins", name), move |end| end.winner == Some(side));
    }
    plan = plan.flag("undecided", |end| end.winner.is_none());
    for (who, name) in Who::each(&names) {
        plan = plan
            .flag(("fired", name), move |end| end.fired.contains(who))
            .flag(("down", name), move |end| end.down.contains(who));
    }
    Ok(plan.number("turns", |end| end.turns))
}
