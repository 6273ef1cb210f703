use nwod_homerules::BleedOut;
pub(crate) use nwod_homerules::BleedingSetup as Setup;

use crate::params::params;
use crate::{Error, plan::Plan};

pub(crate) fn open(setup: Setup) -> Result<Plan<BleedOut>, Error> {
    Ok(Plan::new(setup.check()?)
        .names(BleedOut::names)
        .number("bled", |end| end.bled)
        .flag("down", |end| end.down)
        .flag("dead", |end| end.dead)
        .state(
            |bleeding, state| params! { "character": bleeding.character(state), "wounds": [0; 0] },
        ))
}
