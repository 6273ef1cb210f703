use dice_core::{Game, Who};
pub(super) use nwod_homerules::FightSetup as Setup;
use nwod_homerules::{Fight, fight::FightState, format::FightOutcome};
use serde_json::{Value, json};

use crate::{Error, Plan, games::tactics};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    let (distance_m, fight) = (setup.distance_m, setup.check()?);
    let start = unplaced(state(&fight, &fight.start()), distance_m);
    Ok(measure(fight.clone()).in_detail(costs(fight).given(move || start.clone())))
}

/// The first state as the scenario gave it, before its `distance_m` put anybody on a map.
pub(super) fn unplaced(mut start: Value, distance_m: Option<f64>) -> Value {
    if !start["distance_m"].is_null() && distance_m != Some(0.0) {
        start["distance_m"] = json!(distance_m);
        for fighter in start["fighters"].as_array_mut().into_iter().flatten() {
            fighter["position"] = Value::Null;
        }
    }
    start
}

pub(super) fn plan(fight: Fight) -> Plan<Fight> {
    measure(fight.clone()).in_detail(costs(fight))
}

/// The same with everybody's wounds.
fn costs(fight: Fight) -> Plan<Fight> {
    let mut plan = measure(fight.clone().with_costs());
    for (who, name) in Who::each(fight.names()) {
        let cost = move |end: &FightOutcome| end.costs.as_ref().map(|costs| costs[who]);
        plan = plan
            .number(format!("damage.{name}"), move |end| cost(end).map_or(0, |it| it.damage))
            .flag(format!("dead.{name}"), move |end| cost(end).is_some_and(|it| it.dead));
    }
    plan
}

pub(super) fn state(fight: &Fight, state: &FightState) -> Value {
    let order = fight.has_order(state).then(|| fight.order(state));
    json!({ "fighters": fight.fighters(state), "order": order, "distance_m": fight.next_distance_m() })
}

/// The measures that follow from who stands at the end.
fn measure(fight: Fight) -> Plan<Fight> {
    let targeting = Vec::from_iter(fight.sheets().iter().map(|sheet| sheet.tactic()));
    let plan = Plan::new(fight.clone()).names(Fight::names).state(state);
    let mut plan = tactics::assume(plan, fight.names(), &targeting);
    for (name, side) in fight.sides().iter().zip(0..) {
        plan = plan.flag(format!("wins.{name}"), move |end| end.winner == Some(side));
    }
    plan = plan.flag("undecided", move |end| end.winner.is_none());
    for (who, name) in Who::each(fight.names()) {
        plan = plan
            .flag(format!("fired.{name}"), move |end| end.fired.contains(who))
            .flag(format!("down.{name}"), move |end| end.down.contains(who));
    }
    plan = plan.number("turns", move |end| end.turns);
    for (name, side) in fight.sides().iter().zip(0..) {
        let members = fight.cast().sides().members(side);
        plan = plan.number(format!("fallen.{name}"), move |end| (end.down & members).len() as u8);
    }
    plan
}
