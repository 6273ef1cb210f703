use nwod_homerules::Melee;
pub(crate) use nwod_homerules::MeleeSetup as Setup;

use super::shot::pool_params;
use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Melee> {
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
        .state(|melee, state| {
            let [attacker, target] = melee.characters(state);
            params! { "attacker": attacker, "target": target }
        }))
}
