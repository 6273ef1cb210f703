//! A whole fight: the engine, with tactics or players to answer, until one side stands.

use dice_core::{Chance, Contest, Flow, Game, Group, Rounds, Targeting, Who, Within};

use super::deciding::{WhatToDo, WhetherToSpray};
use super::{Caution, FightSetup, Fighter, Warning, stage::Stage};
use crate::fight::forget::{Keep, forget};
use crate::fight::{
    Conduct, Decider, Error, FightState, Situation, course_of_a_turn, legal::legal,
};
use crate::rules::{Event, Purpose, Volley};
use crate::sheet::Gun;
use crate::tactic::{FirstEnemy, Tactics, by_the_sheet};

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = FirstEnemy> {
    pub(super) stage: Stage,
    warnings: Vec<Warning>,
    pub(super) tactics: T,
    pub(super) has_own_tactics: bool,
}

dice_core::checked!(Fight, FightSetup);

impl FightSetup {
    /// Checks the fight, in which everybody attacks as [`FirstEnemy`] does.
    ///
    /// Without a map, two sides of whom somebody has no gun are put on one, `distance_m` apart.
    pub fn check(self) -> Result<Fight, Error> {
        self.stage(Group::EMPTY, 2).map(Fight::on)
    }

    /// Checks the scene of a saved play. That has to open, so what looks like a slip is taken at
    /// its word, and what the rules forbid is put right.
    pub fn reopen(mut self) -> Result<Fight, Error> {
        for fighter in &mut self.fighters {
            let fires_bursts =
                || fighter.weapon.gun_with(&self.options).is_ok_and(|gun| gun.automatic);
            fighter.arc_deg = fighter.arc_deg.filter(|_| fires_bursts());
        }
        self.stage(Group::first_few(Group::CAPACITY), Group::CAPACITY).map(Fight::on)
    }
}

impl Fight {
    pub(super) fn on(stage: Stage) -> Self {
        let (cast, has_none) = (&stage.scene.cast, |who: Who| stage.fighters[who].tactic.is_none());
        let by_default = cast.everybody().iter().filter(|who| has_none(*who));
        let warnings =
            cast.minds_the_order(by_default, cast.everybody(), &stage.fighters).map(|who| {
                Warning::new("tactic", Caution::ListOrderMatters { name: cast.name(who).into() })
                    .within(cast.path(who))
            });
        Self {
            warnings: Vec::from_iter(warnings),
            stage,
            tactics: FirstEnemy,
            has_own_tactics: false,
        }
    }
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightOutcome {
    /// The turns begun.
    pub turns: u32,
    /// The only side left standing, as a place in [`Fight::sides`].
    pub winner: Option<u8>,
    /// Who attacked at least once.
    pub fired: Group,
    /// Who is down.
    pub down: Group,
}

impl<T> Fight<T> {
    /// The same fight, with other tactics for everybody.
    pub fn with_tactics<U: Tactics>(self, tactics: U) -> Fight<U> {
        Fight { stage: self.stage, warnings: self.warnings, tactics, has_own_tactics: true }
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.stage.names()
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.stage.scene.cast.sides().names()
    }

    /// Everybody on the side at this place in [`sides`](Self::sides).
    pub fn members(&self, side: u8) -> Group {
        self.stage.scene.cast.sides().members(side)
    }

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How each fighter picks his target under [`FirstEnemy`].
    pub fn targeting(&self) -> impl Iterator<Item = Targeting> {
        self.stage.scene.sheets.each.iter().map(|sheet| sheet.habits.tactic)
    }

    /// His gun, if he is in this fight and has one.
    pub fn gun(&self, who: Who) -> Option<&Gun> {
        self.stage.scene.sheets.each.get(who.index())?.gun()
    }

    /// His enemies who are not down.
    pub fn enemies(&self, state: &FightState, who: Who) -> Group {
        self.stage.scene.cast.sides().enemies_of(who) & state.standing()
    }

    /// How far apart two are, in metres.
    ///
    /// # Panics
    /// If either is not in this fight.
    pub fn distance_m(&self, state: &FightState, who: Who, to: Who) -> f64 {
        self.stage.scene.distance_m(state, who, to)
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        self.stage.fighters(state)
    }

    /// The `distance_m` for the next call, where that is not what the setup gave: 0, once the
    /// fighters have positions.
    pub fn next_distance_m(&self) -> Option<f64> {
        self.stage.next_distance_m()
    }

    /// The names in order of initiative, for the next call's `order`.
    pub fn order(&self, state: &FightState) -> Vec<String> {
        self.stage.order(state)
    }
}

impl<T> AsRef<Self> for Fight<T> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<T: Tactics> Decider for Fight<T> {
    #[inline]
    fn conduct(
        &self,
        mut now: Situation<'_>,
        chance: &mut impl Chance<Event>,
    ) -> Result<Conduct, Error> {
        // Tactics have no dice, so the sheet's lot is cast before any of the caller's are asked.
        let (who, mut lot) = (now.who, None);
        let mut by_tactic = by_the_sheet(&now, |die| {
            *lot.insert(chance.roll_for(die, || Event::roll(Some(who), Purpose::Target, &[])))
        });
        if self.has_own_tactics {
            now.lot = lot;
            by_tactic = self.tactics.choose(&now);
        }
        let conduct = chance.decide(WhatToDo { now, by_tactic });
        // What a player gives has been checked, and the sheet's own move is legal as it is made.
        if self.has_own_tactics || cfg!(debug_assertions) {
            legal(&now, conduct)?;
        }
        Ok(conduct)
    }

    fn sprays(&self, volley: &Volley, bullets: u16, chance: &mut impl Chance<Event>) -> bool {
        let (shooter, target, by_tactic) =
            (volley.shooter, volley.bullet.target, volley.spray_rest);
        chance.decide(WhetherToSpray {
            scene: &self.stage.scene,
            shooter,
            target,
            bullets,
            by_tactic,
        })
    }

    #[inline(always)]
    fn is_over(&self, state: &FightState) -> bool {
        self.stage.scene.cast.sides().is_decided(state.standing())
    }
}

impl<T: Tactics> Game for Fight<T> {
    type State = FightState;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> FightState {
        self.stage.scene.start()
    }

    #[inline(always)]
    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        course_of_a_turn::step(&self.stage.scene, state, self, chance)
    }

    fn outcome(&self, state: &FightState, turns: u32) -> FightOutcome {
        let (cast, standing) = (&self.stage.scene.cast, state.standing());
        FightOutcome {
            turns,
            winner: cast.sides().winner(standing),
            fired: state.fired,
            down: cast.everybody() - standing,
        }
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.stage.scene.max_turns).after_set_up()
    }

    fn bulk(&self) -> usize {
        self.names().len().div_ceil(4)
    }

    fn keeps_growing(&self) -> bool {
        let sheets = &self.stage.scene.sheets;
        sheets.options.is_house() && sheets.each.iter().any(|sheet| sheet.gun().is_some())
    }

    fn size_of(&self, state: &FightState) -> usize {
        state.size()
    }

    #[inline]
    fn forget(&self, state: &mut FightState) {
        forget(&self.stage.scene, state, Keep::WhoIsDown, self.tactics.is_simple());
    }

    fn is_trusted(&self) -> bool {
        self.tactics.is_trusted()
    }
}

impl<T: Tactics> Contest for Fight<T> {
    fn has_won(&self, side: Group, end: &FightState) -> bool {
        self.stage.scene.cast.sides().have_won(side, end.standing())
    }

    fn opponents(&self, side: Group) -> Group {
        self.stage.scene.cast.sides().opponents(side)
    }

    /// No option heals but as a sheet does, so all that simple tactics may forget is safe.
    fn forget_for_advice(&self, state: &mut FightState) {
        self.forget(state);
        state.fired = Group::EMPTY;
    }
}
