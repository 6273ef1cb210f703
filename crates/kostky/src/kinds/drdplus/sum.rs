pub(crate) use drdplus_bonus::SumSetup as Setup;

use crate::{
    data::params,
    plan::{NoDice, Opened, Plan},
};

pub(crate) fn open(setup: Setup) -> Opened<NoDice> {
    let terms: Vec<_> = setup.bonuses.iter().map(|bonus| format!("{bonus:+}")).collect();
    let sum = setup.check()?;
    let plan = Plan::new(NoDice)
        .value("sum", sum.sum.get())
        .working("sum", params! { "terms": terms.join(" ⊞ "), "sum": sum.sum });
    let Some(oplus) = sum.oplus else { return Ok(plan) };
    Ok(plan
        .value("oplus", oplus.get())
        .working("sum", params! { "terms": terms.join(" ⊕ "), "sum": oplus }))
}
