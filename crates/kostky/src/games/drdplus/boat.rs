pub(super) use drdplus_bonus::BoatSetup as Setup;
use drdplus_bonus::{Journey, Rowing};
use serde_json::json;

use super::durations::duration;
use crate::{Error, NoDice, Plan};

pub(super) fn open(setup: Setup) -> Result<Plan<NoDice>, Error> {
    let boat = setup.clone().check()?;
    let mut plan = Plan::new(NoDice);
    let rowing_kmh = boat.rowing.map_or(0.0, |(_, speed)| speed.in_kilometres_per_hour());
    if let Some((terms, speed)) = boat.rowing {
        let crew = setup.rowers.iter().map(|r| format!("{} × {:+}", r.count, r.strength));
        let crew =
            json!({ "crew": crew.collect::<Vec<_>>().join(" ⊞ "), "strength": terms.strength });
        plan = plan
            .value("strength", terms.strength.get())
            .value("rowing_bonus", speed.bonus().get())
            .working("crew", crew)
            .working(
                "rowing",
                json!({ "formula": formula(terms), "bonus": speed, "kmh": rowing_kmh }),
            );
    }
    if let Some(wind) = boat.wind {
        let formula = sum(&[setup.wind_bonus.unwrap_or(0), setup.wind_direction]);
        let kmh = wind.in_kilometres_per_hour();
        plan = plan.working(
            "wind",
            json!({ "formula": formula, "bonus": wind, "kmh": kmh, "against": setup.headwind }),
        );
    }
    if boat.current_kmh != 0.0 {
        plan = plan.working("current", json!({ "kmh": boat.current_kmh }));
    }
    let speed = json!({ "kmh": boat.speed_kmh, "bonus": boat.speed, "back": boat.speed_kmh < 0.0 });
    plan = plan
        .value("rowing_kmh", rowing_kmh)
        .value("speed_kmh", boat.speed_kmh)
        .value("speed_bonus", boat.speed.map(|speed| speed.bonus().get()))
        .working(if boat.speed.is_some() { "speed" } else { "standstill" }, speed);
    Ok(match boat.journey {
        None => plan,
        Some(Journey::NeverArrives) => plan
            .value("journey", "never-arrives")
            .working("never", json!({ "km": setup.journey_km })),
        Some(Journey::Arrives { hours, fatigue }) => {
            let params = json!({ "km": setup.journey_km, "duration": duration(hours * 3600.0), "fatigue": fatigue });
            plan.value("journey_hours", hours).value("fatigue", fatigue).working("journey", params)
        }
    })
}

/// As the article writes it: `(6 - 20 + 36 + 10)/2 + 15 + 3`.
fn formula(rowing @ Rowing { strength, weight, length, shape, skill, .. }: Rowing) -> String {
    let thrust =
        sum(&[strength.get(), -weight.bonus().get(), rowing.pace_bonus(), length.bonus().get()]);
    format!("({thrust})/2{}{}", term(shape.into()), term(skill.into()))
}

fn sum(terms: &[i32]) -> String {
    let each =
        terms.iter().enumerate().map(|(at, n)| if at == 0 { n.to_string() } else { term(*n) });
    each.collect()
}

fn term(number: i32) -> String {
    format!(" {} {}", if number < 0 { '-' } else { '+' }, number.unsigned_abs())
}
