use dice_core::{Game, Who};
pub(super) use nwod_homerules::FightSetup as Setup;
use nwod_homerules::{Event, Fight, FightOutcome, FightState, FightWithCosts};
use serde_json::{Value, json};

use crate::{Error, Plan, games::tactics};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    let (distance_m, fight) = (setup.distance_m, setup.check()?);
    let start = unplaced(state(&fight, &fight.start()), Some(distance_m));
    Ok(plan(fight.clone()).in_detail(costs(fight).given(move || start.clone())))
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
    let (names, targeting) = (fight.names().to_vec(), Vec::from_iter(fight.targeting()));
    tactics::assume(measure(fight, |end| end).warnings(Fight::warnings), &names, &targeting)
}

/// The same with everybody's wounds.
pub(super) fn costs(fight: Fight) -> Plan<FightWithCosts> {
    let mut costs = measure(fight.clone().with_costs(), |costs| &costs.end);
    for (who, name) in Who::each(fight.names()) {
        costs = costs
            .number(format!("damage.{name}"), move |costs| costs.damage(who))
            .flag(format!("dead.{name}"), move |costs| costs.dead.contains(who));
    }
    costs
}

pub(super) fn state(fight: &Fight, state: &FightState) -> Value {
    let order = fight.has_order(state).then(|| fight.order(state));
    json!({ "fighters": fight.fighters(state), "order": order, "distance_m": fight.next_distance_m() })
}

/// The measures that follow from who stands at the end.
fn measure<G>(game: G, end: fn(&G::Outcome) -> &FightOutcome) -> Plan<G>
where
    G: Game<State = FightState, Event = Event, Outcome: 'static> + AsRef<Fight>,
{
    let fight = game.as_ref().clone();
    let mut plan = Plan::new(game)
        .names(|game| game.as_ref().names())
        .state(|game, now| state(game.as_ref(), now));
    for (name, side) in fight.sides().iter().zip(0..) {
        plan = plan.flag(format!("wins.{name}"), move |it| end(it).winner == Some(side));
    }
    plan = plan.flag("undecided", move |it| end(it).winner.is_none());
    for (who, name) in Who::each(fight.names()) {
        plan = plan
            .flag(format!("fired.{name}"), move |it| end(it).fired.contains(who))
            .flag(format!("down.{name}"), move |it| end(it).down.contains(who));
    }
    plan = plan.number("turns", move |it| end(it).turns);
    for (name, side) in fight.sides().iter().zip(0..) {
        let members = fight.members(side);
        plan =
            plan.number(format!("fallen.{name}"), move |it| (end(it).down & members).len() as u8);
    }
    plan
}
