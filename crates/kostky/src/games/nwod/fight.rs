use dice_core::{Game, Group, Playable, Who, cast::Cast, tactic::Targeting};
pub(super) use nwod_homerules::FightSetup as Setup;
use nwod_homerules::{Deed, Fight, fight::FightState, format::FightOutcome};
use serde_json::{Value, json};

use crate::{
    Error, Plan,
    games::{
        abilities, tactics,
        verdict::{self, Judged},
    },
};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    let (distance_m, fight) = (setup.distance_m, setup.check()?);
    let start = unplaced(state(&fight, &fight.start()), distance_m);
    Ok(levels(fight, |plan| {
        let start = start.clone();
        plan.given(move || start.clone())
    }))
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
    levels(fight.counting_damage(false), |plan| plan)
}

/// Its measures, from the cheapest on. Each plan that can roll is `finished`.
fn levels(fight: Fight, finish: impl Fn(Plan<Fight>) -> Plan<Fight>) -> Plan<Fight> {
    let dealt = |plan| abilities::dealt(plan, fight.names(), |end: &FightOutcome| &end.balance);
    let counting = fight.clone().counting_damage(true);
    let dearer = [
        costs(fight.clone()),
        dies(fight.clone()),
        dealt(costs(counting.clone())),
        dealt(dies(counting)),
    ];
    let each = [measure(fight.clone()).verdict(verdict::of_fight).ending(verdict::ending::<Fight>)]
        .into_iter()
        .chain(dearer.map(finish));
    each.rev().reduce(|dearer, plan| plan.in_detail(dearer)).expect("there are five")
}

/// The same with who bleeds to death afterwards.
fn dies(fight: Fight) -> Plan<Fight> {
    let plan = costs(fight.clone().with_bleeding_out()).with_aftermath();
    Who::each(fight.names()).fold(plan, |plan, (who, name)| {
        plan.flag(format!("dies.{name}"), move |end| {
            end.costs.as_ref().is_some_and(|it| it[who].dies)
        })
    })
}

/// The same with everybody's wounds.
fn costs(fight: Fight) -> Plan<Fight> {
    let mut plan = measure(fight.clone().with_costs());
    for (who, name) in Who::each(fight.names()) {
        let cost = move |end: &FightOutcome| end.costs.as_ref().map(|costs| costs[who]);
        let health = fight.sheets()[who].health;
        plan = plan
            .number(format!("hp.{name}"), move |end| {
                health - i32::from(cost(end).map_or(0, |it| it.damage))
            })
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
    for (who, sheet) in Who::each(fight.fighters(&fight.start())) {
        if sheet.orders.iter().any(|it| it.action.action == Deed::Surrender) {
            plan = plan.flag(format!("quits.{}", sheet.character.name), move |end| {
                end.surrendered.contains(who)
            });
        }
    }
    abilities::counters(plan, (fight.abilities(), fight.names()), |end: &FightOutcome| &end.balance)
}

impl Judged for Fight {
    const MEASURES: [&str; 2] = ["down", "turns"];

    fn cast(&self) -> &Cast {
        Self::cast(self)
    }

    fn winner(end: &FightOutcome) -> Option<u8> {
        end.winner
    }

    fn at_random(&self, these: Group) -> Option<Self> {
        these.iter().find(|who| self.sheets()[*who].tactic() != Targeting::Random)?;
        let mut scene = self.scene(&self.start());
        these.iter().for_each(|who| scene.fighters[who].tactic = Some(Targeting::Random));
        scene.reopen().ok()
    }

    fn with_aftermath(&self) -> Option<Self> {
        Some(self.clone().with_bleeding_out())
    }

    fn fate(&self, end: &FightOutcome, who: Who) -> (i64, bool) {
        let health = i64::from(self.sheets()[who].health);
        end.costs
            .as_ref()
            .map_or((health, false), |it| (health - i64::from(it[who].damage), it[who].dies))
    }
}
