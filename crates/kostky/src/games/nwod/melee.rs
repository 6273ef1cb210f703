pub(super) use nwod_homerules::MeleeSetup as Setup;
use nwod_homerules::format::Melee;
use serde_json::json;

use super::shot::pool_params;
use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Melee>, Error> {
    let (attacker, target) = (setup.attacker.clone(), setup.target.clone());
    let melee = setup.check()?;
    let pool = melee.hit_pool();
    Ok(Plan::new(melee)
        .names(Melee::names)
        .value("hit_pool", pool.total())
        .working("hit-pool", pool_params(&pool))
        .number("damage", |harm| harm.damage)
        .flag("knockout", |harm| harm.knocked_out)
        .flag("shocked", |harm| harm.shocked)
        .flag("bleeding", |harm| harm.bleeding)
        .flag("down", |harm| harm.down)
        .given(move || json!({ "attacker": attacker, "target": target }))
        .state(|melee, state| {
            let [attacker, target] = melee.characters(state);
            json!({ "attacker": attacker, "target": target })
        }))
}
