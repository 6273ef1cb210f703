use dice_core::Extended;
pub(crate) use nwod_homerules::ExtendedSetup as Setup;

use crate::params::params;
use crate::{Error, plan::Plan};

pub(crate) fn open(setup: Setup) -> Result<Plan<Extended>, Error> {
    Ok(Plan::new(setup.check()?)
        .events(|gathered| params! { "params": params! { "purpose": "extended", "gathered": gathered } })
        .number("rolls", |end| end.rolls)
        .flag("success", |end| end.success))
}
