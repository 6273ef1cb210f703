pub(super) use drdplus_bonus::SoundSetup as Setup;
use drdplus_bonus::{Deafness, Losses, Sound};
use serde_json::json;

use crate::{Error, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<Sound>, Error> {
    let sound = setup.clone().check()?;
    let (power, loudness) = (sound.power.get(), sound.loudness);
    let Losses { spreading, absorbed, obstacle, .. } = sound.losses;
    let points_needed = sound.thunder_needed.as_ref().map(|thunder| thunder.points);
    let mut plan = Plan::new(sound.clone())
        .value("power", power)
        .value("loudness", loudness.get())
        .value("decibels", loudness.decibels())
        .value("earshot_m", sound.earshot_m)
        .value("thunder_points", points_needed)
        .flag("heard", |end| end.heard)
        .flag("deaf", |end| end.deafness.is_some())
        .flag("deaf_temporarily", |end| end.deafness == Some(Deafness::Temporary))
        .flag("deaf_permanently", |end| end.deafness == Some(Deafness::Permanent))
        .number("hearing_loss", |end| end.hearing_loss);
    if let Some(thunder) = &setup.thunder {
        let (base, each) = (thunder.base(&setup.variant), setup.variant.thunder_per_point);
        let params =
            json!({ "base": base, "each": each, "points": thunder.points, "power": power });
        plan = plan.working("thunder", params);
    }
    if let Some(decibels) = setup.decibels {
        plan = plan.working("decibels", json!({ "decibels": decibels, "power": power }));
    }
    let at_listener = json!({
        "metres": setup.distance_m, "power": power, "distance": spreading / 2, "absorbed": absorbed,
        "obstacle": obstacle, "loudness": loudness.get(), "decibels": loudness.decibels(),
    });
    plan = plan.working("loudness", at_listener);
    if let Some(landmark) = loudness.landmark() {
        plan = plan.working("landmark", json!({ "landmark": landmark }));
    }
    if let Some(threshold) = setup.threshold {
        let params = json!({
            "threshold": threshold, "earshot": sound.earshot_m.map(f64::round),
            "points": points_needed, "metres": setup.distance_m,
        });
        plan = plan.working("earshot", params.clone()).working("points-needed", params);
    }
    Ok(plan)
}
