//! In DrD k6: a shield, a two-hander or two weapons?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let kits = |name| {
        [
            ("sword alone", json!({ "name": name, "weapon": "sword" })),
            ("sword and shield", json!({ "name": name, "weapon": "sword", "shield": true })),
            ("greataxe", json!({ "name": name, "weapon": "greataxe" })),
            ("sword and dagger", json!({ "name": name, "weapon": "sword", "off_hand": "dagger" })),
        ]
    };
    let duel = Document::from(json!({ "kind": "k6.fight", "fighters": [{}, {}] }));
    let foe = Axis::labelled("the foe has", "fighters.1", kits("foe"));
    let hero = Axis::labelled("the hero has", "fighters.0", kits("hero"));
    let grid = Sweep::new(&duel, [foe, hero])?.odds(&showing(&["wins.hero", "rounds"]))?;
    report("k6-arms", "A shield, a two-hander or two weapons?", &grid, PlotStyle::HeatMap)
}
