//! In DrD k6: what is one advantage worth?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let swordsman = |name| json!({ "name": name, "weapon": "sword", "armor": "light" });
    let hero_with = |field: &str, value| {
        let mut hero = swordsman("hero");
        hero[field] = value;
        hero
    };
    let advantages = |kinds: &[&str]| {
        let each = kinds.iter().map(|kind| json!({ "kind": kind, "advantage": true }));
        hero_with("circumstances", each.collect())
    };
    let edges = [
        ("nothing", swordsman("hero")),
        ("2 more hit points", hero_with("hp", json!(10))),
        ("a shield", hero_with("shield", json!(true))),
        ("1 more Physique", hero_with("physique", json!(3))),
        ("one advantage", advantages(&["poor-visibility"])),
        ("two advantages", advantages(&["poor-visibility", "hindered-movement"])),
    ];
    let duel = Document::from(json!({ "kind": "k6.fight", "fighters": [{}, swordsman("foe")] }));
    let sweep = Sweep::new(&duel, [Axis::labelled("the hero's edge", "fighters.0", edges)])?;
    let grid = sweep.odds(&showing(&["wins"]))?;
    report("k6-advantage", "What is an edge worth between equals?", &grid, PlotStyle::Lines)
}
