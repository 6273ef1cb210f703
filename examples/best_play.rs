//! When should a gunman aim, and which DrD k6 manoeuvres ever beat a plain wound?

mod support;

use kostky::{Axis, Document, Options, PlotStyle, Scenario, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

/// The hero's chance with the best play of these kinds of option, and by his tactic.
fn chances(fight: &Scenario, kinds: &[&str]) -> Result<(f64, f64), kostky::Error> {
    let only = kinds.iter().map(ToString::to_string).collect();
    let advice = fight.advise(&Options::new().side("hero".into()).only(only))?;
    Ok((advice.value, advice.tactic))
}

fn aiming() -> Outcome {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = Document::from(json!({
        "kind": "nwod.fight", "distance_m": 10, "initiative": "listed",
        "fighters": [gunman("hero"), gunman("foe")],
    }));
    let sweep = Sweep::new(&duel, [Axis::new("distance_m", [10, 20, 30, 40])])?;
    let grid = sweep.chances(&showing(&[]), |fight| {
        let (best, tactic) = chances(fight, &["shoot", "aim", "reload"])?;
        Ok(vec![("aiming when it pays".into(), best), ("never aiming".into(), tactic)])
    })?;
    report("aiming", "Does he win a pistol duel within twenty turns?", &grid, PlotStyle::Lines)
}

fn manoeuvres() -> Outcome {
    let hero = json!({ "name": "hero", "weapon": "sword" });
    let foe = json!({ "name": "foe", "weapon": "sword" });
    let duel =
        Document::from(json!({ "kind": "k6.fight", "max_rounds": 12, "fighters": [hero, foe] }));
    let sweep = Sweep::new(&duel, [Axis::new("fighters.*.hp", [2, 4, 6, 8, 10])])?;
    let grid = sweep.chances(&showing(&[]), |fight| {
        let each = ["wound", "floor", "disarm", "grab", "push"].map(|aim| {
            let name = if aim == "wound" { "only wounds".into() } else { format!("also {aim}") };
            Ok((name, chances(fight, &["wound", aim])?.0))
        });
        each.into_iter().collect()
    })?;
    report("k6-manoeuvres", "Does he beat his equal, who only wounds?", &grid, PlotStyle::Lines)
}

fn main() -> Outcome {
    aiming()?;
    manoeuvres()
}
