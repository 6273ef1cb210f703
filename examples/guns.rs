//! Which gun at which range, and what does armour buy?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let shot = Document::from(json!({
        "kind": "nwod.shot", "distance_m": 10,
        "shooter": { "strength": 3, "firearms": 3 }, "target": {},
    }));
    let guns = || Axis::new("weapon", ["pistol", "assault-rifle", "shotgun"]);
    let harm = showing(&["damage", "down"]);

    // The far end of each range band.
    let bands = Axis::new("distance_m", [5, 15, 30, 50]);
    let grid = Sweep::new(&shot, [bands, guns()])?.odds(&harm)?;
    report("guns-range", "Which gun at which range?", &grid, PlotStyle::HeatMap)?;

    let worn = ["kevlar", "flak-jacket", "riot-gear"].map(|name| (name, json!(name)));
    let armour =
        Axis::labelled("armour", "target.armor", [("none", json!(0))].into_iter().chain(worn));
    let grid = Sweep::new(&shot, [armour, guns()])?.odds(&harm)?;
    report("guns-armour", "What does armour buy at 10 m?", &grid, PlotStyle::Lines)
}
