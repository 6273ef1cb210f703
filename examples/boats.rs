//! How do crew, length and weight trade off in a boat?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let boat = Document::from(json!({
        "kind": "drdplus.boat", "rowers": [{ "strength": 3, "count": 8 }],
        "weight_kg": 2000, "length_m": 10, "pace": "rush", "shape": 10,
    }));
    let weights = || Axis::new("weight_kg", [1000, 2000, 4000, 8000, 16000]);
    let speed = showing(&["speed_kmh"]);

    let crews = Axis::labelled("rowers", "rowers.0.count", [2, 4, 8, 16, 32].map(|n| (n, n)));
    let grid = Sweep::new(&boat, [crews, weights()])?.calc(&speed)?;
    report("boats-crew", "Crew against weight, at a length of 10 m", &grid, PlotStyle::HeatMap)?;

    let lengths = Axis::new("length_m", [5, 10, 20, 40]);
    let grid = Sweep::new(&boat, [lengths, weights()])?.calc(&speed)?;
    report("boats-length", "Length against weight, with 8 rowers", &grid, PlotStyle::HeatMap)
}
