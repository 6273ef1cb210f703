use dice_core::{Game, Who};
pub(super) use nwod_homerules::TurnSetup as Setup;
use nwod_homerules::{fight::FightState, format::Turn};
use serde_json::{Value, json};

use crate::{Error, Plan};

fn state(turn: &Turn, state: &FightState) -> Value {
    let (fighters, order) = (turn.fighters(state), turn.order(state));
    json!({ "fighters": fighters, "order": order, "distance_m": turn.next_distance_m() })
}

pub(super) fn open(setup: Setup) -> Result<Plan<Turn>, Error> {
    let (distance_m, turn) = (setup.distance_m, setup.check()?);
    let start = super::fight::unplaced(state(&turn, &turn.start()), distance_m);
    let names = turn.names().to_vec();
    let mut plan = Plan::new(turn)
        .names(Turn::names)
        .warnings(Turn::warnings)
        .state(state)
        .given(move || start.clone());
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
