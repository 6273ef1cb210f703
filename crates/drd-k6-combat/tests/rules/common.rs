//! The chapter's cast, and ways to play them with scripted dice.
#![allow(unreachable_pub, reason = "a test program has no outside")]

use drd_k6_combat::{
    dice_core::{
        Game, GameError, Table, Who,
        table::{Record, RollError},
    },
    fight::*,
    format::*,
    rules::*,
    sheet::*,
};

pub fn gorondar() -> Fighter {
    let dwarf = Fighter::named("Gorondar").physique(3).soul(1).hp(9);
    dwarf.weapon(Preset::Axe).armor(Worn::Heavy).shield(true)
}

pub fn naria() -> Fighter {
    Fighter::named("Naria").physique(1).finesse(3).hp(7).weapon(Preset::ShortBow)
}

pub fn kara() -> Fighter {
    Fighter::named("Kara").physique(1).soul(3).hp(7).spell(Spell::from(SpellPreset::BlueLightning))
}

pub fn orc() -> Fighter {
    Fighter::named("orc").physique(4).hp(10).weapon(Preset::Greataxe).armor(Worn::Light)
}

/// 2 in every attribute, 8 hit points, and a dagger.
pub fn goblin() -> Fighter {
    Fighter::named("goblin").weapon(Preset::Dagger)
}

pub fn hit(who: &str, target: &str) -> Declaration {
    Declaration::attack(who, target)
}

pub fn hit_all<const N: usize>(who: &str, targets: [&str; N]) -> Declaration {
    Declaration::new(who).targets(targets.map(String::from))
}

pub fn does(who: &str, task: Task) -> Declaration {
    Declaration::new(who).task(task)
}

pub fn moves(who: &str, way: Move, other: &str) -> Declaration {
    Declaration::new(who).movement(way).relative_to(other.to_owned())
}

pub fn weapon_item(name: &str, preset: Preset) -> Item {
    Item::new(name).weapon(Weapon::from(preset))
}

pub fn floored() -> Circumstance {
    Circumstance::from(Kind::HinderedMovement).restricts(Restriction::Floored)
}

pub fn held(restriction: Restriction, by: &str) -> Circumstance {
    Circumstance::from(Kind::HinderedMovement).restricts(restriction).by(by.to_owned())
}

pub fn order<const N: usize>(names: [&str; N]) -> Vec<String> {
    names.map(String::from).into()
}

pub fn round(
    fighters: impl Into<Vec<Fighter>>,
    intents: impl Into<Vec<Declaration>>,
) -> RoundSetup {
    RoundSetup::new(fighters).intents(intents)
}

/// Plays an attack, which must use up exactly these dice.
#[track_caller]
pub fn strike(setup: AttackSetup, dice: &[u32]) -> AttackOutcome {
    setup.check().unwrap().roll(&mut Table::scripted(dice.to_vec())).unwrap().outcome
}

/// What a round leaves behind.
pub struct After {
    pub fighters: Vec<Fighter>,
    pub items: Vec<Item>,
    pub record: Record<Event>,
}

/// Plays a round, which must use up exactly these dice.
#[track_caller]
pub fn play(setup: RoundSetup, dice: &[u32]) -> After {
    let round = setup.check().unwrap();
    let played = round.roll(&mut Table::scripted(dice.to_vec())).unwrap();
    let (fighters, items) = (round.fighters(&played.state), round.items(&played.state));
    After { fighters, items, record: played.record }
}

impl After {
    /// The round that follows.
    pub fn next(&self, intents: impl Into<Vec<Declaration>>) -> RoundSetup {
        round(self.fighters.clone(), intents).items(self.items.clone())
    }

    pub fn hp(&self) -> Vec<i32> {
        self.fighters.iter().map(|fighter| fighter.hp).collect()
    }

    pub fn positions(&self) -> Vec<f64> {
        self.fighters.iter().map(|fighter| fighter.position).collect()
    }

    pub fn restrictions(&self, who: usize) -> Vec<Restriction> {
        self.fighters[who].circumstances.iter().filter_map(|c| c.restricts).collect()
    }

    /// The margin of each clash.
    pub fn margins(&self) -> Vec<i32> {
        let margin = |event: &Event| match event {
            Event::Compares { margin, .. } => Some(*margin),
            _ => None,
        };
        self.record.events().filter_map(margin).collect()
    }

    /// Each roll that takes an attribute: whose it is, what for, why, and all that it adds.
    pub fn rolls(&self) -> Vec<(u8, Purpose, Reason, i64)> {
        let roll = |purpose: &Event| match purpose {
            Event::Roll { who: Who(who), purpose, reason, modifiers } => {
                Some((*who, *purpose, (*reason)?, modifiers.total()))
            }
            _ => None,
        };
        self.record.throws().filter_map(|throw| roll(throw.purpose.as_ref()?)).collect()
    }

    pub fn tells(&self, event: Event) -> bool {
        self.record.events().any(|told| *told == event)
    }
}

/// Why the round cannot be declared.
#[track_caller]
pub fn refusal(setup: RoundSetup) -> Problem {
    setup.check().expect_err("the round should be refused").problem
}

/// The rule that is broken once these dice have fallen.
#[track_caller]
pub fn foul(game: &impl Game<Event = Event>, dice: &[u32]) -> Problem {
    match game.roll(&mut Table::scripted(dice.to_vec())).err() {
        Some(RollError::Game(GameError::Illegal(illegal))) => {
            illegal.downcast_ref::<Error>().unwrap().problem.clone()
        }
        other => panic!("expected a foul, but got {other:?}"),
    }
}
