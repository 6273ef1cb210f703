use dice_core::Extended;
pub(super) use nwod_homerules::ExtendedSetup as Setup;
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Extended>, Error> {
    let event = |gathered: &i32| json!({ "extended": { "gathered": gathered } });
    Ok(Plan::with_events(setup.check()?, event)
        .number("rolls", |end| end.rolls)
        .flag("success", |end| end.success))
}
