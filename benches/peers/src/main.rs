//! Kostky beside its peers, in one run. Prints the table of docs/performance.md.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml [-- WORD]`, with icepool installed
//! for `python3`. A word runs only the rows that have it in their name.

#[path = "../../support/by_hand.rs"]
mod by_hand;
mod timing;

use std::hint::black_box;

use dice_core::{Table, notation::Expr};
use kostky::{Document, EXAMPLES, Options, Scenario, Syntax};
use serde_json::{Value, json};
use timing::{each, icepool, row, row_against};
use tyche::dice::{Dice, Roller, roller::FastRand};

const TRIALS: u64 = 50_000_000;
const BY_HAND: u64 = 2_000_000;

/// An example scenario with some fields set, and the known mean of one of its measures.
struct Case(Scenario, &'static str, f64);

impl Case {
    fn new(example: &str, settings: &[&str], measure: &'static str, mean: f64) -> Self {
        let example = EXAMPLES.iter().find(|known| known.name == example).unwrap();
        let mut document = Document::parse(example.toml, Syntax::Toml).unwrap();
        settings
            .iter()
            .chain(&["compare=null"])
            .for_each(|setting| document.apply(setting).unwrap());
        Self(document.check().unwrap(), measure, mean)
    }

    /// A scenario in JSON. Its mean is exact if that can be had, and else from two million trials.
    fn of(scenario: &str, measure: &'static str) -> Self {
        let scenario = Scenario::from_json(scenario).unwrap();
        let options = Options::new().or_simulate(true).seed(2).trials(2_000_000);
        let mean = scenario.odds(&options).unwrap().measures[measure].mean;
        Self(scenario, measure, mean)
    }

    /// The seconds for each trial of `kostky simulate`, preparation and tally included.
    fn sampled(&self, trials: u64, threads: usize) -> f64 {
        each(trials, || {
            let found =
                self.0.simulate(&Options::new().seed(1).trials(trials).threads(threads)).unwrap();
            let found = &found.measures[self.1];
            assert!((found.mean - self.2).abs() < 5.0 * found.stderr.unwrap());
        })
    }

    fn exact(&self) -> f64 {
        each(1, || {
            assert!(
                (self.0.odds(&Options::new()).unwrap().measures[self.1].mean - self.2).abs() < 1e-6
            )
        })
    }

    fn by_hand(&self, play: impl Fn(&mut dice_core::table::Generator) -> usize) -> f64 {
        each(BY_HAND, || _ = by_hand::tally(BY_HAND, self.2, &play))
    }
}

fn main() {
    let pool = Case::new("rote-pool", &["dice=10", "rote=false"], "successes", 10.0 / 3.0);
    let magazine = Case::new("full-magazine", &[], "damage", 17.751_607_84);
    let western = Case::new("western-duel", &[], "wins.fast", 0.850_269_268);
    let k6 = Case::new("k6-duel", &[], "wins.strong", 0.925_781_939);
    println!("| Work | Kostky | Against | Its time | Ratio |\n|---|---|---|---|---|");

    let hand = "a hand-written loop";
    real_fights(hand);
    let ten_dice = |rng: &mut _| by_hand::pool(rng, 10) as usize;
    row("a sampled 10-dice pool", hand, || pool.sampled(TRIALS, 1), || pool.by_hand(ten_dice));
    row("a sampled 10-dice pool", "tyche", || pool.sampled(TRIALS, 1), tyche_pool);
    row(
        "a sampled full magazine",
        hand,
        || magazine.sampled(TRIALS, 1),
        || magazine.by_hand(by_hand::magazine),
    );
    row(
        "the sampled western duel",
        hand,
        || western.sampled(TRIALS, 1),
        || western.by_hand(by_hand::western_duel),
    );
    row("the sampled k6 duel", hand, || k6.sampled(TRIALS, 1), || k6.by_hand(by_hand::k6_duel));
    row(
        "the k6 duel on two threads",
        "one thread",
        || k6.sampled(TRIALS, 2),
        || k6.sampled(TRIALS, 1),
    );
    notation();

    for (name, mean) in [("300d6", 1050.0), ("100d20kh50", 771.9)] {
        let expr: Expr = name.parse().unwrap();
        let exact = || each(1, || assert!((expr.odds().unwrap().mean() - mean).abs() < 0.5));
        row_against(&format!("exact `{name}`"), "icepool", exact, || {
            icepool(name, expr.odds().unwrap().mean())
        });
    }
    row_against(
        "the exact full magazine",
        "icepool",
        || magazine.exact(),
        || icepool("magazine", magazine.2),
    );
    row_against("the exact k6 duel", "icepool", || k6.exact(), || icepool("k6-duel", k6.2));
    let kept: Expr = "100d20kh50".parse().unwrap();
    let fractions = || each(1, || assert_eq!(kept.fractions().unwrap().pmf().count(), 951));
    row_against("`100d20kh50` in fractions", "icepool", fractions, || {
        icepool("100d20kh50", kept.odds().unwrap().mean())
    });
}

fn real_fights(hand: &str) {
    const MILLION: u64 = 1_000_000;
    let gunmen = |count, more| {
        let side = |name| {
            format!(r#"{{"name":"{name}","count":{count},"firearms":2,"weapon":"pistol"{more}}}"#)
        };
        format!(
            r#"{{"kind":"nwod.fight","distance_m":10,"tactic":"first","fighters":[{},{}]}}"#,
            side("a"),
            side("b")
        )
    };
    let swordsmen = |[heroes, orcs]: [u32; 2], [hero, orc]: [u32; 2]| {
        let arms = r#""armor":"light","weapon":"sword""#;
        let heroes = format!(r#"{{"name":"a","count":{heroes},"physique":3,"hp":{hero},{arms}}}"#);
        let orcs = format!(r#"{{"name":"b","count":{orcs},"hp":{orc},{arms}}}"#);
        format!(r#"{{"kind":"k6.fight","tactic":"first","fighters":[{heroes},{orcs}]}}"#)
    };
    let at_random = |kind: &str, fighters: Vec<Value>| {
        let mut scenario = json!({ "kind": kind, "fighters": fighters });
        for (at, fighter) in scenario["fighters"].as_array_mut().unwrap().iter_mut().enumerate() {
            (fighter["name"], fighter["tactic"]) = (at.to_string().into(), "random".into());
        }
        scenario
    };
    let gunman = |(at, dots): (usize, _)| json!({ "side": (["a", "b"][at % 2]), "firearms": dots, "weapon": "pistol" });
    let mut gunfight =
        at_random("nwod.fight", by_hand::FIREARMS.into_iter().enumerate().map(gunman).collect());
    (gunfight["distance_m"], gunfight["initiative"]) = (10.into(), "listed".into());
    let melee = at_random(
        "k6.fight",
        vec![
            json!({ "side": "a", "weapon": "axe", "physique": 3, "hp": 9, "armor": "heavy", "shield": true }),
            json!({ "side": "a", "weapon": "sword", "physique": 3, "armor": "light" }),
            json!({ "side": "a", "weapon": "dagger", "finesse": 3, "armor": "light" }),
            json!({ "side": "a", "weapon": "hammer", "hp": 7 }),
            json!({ "side": "b", "weapon": "greataxe", "physique": 4, "hp": 10, "armor": "light" }),
            json!({ "side": "b", "weapon": "dagger", "hp": 4, "count": 3 }),
            json!({ "side": "b", "weapon": "sword", "hp": 5, "count": 2 }),
        ],
    );
    let sensibly = [&gunfight, &melee]
        .map(|it| Case::of(&it.to_string().replace("random", "sensible"), "wins.a"));
    let [gunfight, melee] = [gunfight, melee].map(|it| Case::of(&it.to_string(), "wins.a"));
    let ours = || gunfight.sampled(MILLION, 1);
    row("nWoD, three pistols against three, at random", hand, ours, || {
        gunfight.by_hand(by_hand::gunfight)
    });
    let ours = || melee.sampled(MILLION, 1);
    row("DrD k6, four against six, at random", hand, ours, || melee.by_hand(by_hand::melee));

    for (game, ours, theirs) in
        [("nWoD", &sensibly[0], &gunfight), ("DrD k6", &sensibly[1], &melee)]
    {
        let work = format!("{game}, the same fight, sensibly");
        row(&work, "at random", || ours.sampled(MILLION, 1), || theirs.sampled(MILLION, 1));
    }

    // Nobody falls in these, so every fighter plays every round.
    let tough = r#","stimulant":100,"regeneration":100,"size":100,"armor":50"#;
    let gunfights = [5, 50].map(|count| gunmen(count, tough));
    let melees = [5, 50].map(|count| swordsmen([count; 2], [10_000; 2]));
    for (game, fights, rounds) in [("nWoD", gunfights, 20), ("DrD k6", melees, 50)] {
        let [ten, hundred] = fights.map(|fight| Scenario::from_json(&fight).unwrap());
        let time = |fight: &Scenario, fighters: u64| {
            let options = Options::new().seed(1).trials(20_000 / fighters).threads(1);
            each(20_000 * rounds, || {
                assert_eq!(fight.simulate(&options).unwrap().measures["undecided"].mean, 1.0)
            })
        };
        row(
            &format!("{game}, a fighter's round among 100"),
            "among 10",
            || time(&hundred, 100),
            || time(&ten, 10),
        );
    }
}

fn tyche_pool() -> f64 {
    let (dice, mut roller): (Dice, _) = ("10d10x".parse().unwrap(), FastRand::with_seed(1));
    each(BY_HAND, || {
        by_hand::tally(BY_HAND, 10.0 / 3.0, |_| {
            roller.roll(&dice, true).unwrap().rolls.iter().filter(|die| die.val >= 8).count()
        });
    })
}

fn notation() {
    const MEAN: f64 = 12.244_598_765;
    let (ours, mut table): (Expr, _) = ("4d6kh3".parse().unwrap(), Table::seeded(1));
    let (theirs, mut roller): (Dice, _) = ("4d6kh3".parse().unwrap(), FastRand::with_seed(1));
    row(
        "`4d6kh3` rolled with its record",
        "tyche",
        || {
            each(BY_HAND, || {
                _ = by_hand::tally(BY_HAND, MEAN, |_| {
                    black_box(&ours.roll(&mut table).unwrap()).total as usize
                })
            })
        },
        || {
            each(BY_HAND, || {
                _ = by_hand::tally(BY_HAND, MEAN, |_| {
                    black_box(&roller.roll(&theirs, true).unwrap()).total().unwrap().into()
                })
            })
        },
    );
    let texts = || (0..200_000).map(|_| black_box("4d6kh3"));
    row(
        "`4d6kh3` parsed",
        "tyche",
        || each(200_000, || assert!(texts().all(|text| black_box(&text.parse::<Expr>()).is_ok()))),
        || {
            each(200_000, || {
                assert!(texts().all(|text| black_box(&text.parse::<tyche::Expr>()).is_ok()))
            })
        },
    );
}
