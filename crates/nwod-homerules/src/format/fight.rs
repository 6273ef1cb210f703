//! A whole fight: the engine, with tactics or players to answer, until one side stands.

use dice_core::ability::{Abilities, Balance};
use dice_core::{Chance, Flow, Game, Group, Rounds, Who, cast::Cast, tuning::Tuning};

use super::{FightSetup, Fighter, stage::Stage};
use crate::fight::forget::{Keep, forget};
use crate::fight::{Error, FightState, Phase, afterwards::leave_untreated, course_of_a_turn};
use crate::rules::Event;
use crate::sheet::{Sheet, Status};
use crate::tactic::{BySheet, Tactics};

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = BySheet> {
    pub(super) stage: Stage,

    pub(super) tactics: T,
    pub(super) has_own_tactics: bool,
    keep: Keep,
}

dice_core::checked!(Fight, FightSetup);

impl FightSetup {
    /// Checks the fight, in which everybody follows his `tactic`.
    ///
    /// Without a map, two sides of whom somebody has no gun are put on one, `distance_m` apart.
    pub fn check(self) -> Result<Fight, Error> {
        self.stage(Group::EMPTY, 2).map(Fight::on)
    }

    /// Checks the scene of a saved play. That has to open, so what looks like a slip is taken at
    /// its word, and what the rules forbid is put right.
    pub fn reopen(mut self) -> Result<Fight, Error> {
        for fighter in &mut self.fighters {
            let fires_bursts = || fighter.weapon.gun(&self.options).is_ok_and(|gun| gun.automatic);
            fighter.arc_deg = fighter.arc_deg.filter(|_| fires_bursts());
        }
        self.stage(Group::first_few(Group::CAPACITY), Group::CAPACITY).map(Fight::on)
    }
}

impl Fight {
    pub(super) fn on(stage: Stage) -> Self {
        Self { stage, tactics: BySheet, has_own_tactics: false, keep: Keep::WhoIsDown }
    }
}

/// How a fight ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Who has given up.
    #[cfg_attr(feature = "serde", serde(default))]
    pub surrendered: Group,
    /// Everybody's counters, and the damage that he did if it was [counted](Fight::counting_damage).
    #[cfg_attr(feature = "serde", serde(default))]
    pub balance: Balance,
    /// What it has cost each fighter, if it is [`with_costs`](Fight::with_costs).
    pub costs: Option<Box<[Cost]>>,
}

/// How one fighter comes out of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cost {
    /// The boxes that are marked on him.
    pub damage: u8,
    /// Whether he is dead.
    pub dead: bool,
    /// Whether he is, or would bleed to death untreated, if the fight is [`with_bleeding_out`](Fight::with_bleeding_out).
    #[cfg_attr(feature = "serde", serde(default))]
    pub dies: bool,
}

impl<T> Fight<T> {
    /// The same fight, with other tactics for everybody.
    pub fn with_tactics<U: Tactics>(self, tactics: U) -> Fight<U> {
        let Self { stage, keep, .. } = self;
        Fight { stage, tactics, has_own_tactics: true, keep }
    }

    /// The same fight, with everybody's [`Cost`] in its outcome. Its exact odds are dearer.
    #[must_use]
    pub fn with_costs(self) -> Self {
        Self { keep: self.keep.max(Keep::Wounds), ..self }
    }

    /// The same with its costs, where those who bleed at its end go on untreated, to see who [dies](Cost::dies).
    #[must_use]
    pub fn with_bleeding_out(self) -> Self {
        Self { keep: Keep::Bleeding, ..self }
    }

    /// The same fight, with or without the damage that each did in its outcome. Exact odds of that are far dearer.
    #[must_use]
    pub fn counting_damage(mut self, counts: bool) -> Self {
        self.stage.scene.abilities.counts_damage = counts;
        self
    }

    /// Its abilities, counters and timers.
    pub fn abilities(&self) -> &Abilities {
        &self.stage.abilities
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    /// Who is there, and on which side.
    pub fn cast(&self) -> &Cast {
        &self.stage.cast
    }

    /// What never changes of each fighter.
    pub fn sheets(&self) -> &[Sheet] {
        &self.stage.sheets.each
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.stage.cast.sides().names()
    }

    /// How far apart two are, in metres.
    ///
    /// # Panics
    /// If either is not in this fight.
    pub fn distance_m(&self, state: &FightState, who: Who, to: Who) -> f64 {
        self.stage.distance_m(state, who, to)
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

impl<T: Tactics> Game for Fight<T> {
    type State = FightState;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> FightState {
        let turns_left = if self.keep == Keep::Bleeding { self.stage.max_turns as u16 } else { 0 };
        FightState { turns_left, ..self.stage.start() }
    }

    #[inline(always)]
    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        let goes_on = self.keep == Keep::Bleeding;
        if goes_on && state.has_ended() {
            leave_untreated(&self.stage, state, chance);
            return Flow::Over;
        }
        let flow = course_of_a_turn::step(&self.stage, state, self, chance);
        if goes_on && state.has_ended() && !matches!(flow, Flow::Illegal(_)) {
            state.phase = Phase::Over;
            return Flow::Continue;
        }
        flow
    }

    fn outcome(&self, state: &FightState, turns: u32) -> FightOutcome {
        let (cast, standing) = (&self.stage.cast, state.standing());
        let cost = |Status { track, doomed, .. }: &Status| Cost {
            damage: track.marked(),
            dead: track.is_dead(),
            dies: track.is_dead() || *doomed,
        };
        let costs = (self.keep >= Keep::Wounds).then(|| state.statuses.iter().map(cost).collect());
        let (winner, gone) = (cast.sides().winner(standing), cast.everybody() - standing);
        let surrendered = gone.iter().filter(|who| state.status(*who).surrendered).collect();
        let down = gone.iter().filter(|who| state.status(*who).is_down()).collect();
        let balance = self.stage.abilities.balance(&state.ledger);
        FightOutcome { turns, winner, fired: state.fired, down, surrendered, balance, costs }
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.stage.max_turns).after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, FightState> {
        self.tuning_that_spares(Group::EMPTY)
    }
}

impl<T: Tactics> Fight<T> {
    /// No option that advice tries heals but as a sheet or an order does, so it may forget what simple tactics may.
    pub(super) fn tuning_that_spares(&self, party: Group) -> Tuning<'_, FightState> {
        let has_guns = self.sheets().iter().any(|sheet| sheet.gun().is_some());
        let abilities = &self.stage.abilities;
        let is_simple =
            self.tactics.is_simple() && !abilities.has_own() && !abilities.reads("bleeding");
        let wipe =
            move |state: &mut FightState| forget(&self.stage, state, (self.keep, party), is_simple);
        let tuning = self.stage.tuning(self.tactics.is_trusted()).forget(wipe);
        let tuning = tuning.keeps_growing(has_guns && self.stage.sheets.options.is_house());
        tuning.effort(1 + self.names().len() / 5).forget_for_advice(wipe)
    }
}
