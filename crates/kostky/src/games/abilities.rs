//! What both fights report of counters, timers and the damage done.

use dice_core::ability::{Abilities, Balance, Counts};
use dice_core::{Game, Who};
use serde_json::{Map, Value, json};

use crate::{Error, Plan};

/// How the name of a counter of potions begins, in either language.
pub(super) const POTIONS: &[&str] = &["potion", "lektvar"];

/// A potion heals what he says or what his order does, and no rule knows a usual amount.
pub(super) fn unless_potion_heals(fields: &Map<String, Value>, amount: &str) -> Option<Error> {
    (!fields.contains_key(amount)).then(|| Error::new("potion-heals", "", json!({})))
}

/// Adds `COUNTER.NAME`, for each who has the counter or may come to.
pub(super) fn counters<G: Game<Outcome: 'static>>(
    mut plan: Plan<G>,
    (abilities, names): (&Abilities, &[String]),
    balance: fn(&G::Outcome) -> &Balance,
) -> Plan<G> {
    for (counter, what, holders) in abilities.counters() {
        for who in holders.iter() {
            plan = plan.number(format!("{what}.{}", names[who]), move |end| {
                balance(end).count(who, counter)
            });
        }
    }
    plan
}

/// Adds `dealt.NAME`.
pub(super) fn dealt<G: Game<Outcome: 'static>>(
    plan: Plan<G>,
    names: &[String],
    balance: fn(&G::Outcome) -> &Balance,
) -> Plan<G> {
    Who::each(names).fold(plan, |plan, (who, name)| {
        plan.number(format!("dealt.{name}"), move |end| balance(end).dealt(who))
    })
}

/// The board's notes of his counters, and of those of his timers that run.
pub(super) fn notes<'a>(
    counters: &'a Counts,
    timers: &'a Counts,
) -> impl Iterator<Item = (&'static str, Value)> + 'a {
    let running = timers.iter().filter(|(_, left)| **left > 0).map(|it| ("timer", it));
    let each = counters.iter().map(|it| ("counter", it)).chain(running);
    each.map(|(key, (name, value))| (key, json!({ "name": name, "value": value })))
}
