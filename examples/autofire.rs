//! Is autofire "a bit over two hits", and how many bullets are worth firing?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let shot = Document::from(json!({
        "kind": "nwod.shot", "weapon": "assault-rifle", "distance_m": 10,
        "shooter": { "strength": 3, "firearms": 3 }, "target": {},
    }));
    let bullets = || Axis::new("bullets", [1, 2, 3, 4, 5, 6, 8, 10, 15, 21]);
    let hits = showing(&["hits"]);

    // Dexterity is 2, and the range is worth nothing.
    let pools = Axis::labelled("dice", "shooter.firearms", [(3, 1), (5, 3), (7, 5)]);
    let grid = Sweep::new(&shot, [bullets(), pools])?.odds(&hits)?;
    report("autofire-skill", "How many bullets hit, by skill?", &grid, PlotStyle::Lines)?;

    let strong = |strength| json!({ "strength": strength, "firearms": 3 });
    let holds =
        [("Strength 3 or 4", strong(3)), ("Strength 5", strong(5)), ("Strength 6", strong(6))];
    let holds = Axis::labelled("hold", "shooter", holds);
    let grid = Sweep::new(&shot, [bullets(), holds])?.odds(&hits)?;
    report("autofire-strength", "How many hit with 5 dice, by Strength?", &grid, PlotStyle::Lines)?;

    let grid = Sweep::new(&shot, [bullets(), Axis::new("mounted", [false, true])])?.odds(&hits)?;
    report("autofire-mount", "How many hit with 5 dice, by mount?", &grid, PlotStyle::Lines)
}
