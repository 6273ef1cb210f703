use dice_core::day::{DayState, Encounter};
pub(super) use drd_k6_combat::DaySetup as Setup;
use drd_k6_combat::{Day, Fight, FightSetup, State};
use serde_json::{Value, json};

use super::{fight, play};
use crate::{Error, Host, Plan, games::verdict};

pub(super) fn open(setup: Setup) -> Result<Plan<Day>, Error> {
    Ok(plan(setup.check()?))
}

fn plan(day: Day) -> Plan<Day> {
    Plan::of_day(&day, fight::plan, party).verdict(verdict::of_day).ending(verdict::ending::<Fight>)
}

fn party(day: &Day, now: &DayState<State>) -> Value {
    let (fight, start) = day.carried_over(now);
    let mut party = fight.fighters(&start);
    let enemies = party.split_off(day.party().len());
    // Another scenario would refuse an order about somebody who is not in it.
    let is_an_enemy = |name: &String| enemies.iter().any(|it| it.name == *name);
    party.iter_mut().for_each(|it| it.orders.retain(|order| !order.names().any(is_an_enemy)));
    json!({ "fighters": party })
}

/// A saved day is the fight in hand, with the other encounters in its `play`.
pub(super) fn host() -> Host<Day> {
    let reopen = |scene: FightSetup| {
        Ok(in_full(Day::new("party", 1, [Encounter::new("now", scene.reopen()?)])?))
    };
    play::in_words(Host::new(reopen, plan))
        .beginning(|setup: Setup| Ok(in_full(setup.check()?)))
        .state(|day, now| fight::state(day.fight(now), &now.fight))
        .came_and_left(|play| {
            play.came_and_left(play.game().fight(play.state()), &play.state().fight)
        })
        .board(|day, now, words| play::board(day.fight(now), &now.fight, words))
        .situation(|day, now, who, words| play::situation(day.fight(now), &now.fight, who, words))
        .declared(|day, now| play::declared(day.fight(now), &now.fight))
}

/// A play keeps all that it could be asked about.
fn in_full(day: Day) -> Day {
    day.map(|fight| fight.clone().counting_damage(true)).with_a_log(true)
}
