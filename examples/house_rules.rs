//! Do the house rules mend the duel in which both fire, and the magazine emptied at 30 cm? And
//! what does each of them contribute?

mod support;

use kostky::{Axis, Document, PlotStyle, Sweep};
use serde_json::json;
use support::{Outcome, report, showing};

fn main() -> Outcome {
    let rules = || [Axis::new("rules", ["house", "as-written"])];

    // The article's gunmen only shoot.
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = Document::from(json!({
        "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "tactic": "first",
        "fighters": [gunman("fast"), gunman("slow")],
    }));
    let grid = Sweep::new(&duel, rules())?.odds(&showing(&["wins", "fired.slow", "turns"]))?;
    report("duel", "Does the slower gunman fire back?", &grid, PlotStyle::Distributions)?;

    let without = [
        ("all house rules", json!({})),
        ("no shock", json!({ "shock": false })),
        ("no bleeding", json!({ "bleeding": false })),
        ("no range bands", json!({ "range": [0, 0, 0, 0] })),
        ("no recoil", json!({ "recoil": [0, 0, 0] })),
    ];
    let rifleman = |name| json!({ "name": name, "firearms": 2, "strength": 3, "weapon": "assault-rifle", "bullets": 3, "armor": "kevlar" });
    for (name, title, more) in [
        (
            "pistols",
            "pistols at 20 m",
            json!({ "distance_m": 20, "fighters": [gunman("fast"), gunman("slow")] }),
        ),
        (
            "rifles",
            "three bullets a turn at 10 m",
            json!({ "distance_m": 10, "fighters": [rifleman("fast"), rifleman("slow")] }),
        ),
    ] {
        let mut fight = Document::from(more);
        ["kind=nwod.fight", "initiative=listed", "max_turns=100"]
            .iter()
            .try_for_each(|it| fight.apply(it))?;
        fight.ask("a death=@dead.fast or @dead.slow")?;
        let sweep = Sweep::new(&fight, [Axis::labelled("rules", "variant", without.clone())])?;
        let grid = sweep
            .simulate(&showing(&["wins.fast", "fired.slow", "turns", "a death"]).trials(50_000))?;
        report(
            &format!("each-rule-{name}"),
            &format!("Each house rule off: {title}"),
            &grid,
            PlotStyle::Lines,
        )?;
    }

    let magazine = Document::from(json!({
        "kind": "nwod.shot", "weapon": "assault-rifle", "distance_m": 0.3,
        "bullets": 21, "spray_rest": true,
        "shooter": { "strength": 3, "firearms": 2 }, "target": {},
    }));
    let grid = Sweep::new(&magazine, rules())?.odds(&showing(&["damage", "down", "dead"]))?;
    report("magazine", "What does a magazine do at 30 cm?", &grid, PlotStyle::Distributions)
}
