pub(super) use drd_k6_combat::AttackSetup as Setup;
use drd_k6_combat::format::Attack;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Attack>, Error> {
    let (attacker, target) = (setup.attacker.clone(), setup.target.clone());
    Ok(Plan::new(setup.check()?)
        .names(Attack::names)
        .warnings(Attack::warnings)
        .number("margin", |end| end.margin)
        .number("successes", |end| end.successes)
        .number("damage", |end| end.damage)
        .number("damage_taken", |end| end.damage_taken)
        .flag("poisoned", |end| end.poisoned)
        .flag("out", |end| end.out)
        .given(move || json!({ "attacker": attacker, "target": target }))
        .state(|attack, state| {
            let [attacker, target] = attack.fighters(state);
            json!({ "attacker": attacker, "target": target })
        }))
}
