use nwod_homerules::BleedOut;
pub(crate) use nwod_homerules::BleedingSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<BleedOut> {
    Ok(Plan::new(setup.check()?)
        .names(BleedOut::names)
        .number("bled", |end| end.bled)
        .flag("down", |end| end.down)
        .flag("dead", |end| end.dead)
        .state(
            |bleeding, state| params! { "character": bleeding.character(state), "wounds": [0; 0] },
        ))
}
