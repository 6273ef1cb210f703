pub(super) use drdplus_bonus::SumSetup as Setup;
use serde_json::json;

use crate::{Error, NoDice, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<NoDice>, Error> {
    let terms: Vec<_> = setup.bonuses.iter().map(|bonus| format!("{bonus:+}")).collect();
    let sum = setup.check()?;
    let plan = Plan::new(NoDice)
        .value("sum", sum.sum.get())
        .working("sum", json!({ "terms": terms.join(" ⊞ "), "sum": sum.sum }));
    let Some(oplus) = sum.oplus else { return Ok(plan) };
    Ok(plan
        .value("oplus", oplus.get())
        .working("sum", json!({ "terms": terms.join(" ⊕ "), "sum": oplus })))
}
