//! How often does a wound bleed someone to death?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let alone = Document::from(json!({ "kind": "nwod.bleeding", "character": {}, "wounds": [1] }));
    let wounds =
        Axis::labelled("lethal points", "wounds", (2..=8).map(|points| (points, [points])));
    let sweep = Sweep::new(&alone, [wounds, Axis::new("character.stamina", 1..=5)])?;
    let grid = sweep.odds(&showing(&["down", "dead"]))?;
    report("bleeding", "What comes of one untended wound?", &grid, PlotStyle::HeatMap)
}
