use dice_core::Who;
pub(super) use drd_k6_combat::FightSetup as Setup;
use drd_k6_combat::{Fight, State};
use serde_json::{Value, json};

use crate::{Error, Plan, games::tactics};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    Ok(plan(setup.check()?))
}

pub(super) fn state(fight: &Fight, state: &State) -> Value {
    json!({ "fighters": fight.fighters(state), "items": fight.items(state) })
}

pub(super) fn plan(fight: Fight) -> Plan<Fight> {
    let (names, sides) = (fight.names().to_vec(), fight.sides().to_vec());
    let targeting = Vec::from_iter(fight.sheets().iter().map(|sheet| sheet.tactic));
    let mut plan = Plan::new(fight).names(Fight::names).warnings(Fight::warnings).state(state);
    for (name, side) in sides.iter().zip(0..) {
        plan = plan.flag(format!("wins.{name}"), move |end| end.winner == Some(side));
    }
    plan = plan
        .flag("all_out", |end| end.standing.is_empty())
        .flag("undecided", |end| end.winner.is_none() && !end.standing.is_empty());
    for (who, name) in Who::each(&names) {
        plan = plan.flag(format!("out.{name}"), move |end| end.out.contains(who));
    }
    // What the fight costs each side.
    for (name, side) in sides.iter().zip(0..) {
        let members = plan.game().cast().sides().members(side);
        if members.len() > 1 {
            plan =
                plan.number(format!("fallen.{name}"), move |end| (end.out & members).len() as u8);
        }
        plan = plan.number(format!("hp_lost.{name}"), move |end| {
            members.iter().map(|who| u32::from(end.hp_lost(who))).sum::<u32>()
        });
    }
    tactics::assume(plan, &names, &targeting).number("rounds", |end| end.rounds)
}
