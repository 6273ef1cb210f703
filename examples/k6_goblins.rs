//! In DrD k6: how many goblins make a fair fight?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let party = [
        json!({ "name": "Gorondar", "physique": 3, "hp": 9, "armor": "heavy", "shield": true, "weapon": "axe" }),
        json!({ "name": "Žibřid", "physique": 3, "armor": "light", "weapon": "sword", "off_hand": "dagger" }),
        json!({ "name": "Naria", "physique": 1, "finesse": 3, "armor": "light", "weapon": "spear" }),
    ];
    let against = |goblins| {
        let heroes = party.iter().cloned().map(|mut hero| {
            hero["side"] = "party".into();
            hero
        });
        let goblins = (1..=goblins).map(|number| {
            json!({
                "name": format!("goblin {number}"), "side": "goblins",
                "physique": 1, "hp": 4, "weapon": "dagger",
            })
        });
        heroes.chain(goblins).collect::<Vec<_>>()
    };
    let goblins = Axis::labelled("goblins", "fighters", (4..=18).map(|n| (n, against(n))));
    let sweep = Sweep::new(&Document::from(json!({ "kind": "k6.fight" })), [goblins])?;
    // So many fighters have too many states for exact odds.
    let grid = sweep.simulate(&showing(&["wins.party", "fallen.party"]).trials(20_000))?;
    report("k6-goblins", "How many goblins make a fair fight for three?", &grid, PlotStyle::Lines)
}
