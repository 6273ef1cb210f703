//! In DrD k6: a bow or a crossbow?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    // Both only shoot. With many hit points, sensible fighters would close in with their fists.
    let duel = Document::from(json!({
        "kind": "k6.fight", "max_rounds": 200, "tactic": "first",
        "fighters": [
            { "name": "bow", "weapon": "short-bow" },
            { "name": "crossbow", "weapon": "crossbow", "position": 2 },
        ],
    }));
    // A monster's number, unlike worn armour, leaves the attributes alone.
    let armour = Axis::labelled("armour of both", "fighters.*.armor", (0..=3).map(|n| (n, n)));
    let hp = Axis::labelled("hit points", "fighters.*.hp", [4, 8, 16].map(|n| (n, n)));
    let grid = Sweep::new(&duel, [armour, hp])?.odds(&showing(&["wins"]))?;
    report("k6-bows", "A short bow against a crossbow, at medium range", &grid, PlotStyle::Lines)
}
