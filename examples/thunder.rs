//! How far does a thunder carry, and whom does it deafen?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let thunder = Document::from(json!({
        "kind": "drdplus.sound", "thunder": { "points": 42 }, "threshold": 55,
    }));
    let points = Axis::new("thunder.points", [7, 14, 21, 28, 35, 42]);
    let terrain = Axis::new("terrain", ["open", "sparse-forest", "forest", "dense-forest"]);
    let grid = Sweep::new(&thunder, [points, terrain])?.calc(&showing(&["earshot_m"]))?;
    report(
        "thunder-earshot",
        "How far is a thunder as loud as quiet talk?",
        &grid,
        PlotStyle::Lines,
    )?;

    // 42 points are what the article's caster of level 15 spends.
    let distances = Axis::new("distance_m", [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]);
    let sweep = Sweep::new(&thunder, [distances, Axis::new("listener.toughness", [-3, 0, 3, 6])])?;
    let grid = sweep.odds(&showing(&["deaf_temporarily", "deaf_permanently"]))?;
    report("thunder-deafness", "Whom does a thunder of 42 points deafen?", &grid, PlotStyle::Lines)
}
