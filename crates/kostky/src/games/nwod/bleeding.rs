use nwod_homerules::BleedOut;
pub(super) use nwod_homerules::BleedingSetup as Setup;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<BleedOut>, Error> {
    Ok(Plan::new(setup.check()?)
        .names(BleedOut::names)
        .number("bled", |end| end.bled)
        .flag("down", |end| end.down)
        .flag("dead", |end| end.dead)
        .state(|bleeding, state| json!({ "character": bleeding.character(state), "wounds": [] })))
}
