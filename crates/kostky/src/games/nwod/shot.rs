use dice_core::Itemised;
pub(super) use nwod_homerules::ShotSetup as Setup;
use nwod_homerules::{format::Shot, rules::Source};
use serde_json::{Value, json};

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Shot>, Error> {
    let (shooter, target) = (setup.shooter.clone(), setup.target.clone());
    let shot = setup.check()?;
    let pool = shot.hit_pool();
    Ok(Plan::new(shot)
        .names(Shot::names)
        .value("hit_pool", pool.total())
        .working("hit-pool", pool_params(&pool))
        .number("hits", |harm| harm.hits)
        .number("damage", |harm| harm.damage)
        .flag("down", |harm| harm.down)
        .flag("dead", |harm| harm.dead)
        .flag("shocked", |harm| harm.shocked)
        .flag("bleeding", |harm| harm.bleeding)
        .given(move || json!({ "shooter": shooter, "target": target }))
        .state(|shot, state| {
            let [shooter, target] = shot.characters(state);
            json!({ "shooter": shooter, "target": target })
        }))
}

pub(super) fn pool_params(pool: &Itemised<Source>) -> Value {
    json!({ "terms": pool, "total": pool.total(), "chance_die": pool.total() <= 0 })
}
