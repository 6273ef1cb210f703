use std::iter::repeat_n;

use dice_core::{Group, Who, Within, choice, setup};

use super::{Fight, Fighter, FirstEnemy, scene::Scene};
use crate::{Caution, Error, Options, Problem, Warning, ranges};

/// What `distance_m` holds on a map, which has no one distance.
const NO_DISTANCE: f64 = f64::MIN;

fn is_no_distance(distance_m: &f64) -> bool {
    *distance_m == NO_DISTANCE
}

setup! {
    /// A whole fight (Czech: souboj), until one side stands.
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::{Character, FightSetup, Fighter, Initiative, Options, Preset};
    ///
    /// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
    /// let duel = FightSetup::new(Options::house(), 10, [gunman("fast"), gunman("slow")])
    ///     .initiative(Initiative::Listed)
    ///     .check()?;
    /// let wins = duel.simulate(100_000, 1)?.share(|end| end.winner == Some(0));
    /// assert!((wins - 0.85).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct FightSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// How far apart enemies are, in metres. A fight on a map has none, or 0.
            distance_m: f64 {ranges::DISTANCE_M} [NO_DISTANCE if "is_no_distance"],
            /// Who fights.
            fighters: Vec<Fighter>,
        }
        optional {
            /// After this many turns, from 1 to 1,000, the fight is undecided.
            max_turns: i32 {ranges::TURNS} = 20,
            /// Who acts first.
            initiative: Initiative = Initiative::Rolled,
            /// Everybody's name in order of initiative, if that is already settled.
            order: Option<Vec<String>> = None,
        }
    }
}

choice! {
    /// Who acts first.
    pub enum Initiative {
        /// By d10 + Dexterity + Composure, once for the fight.
        Rolled = "rolled",
        /// In listed order.
        Listed = "listed",
    }
}

impl FightSetup {
    /// A fight in which everybody has a `position`.
    pub fn on_a_map(options: Options, fighters: impl Into<Vec<Fighter>>) -> Self {
        Self::at(options, None, fighters.into())
    }

    /// Checks the fight, in which everybody attacks as [`FirstEnemy`] does.
    ///
    /// Without a map, two sides of whom somebody has no gun are put on one, `distance_m` apart.
    pub fn check(self) -> Result<Fight, Error> {
        self.check_with(Group::EMPTY, 2)
    }

    /// Checks the scene of a saved play. That has to open, so what looks like a slip is taken at
    /// its word, and what the rules forbid is put right.
    pub fn reopen(mut self) -> Result<Fight, Error> {
        for fighter in &mut self.fighters {
            let fires_bursts =
                || fighter.weapon.gun_with(&self.options).is_ok_and(|gun| gun.automatic);
            fighter.arc_deg = fighter.arc_deg.filter(|_| fires_bursts());
        }
        self.check_with(Group::first_few(Group::CAPACITY), Group::CAPACITY)
    }

    /// Those who are `settled` are on the sides that are meant. Up to `most_placed` sides are put on a map.
    pub(super) fn check_with(self, settled: Group, most_placed: usize) -> Result<Fight, Error> {
        let distance_m = self.given_distance();
        if distance_m.is_none() && self.fighters.iter().all(|fighter| fighter.position.is_none()) {
            return Err(Error::new("distance_m", Problem::NeedsDistanceOrMap));
        }
        let written = self
            .fighters
            .iter()
            .flat_map(|it| repeat_n(it.side.clone(), it.count.unwrap_or(1).clamp(0, 128) as usize));
        let (written, options) =
            (Vec::from_iter(written.take(Group::CAPACITY)), self.options.clone());
        let strikes = |it: &Fighter| it.unarmed || it.weapon.gun_with(&options).is_err();
        let mut scene = Scene::new(self, 2, |fighters, sides| {
            sides.names().len() <= most_placed && fighters.iter().any(strikes)
        })?;
        scene.check_sides(&written, settled)?;
        if let Some(distance_m) = distance_m.filter(|_| !scene.has_map()) {
            for who in scene.everybody() {
                match scene.arms[who].gun().filter(|_| !scene.fighters[who].unarmed) {
                    Some(gun) => gun.band(distance_m, true).map(drop)?,
                    None => scene.check_blow_without_a_map(who)?,
                }
            }
        }
        scene.warnings.extend(scene.warn_of_the_lists_order());
        Ok(Fight { scene, tactics: FirstEnemy, has_own_tactics: false })
    }

    pub(super) fn at(options: Options, distance_m: Option<f64>, fighters: Vec<Fighter>) -> Self {
        Self::new(options, distance_m.unwrap_or(NO_DISTANCE), fighters)
    }

    pub(super) fn given_distance(&self) -> Option<f64> {
        Some(self.distance_m).filter(|distance_m| !is_no_distance(distance_m))
    }
}

impl Scene {
    /// `written` is each one's `side`, as it was before a `count` filled it in.
    fn check_sides(&mut self, written: &[String], settled: Group) -> Result<(), Error> {
        self.sides.check().map_err(|error| Error::new("fighters", error.into()))?;
        let given =
            Vec::from_iter(self.cast.names().iter().zip(written).map(|(a, b)| (&**a, &**b)));
        let slip = self.sides.check_slips(&given, settled);
        slip.map_err(|(who, error)| Error::new("side", error.into()).within(&self.paths[who]))?;
        // Left as they are, the sheets that it hands back would be refused.
        if self.sides.names().len() > 2 && self.fighters.iter().any(|it| !it.side.is_empty()) {
            for fighter in self.fighters.iter_mut().filter(|it| it.side.is_empty()) {
                fighter.side.clone_from(&fighter.character.name);
            }
        }
        Ok(())
    }

    fn warn_of_the_lists_order(&self) -> Option<Warning> {
        let but_for_his_name = |who: Who| {
            let fighter = &self.fighters[who];
            let fighter = fighter.clone().side(fighter.side_or(&fighter.character.name));
            Fighter { character: fighter.character.clone().name(""), ..fighter }
        };
        let enemies_differ = |who: &Who| {
            let mut enemies = self.sides.enemies_of(*who).iter().map(but_for_his_name);
            enemies.next().is_some_and(|first| enemies.any(|other| other != first))
        };
        let mut by_default = self.everybody().filter(|who| self.fighters[*who].tactic.is_none());
        let who = by_default.find(enemies_differ)?;
        let caution = Caution::ListOrderMatters { name: self.cast.sheet(who).name.clone() };
        Some(Warning::new("tactic", caution).within(&self.paths[who]))
    }
}
