use dice_core::{Game, Group, Playable, Who, cast::Cast, tactic::Targeting};
pub(super) use drd_k6_combat::FightSetup as Setup;
use drd_k6_combat::{Fight, State, Task, fight::Move, format::FightOutcome};
use serde_json::{Value, json};

use crate::{
    Error, Plan,
    games::{
        abilities, tactics,
        verdict::{self, Judged},
    },
};

pub(super) fn open(setup: Setup) -> Result<Plan<Fight>, Error> {
    Ok(plan(setup.check()?))
}

pub(super) fn state(fight: &Fight, state: &State) -> Value {
    json!({ "fighters": fight.fighters(state), "items": fight.items(state) })
}

pub(super) fn plan(fight: Fight) -> Plan<Fight> {
    let (fight, names) = (fight.clone().counting_damage(false), fight.names());
    let costs = |fight: Fight| {
        let each = Who::each(names).map(|(who, name)| (format!("hp.{name}"), who));
        each.fold(measure(fight.with_costs()), |plan, (name, who)| {
            plan.number(name, move |end| end.left[who].hp)
        })
    };
    let dealt =
        abilities::dealt(costs(fight.clone().counting_damage(true)), names, |end| &end.balance);
    measure(fight.clone())
        .verdict(verdict::of_fight)
        .ending(verdict::ending::<Fight>)
        .in_detail(costs(fight).in_detail(dealt))
}

/// The measures that cost nothing.
fn measure(fight: Fight) -> Plan<Fight> {
    let (names, sides) = (fight.names().to_vec(), fight.sides().to_vec());
    let (sheets, own) = (fight.fighters(&fight.start()), fight.abilities().clone());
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
    for (who, sheet) in Who::each(&sheets) {
        let mut orders = sheet.orders.iter().map(|it| &it.intent);
        if orders.any(|it| it.task == Some(Task::Surrender) || it.movement == Some(Move::Flee)) {
            plan = plan.flag(format!("quits.{}", sheet.name), move |end| {
                !(end.standing | end.out).contains(who)
            });
        }
        if sheet.casts.is_some() {
            plan = plan.number(format!("casts.{}", sheet.name), move |end| {
                end.left[who].casts.unwrap_or(0)
            });
        }
    }
    let plan = abilities::counters(plan, (&own, &names), |end: &FightOutcome| &end.balance);
    tactics::assume(plan, &names, &targeting).number("rounds", |end| end.rounds)
}

impl Judged for Fight {
    const MEASURES: [&str; 2] = ["out", "rounds"];

    fn cast(&self) -> &Cast {
        Self::cast(self)
    }

    fn winner(end: &FightOutcome) -> Option<u8> {
        end.winner
    }

    fn at_random(&self, these: Group) -> Option<Self> {
        these.iter().find(|who| self.sheets()[*who].tactic != Targeting::Random)?;
        let mut scene = self.scene(&self.start());
        these.iter().for_each(|who| scene.fighters[who].tactic = Some(Targeting::Random));
        scene.reopen().ok()
    }
}
