//! Do the house rules mend the duel in which both fire, and the magazine emptied at 30 cm?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let rules = || [Axis::new("rules", ["house", "as-written"])];

    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = Document::from(json!({
        "kind": "nwod.fight", "distance_m": 10, "initiative": "listed",
        "fighters": [gunman("fast"), gunman("slow")],
    }));
    let grid = Sweep::new(&duel, rules())?.odds(&showing(&["wins", "fired.slow", "turns"]))?;
    report("duel", "Does the slower gunman fire back?", &grid, PlotStyle::Distributions)?;

    let magazine = Document::from(json!({
        "kind": "nwod.shot", "weapon": "assault-rifle", "distance_m": 0.3,
        "bullets": 21, "spray_rest": true,
        "shooter": { "strength": 3, "firearms": 2 }, "target": {},
    }));
    let grid = Sweep::new(&magazine, rules())?.odds(&showing(&["damage", "down", "dead"]))?;
    report("magazine", "What does a magazine do at 30 cm?", &grid, PlotStyle::Distributions)
}
