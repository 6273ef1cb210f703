use dice_core::day::{DayState, Encounter};
pub(super) use nwod_homerules::DaySetup as Setup;
use nwod_homerules::{Day, Fight, FightSetup, fight::FightState};
use serde_json::{Value, json};

use super::{fight, play};
use crate::{Error, Host, Plan, games::verdict};

pub(super) fn open(setup: Setup) -> Result<Plan<Day>, Error> {
    Ok(plan(setup.check()?))
}

fn plan(day: Day) -> Plan<Day> {
    Plan::of_day(&day, fight::plan, party).verdict(verdict::of_day).ending(verdict::ending::<Fight>)
}

fn party(day: &Day, now: &DayState<FightState>) -> Value {
    let (fight, start) = day.carried_over(now);
    let mut party = fight.fighters(&start);
    let enemies = party.split_off(day.party().len());
    let is_an_enemy = |name: &String| enemies.iter().any(|it| it.character.name == *name);
    for hero in &mut party {
        // Another scenario would refuse an order about somebody who is not in it.
        hero.orders.retain(|order| !order.names().any(is_an_enemy));
        // Where a `distance_m` put him is no place of his own.
        hero.position = hero.position.filter(|_| fight.next_distance_m().is_none());
    }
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
}

/// A play keeps all that it could be asked about.
fn in_full(day: Day) -> Day {
    day.map(|fight| fight.clone().counting_damage(true)).with_a_log(true)
}
