use dice_core::Extended;
pub(crate) use nwod_homerules::ExtendedSetup as Setup;

use crate::{
    data::params,
    plan::{Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<Extended> {
    Ok(Plan::new(setup.check()?)
        .events(|gathered| {
            let params = params! { "purpose": "extended", "gathered": gathered };
            params! { "params": params.root() }
        })
        .number("rolls", |end| end.rolls)
        .flag("success", |end| end.success))
}
