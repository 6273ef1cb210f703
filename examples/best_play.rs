//! When should a gunman aim, which DrD k6 manoeuvres ever beat a plain wound, and how far does the
//! default tactic fall short of the best play?

mod support;

use kostky::{Axis, Document, Options, PlotStyle, Scenario, Sweep};
use serde_json::{Value, json};
use support::{Outcome, report, showing};

/// The hero's chance with the best play of these kinds of option, and by his tactic.
fn chances(fight: &Scenario, kinds: &[&str]) -> Result<(f64, f64), kostky::Error> {
    let only = kinds.iter().map(ToString::to_string).collect();
    let advice = fight.advise(&Options::new().side("hero".into()).only(only).budget(2_000_000))?;
    assert!(advice.unresolved.is_some(), "only an exact answer is the best play");
    Ok((advice.value, advice.tactic))
}

fn aiming() -> Outcome {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = Document::from(json!({
        "kind": "nwod.fight", "distance_m": 10, "initiative": "listed", "tactic": "first",
        "fighters": [gunman("hero"), gunman("foe")],
    }));
    let sweep = Sweep::new(&duel, [Axis::new("distance_m", [10, 20, 30, 40])])?;
    let grid = sweep.chances(&showing(&[]), |fight| {
        let (best, tactic) = chances(fight, &["shoot", "aim", "reload"])?;
        Ok(vec![("aiming when it pays".into(), best), ("never aiming".into(), tactic)])
    })?;
    report("aiming", "Does he win a pistol duel within twenty turns?", &grid, PlotStyle::Lines)
}

fn manoeuvres() -> Outcome {
    let hero = json!({ "name": "hero", "weapon": "sword" });
    let foe = json!({ "name": "foe", "weapon": "sword" });
    let duel =
        Document::from(json!({ "kind": "k6.fight", "max_rounds": 12, "fighters": [hero, foe] }));
    let sweep = Sweep::new(&duel, [Axis::new("fighters.*.hp", [2, 4, 6, 8, 10])])?;
    let grid = sweep.chances(&showing(&[]), |fight| {
        let each = ["wound", "floor", "disarm", "grab", "push"].map(|aim| {
            let name = if aim == "wound" { "only wounds".into() } else { format!("also {aim}") };
            Ok((name, chances(fight, &["wound", aim])?.0))
        });
        each.into_iter().collect()
    })?;
    report("k6-manoeuvres", "Does he beat his equal, who only wounds?", &grid, PlotStyle::Lines)
}

/// The table in docs/advice.md.
fn shortfalls() -> Outcome {
    let k6 = |rounds, hero: Value, foes: Value| json!({ "kind": "k6.fight", "max_rounds": rounds, "fighters": [hero, foes] });
    let nwod = |metres, hero: Value, foe: Value| json!({ "kind": "nwod.fight", "distance_m": metres, "max_turns": 6, "initiative": "listed", "fighters": [hero, foe] });
    let (sword, pistol) =
        (json!({ "weapon": "sword" }), json!({ "weapon": "pistol", "firearms": 2 }));
    let archer = json!({ "weapon": "short-bow", "physique": 3, "carries": ["sword"] });
    let knife = json!({ "weapon": "knife", "weaponry": 3, "strength": 3 });
    let (blows, shots) =
        (&["wound", "draw", "aim", "retreat"][..], &["shoot", "aim", "reload"][..]);
    let fights = [
        ("k6: two swordsmen", k6(12, sword.clone(), sword.clone()), blows),
        (
            "k6: an archer with a sword, 2 from a swordsman",
            k6(8, archer, json!({ "weapon": "sword", "position": 2 })),
            blows,
        ),
        (
            "k6: a swordsman against three goblins",
            k6(
                10,
                json!({ "weapon": "sword", "physique": 4 }),
                json!({ "weapon": "dagger", "hp": 3, "count": 3 }),
            ),
            blows,
        ),
        ("nWoD: pistols at 10 m", nwod(10, pistol.clone(), pistol.clone()), shots),
        ("nWoD: pistols at 30 m", nwod(30, pistol.clone(), pistol.clone()), shots),
        ("nWoD: a pistol, 20 m from a knife", nwod(20, pistol, knife), &["shoot", "aim", "move"]),
    ];
    println!("\n| Fight | `first` | `sensible` | Best |\n|---|---|---|---|");
    for (name, fight, kinds) in fights {
        let mut fight = Document::from(fight);
        ["fighters.0.name=hero", "fighters.1.name=foe"]
            .iter()
            .try_for_each(|it| fight.apply(it))?;
        let (best, sensible) = chances(&fight.check()?, kinds)?;
        fight.apply("fighters.hero.tactic=first")?;
        let first = fight.check()?.odds(&Options::new())?.measures["wins.hero"].mean;
        println!(
            "| {name} | {:.1} % | {:.1} % | {:.1} % |",
            100.0 * first,
            100.0 * sensible,
            100.0 * best
        );
    }
    Ok(())
}

fn main() -> Outcome {
    aiming()?;
    manoeuvres()?;
    shortfalls()
}
