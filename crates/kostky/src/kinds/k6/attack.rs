use drd_k6_combat::Attack;
pub(crate) use drd_k6_combat::AttackSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Attack> {
    Ok(Plan::new(setup.check()?)
        .names(Attack::names)
        .number("margin", |end| end.margin)
        .number("successes", |end| end.successes)
        .number("damage", |end| end.damage)
        .number("damage_taken", |end| end.damage_taken)
        .flag("poisoned", |end| end.poisoned)
        .flag("out", |end| end.out)
        .state(|attack, state| {
            let [attacker, target] = attack.fighters(state);
            params! { "attacker": attacker, "target": target }
        }))
}
