//! How dangerous is a burst, by distance?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let burst = Document::from(json!({
        "kind": "nwod.burst", "weapon": "assault-rifle", "targets": [{ "name": "bystander" }],
    }));
    let distances = [1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30].map(|metres| (metres, metres));
    let distances = Axis::labelled("distance (m)", "targets.0.distance_m", distances);
    let sweep = Sweep::new(&burst, [distances, Axis::new("bullets", [5, 10, 20])])?;
    let grid = sweep.odds(&showing(&["hits", "down"]))?;
    report("burst", "How dangerous is a burst into one sector?", &grid, PlotStyle::Lines)
}
