use dice_core::{Group, Who, cast::Cast, choice, setup, tactic::Targeting};

use super::{Fighter, stage::Stage};
use crate::fight::{Action, Error, Places, Problem, Situation, legal};
use crate::rules::{Options, Swing};
use crate::sheet::ranges;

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
    pub struct FightSetup: on_a_map {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {

            /// Who fights.
            fighters: Vec<Fighter>,
        }
        optional {
            /// How far apart enemies are, in metres. A fight on a map has none, or 0.
            distance_m: Option<f64> {ranges::DISTANCE_M} = None,
            /// After this many turns, from 1 to 1,000, the fight is undecided.
            max_turns: i32 {ranges::TURNS} = 20,
            /// Who acts first.
            initiative: Initiative = Initiative::Rolled,
            /// Everybody's name in order of initiative, if that is already settled.
            order: Option<Vec<String>> = None,
            /// How those choose who have no `tactic` of their own; sensibly, if left out.
            tactic: Option<Targeting> = None,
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
        /// Rolled afresh as each turn begins, whatever `order` the last one had.
        EachTurn = "each-turn",
    }
}

impl FightSetup {
    /// A fight in which enemies are `distance_m` apart.
    pub fn new(
        options: Options,
        distance_m: impl Into<f64>,
        fighters: impl Into<Vec<Fighter>>,
    ) -> Self {
        Self::on_a_map(options, fighters).distance_m(distance_m.into())
    }

    /// Those who are `settled` are on the sides that are meant. Up to `most_placed` sides are put on a map.
    pub(super) fn stage(mut self, settled: Group, most_placed: usize) -> Result<Stage, Error> {
        self.check_bounds(&self.fighters)?;
        let cast = Stage::cast("fighters", std::mem::take(&mut self.fighters), 2)?;
        self.among(cast, settled, most_placed)
    }

    pub(super) fn check_bounds(&self, fighters: &[Fighter]) -> Result<(), Error> {
        if self.distance_m.is_none() && fighters.iter().all(|fighter| fighter.position.is_none()) {
            return Err(Error::new("distance_m", Problem::NeedsDistanceOrMap));
        }
        dice_core::in_range("max_turns", self.max_turns, ranges::TURNS)
    }

    /// The stage of these, in place of its own `fighters`.
    pub(super) fn among(
        self,
        (cast, fighters): (Cast, Vec<Fighter>),
        settled: Group,
        most_placed: usize,
    ) -> Result<Stage, Error> {
        let distance_m = self.distance_m;
        let strikes = |it: &Fighter| it.unarmed || it.weapon.gun(&self.options).is_err();
        let needs_a_map = cast.sides().names().len() <= most_placed && fighters.iter().any(strikes);
        let mut stage = Stage::new(self.options, cast, fighters, distance_m, needs_a_map)?;
        stage.follow(self.tactic.unwrap_or(Targeting::Sensible));
        stage.scene.max_turns = self.max_turns.unsigned_abs();
        stage.scene.order = self.initiative.order(self.order.as_deref(), &stage)?;
        stage.scene.rolls_each_turn = self.initiative == Initiative::EachTurn;
        stage.scene.cast.check_sides(&mut stage.fighters, settled)?;
        stage.take_orders()?;
        // Without a map nobody moves, so all must reach from where they are.
        let (scene, start) = (&stage.scene, stage.scene.start());
        for who in scene.cast.everybody().iter().filter(|_| !scene.has_map()) {
            let is_there = |it: &Who| *it != who && !start.status(*it).surrendered;
            let Some(other) = scene.cast.everybody().iter().find(is_there) else { continue };
            let sheet = &scene.sheets[who];
            match sheet.gun_in_use() {
                Some(gun) => legal::reaches(gun, scene.distances_m[who], true)?,
                None => Situation::of(who, scene, &start)
                    .check(Action::Strike(other, Swing::usual(sheet)))?,
            }
        }
        Ok(stage)
    }
}

impl Initiative {
    /// The order, unless it is still to be rolled.
    pub(super) fn order(
        self,
        names: Option<&[String]>,
        stage: &Stage,
    ) -> Result<Option<Places>, Error> {
        match names {
            Some(names) => stage.order_of(names).map(Some),
            None => Ok((self == Self::Listed).then(|| stage.cast.everybody().iter().collect())),
        }
    }
}
