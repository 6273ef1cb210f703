//! A fourth game, with scenario files, stories in two languages, sweeps, plots and a command.
//!
//! Thieves rob a sleeping dragon. In each round every thief who is still inside rolls his Stealth,
//! and takes a coin for each success. With none, he makes a noise. He slips out once he has as many
//! coins as his greed asks for. If the dragon wakes first, he runs and drops them all.
//!
//!     cargo run --example hoard -- roll examples/hoard/raid.toml --lang cs
//!     cargo run --example hoard -- odds examples/hoard/raid.toml --sweep thieves.Bára.greed=1..8

use std::process::ExitCode;

use dice_core::{Chance, Flow, Game, Invalid, Itemised, Pool, Roster, Rounds, Who};
use kostky::{Error, Example, Kind, Plan, Registry, Rulebook, Wording};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// What a scenario file holds.
#[derive(Deserialize)]
struct Setup {
    /// How many noises wake the dragon.
    sleep: u8,
    thieves: Vec<Thief>,
}

#[derive(Deserialize)]
struct Thief {
    name: String,
    stealth: i16,
    greed: i32,
}

struct Raid {
    setup: Setup,
    roster: Roster,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Cave {
    noises: u8,
    coins: Vec<i32>,
    /// Whose turn it is; nobody's, before the first round.
    up: Option<Who>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Event {
    Sneaks { who: Who, modifiers: Itemised<&'static str> },
    Takes { who: Who, coins: i32 },
    Stumbles { who: Who },
    Leaves { who: Who, coins: i32 },
    Wakes,
}

impl Raid {
    fn is_out(&self, who: Who, cave: &Cave) -> bool {
        cave.coins[who] >= self.setup.thieves[who].greed
    }

    fn sneak(&self, who: Who, cave: &mut Cave, chance: &mut impl Chance<Event>) {
        let stealth = self.setup.thieves[who].stealth;
        // Coins clink: every third one costs a die.
        let load = (cave.coins[who] / 3) as i16;
        let modifiers = [("stealth", stealth.into()), ("load", -i32::from(load))];
        let purpose = || Event::Sneaks { who, modifiers: modifiers.into_iter().collect() };
        match chance.roll_for(Pool::d10(stealth - load), purpose).count() {
            0 => {
                cave.noises += 1;
                chance.tell(|| Event::Stumbles { who });
            }
            coins => {
                cave.coins[who] += coins;
                chance.tell(|| Event::Takes { who, coins });
            }
        }
        if self.is_out(who, cave) {
            chance.tell(|| Event::Leaves { who, coins: cave.coins[who] });
        }
    }
}

impl Game for Raid {
    type State = Cave;
    /// Whether the dragon woke, and the coins that each thief got away with.
    type Outcome = (bool, Vec<i32>);
    type Event = Event;

    fn start(&self) -> Cave {
        Cave { noises: 0, coins: vec![0; self.setup.thieves.len()], up: None }
    }

    fn step(&self, cave: &mut Cave, chance: &mut impl Chance<Event>) -> Flow {
        if let Some(who) = cave.up {
            self.sneak(who, cave, chance);
        }
        if cave.noises == self.setup.sleep {
            chance.tell(|| Event::Wakes);
            return Flow::Over;
        }
        let mut inside = Who::all(cave.coins.len()).filter(|who| !self.is_out(*who, cave));
        let next = cave.up.and_then(|last| inside.clone().find(|who| *who > last));
        let (up, flow) = match (next, inside.next()) {
            (Some(next), _) => (next, Flow::Continue),
            (None, Some(first)) => (first, Flow::NextRound),
            (None, None) => return Flow::Over,
        };
        cave.up = Some(up);
        flow
    }

    fn outcome(&self, cave: &Cave, _rounds: u32) -> Self::Outcome {
        let kept = |who| if self.is_out(who, cave) { cave.coins[who] } else { 0 };
        (cave.noises == self.setup.sleep, Who::all(cave.coins.len()).map(kept).collect())
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED.after_set_up()
    }
}

/// Checks a scenario, and says what to report of it.
fn open(setup: Setup) -> Result<Plan<Raid>, Error> {
    Error::check_range("sleep", setup.sleep, 1..=20)?;
    Error::check_range("thieves.length", setup.thieves.len() as f64, 1.0..=8.0)?;
    let mut roster = Roster::default();
    for (place, Thief { name, stealth, greed }) in setup.thieves.iter().enumerate() {
        let field = |name| format!("thieves.{place}.{name}");
        roster.add(name).map_err(|problem| Invalid::new(field("name"), problem))?;
        Error::check_range(&field("stealth"), *stealth, 0..=20)?;
        Error::check_range(&field("greed"), *greed, 1..=100)?;
    }

    let wanted: i32 = setup.thieves.iter().map(|thief| thief.greed).sum();
    let mut plan = Plan::new(Raid { setup, roster: roster.clone() })
        .names(|raid| raid.roster.names())
        .value("wanted", wanted)
        .working("wanted", json!({ "coins": wanted }))
        .flag("woke", |(woke, _)| *woke);
    for (who, name) in Who::each(roster.names()) {
        plan = plan.number(format!("coins.{name}"), move |(_, coins)| coins[who]);
    }
    Ok(plan)
}

static WORDING: Wording = Wording::new("hoard", include_str!("words.txt"));

fn main() -> Result<ExitCode, Error> {
    let hoard = Rulebook::new(&WORDING)
        .kind(Kind::new("hoard.raid", open))
        .examples(&[Example::new("raid", include_str!("raid.toml"))]);
    Ok(kostky_cli::run("hoard", &Registry::builtin().with(hoard)?))
}
