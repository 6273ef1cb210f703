use dice_core::Game;
pub(super) use nwod_homerules::BleedingSetup as Setup;
use nwod_homerules::format::BleedOut;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<BleedOut>, Error> {
    let wounds = setup.wounds.clone();
    let bleeding = setup.check()?;
    let character = bleeding.character(&bleeding.start());
    Ok(Plan::new(bleeding)
        .given(move || json!({ "character": character, "wounds": wounds }))
        .names(BleedOut::names)
        .number("bled", |end| end.bled)
        .flag("down", |end| end.down)
        .flag("dead", |end| end.dead)
        .state(|bleeding, state| json!({ "character": bleeding.character(state), "wounds": [] })))
}
