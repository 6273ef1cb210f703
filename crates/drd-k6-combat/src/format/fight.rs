//! A whole fight: the engine, with tactics or players to answer, until one side stands.

use dice_core::ability::{Abilities, AnyAbility, Balance};
use dice_core::{Chance, Flow, Game, Group, Rounds, Who, Within, checked, setup};
use dice_core::{cast::Cast, tactic::Targeting, tuning::Tuning};
use smallvec::SmallVec;

use super::{Fighter, Item, Warning, WarningKind, stage::Stage};
use crate::fight::{Error, Intent, Problem, Scene, State, Status, View, course_of_a_round};
use crate::rules::{Event, Task, Variant};
use crate::sheet::Sheet;
use crate::tactic::{BySheet, Tactics};

setup! {
    /// A whole encounter, until at most one side stands. The crate's front page shows one.
    pub struct FightSetup {
        required {
            /// Who fights. All start in contact, unless they have positions.
            fighters: Vec<Fighter>,
        }
        optional {
            /// After this many rounds, from 1 to 1,000, the fight is undecided.
            max_rounds: i32 {1..=1000} = 50,
            /// Whose intents resolve first in each round. Without it, all is simultaneous.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
            /// What lies about, or is held by somebody other than as his weapon.
            items: Vec<Item> = Vec::new(),
            /// Other numbers than those that the author chose.
            variant: Variant = Variant::new(),
            /// House rules: abilities that everybody has.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
            /// How those choose who have no `tactic` of their own; sensibly, if left out.
            tactic: Option<Targeting> = None,
        }
    }
}

impl FightSetup {
    /// Checks the fight, in which everybody follows his `tactic`.
    pub fn check(self) -> Result<Fight, Error> {
        self.check_with(Group::EMPTY)
    }

    /// Checks the scene of a saved play. That has to open, so what looks like a slip is taken at its word.
    pub fn reopen(self) -> Result<Fight, Error> {
        self.check_with(Group::first_few(Group::CAPACITY))
    }

    /// Those who are `settled` are known to be as they are meant.
    pub(super) fn check_with(mut self, settled: Group) -> Result<Fight, Error> {
        self.check_ranges()?;
        let cast = Stage::cast(std::mem::take(&mut self.fighters), 2)?;
        self.among(cast, settled)
    }

    /// The fight of these, in place of its own `fighters`.
    pub(super) fn among(
        self,
        (cast, mut fighters): (Cast, Vec<Fighter>),
        settled: Group,
    ) -> Result<Fight, Error> {
        cast.check_sides(&mut fighters, settled)?;
        let stage = Stage::new(
            (cast, fighters),
            &self.items,
            (self.variant, self.abilities),
            self.serious_wounds,
        )?;
        let new_items = if settled.is_empty() { &self.items[..] } else { &[] };
        if let Some(path) =
            stage.timeless_poisons(stage.cast.everybody() - settled, new_items).first()
        {
            return Err(Error::new(path, Problem::NoLatency));
        }
        let tactic = self.tactic.unwrap_or(Targeting::Sensible);
        let stage = stage.in_order(self.order.as_deref())?.following(tactic).with_orders()?;
        let (warnings, max_rounds) = (warn_of_tactics(&stage), self.max_rounds as u32);
        let has_costs = stage.fighters.iter().any(|it| it.casts.is_some());
        Ok(Fight {
            stage,
            warnings,
            max_rounds,
            tactics: BySheet,
            has_own_tactics: false,
            has_costs,
        })
    }
}

fn warn_of_tactics(Stage { scene, fighters, .. }: &Stage) -> Vec<Warning> {
    let (view, cast) = (View { scene, state: &scene.start }, &scene.cast);
    let attackers = cast.everybody().iter().filter(|who| !fighters[*who].immobile);
    let mut warnings = Vec::from_iter(attackers.filter_map(|who| {
        let most = view.most_targets(who, &Intent::WAIT);
        (fighters[who].targets > Some(most as i32)).then(|| {
            Warning::new("targets", WarningKind::TooManyTargets { most }).within(cast.path(who))
        })
    }));
    // Fighters who share a sheet share its warnings.
    warnings.dedup();

    warnings
}

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = BySheet> {
    pub(super) stage: Stage,
    warnings: Vec<Warning>,
    pub(super) max_rounds: u32,
    pub(super) tactics: T,
    pub(super) has_own_tactics: bool,
    pub(super) has_costs: bool,
}

checked!(Fight, FightSetup);

/// How a fight ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightOutcome {
    /// The rounds begun.
    pub rounds: u32,
    /// The only side left standing, as a place in [`Fight::sides`].
    pub winner: Option<u8>,
    /// Who still stands.
    pub standing: Group,
    /// Who is out. Those in neither group have escaped or given up.
    pub out: Group,
    hp_lost: SmallVec<[u16; 24]>,
    /// Everybody's counters, and the damage that he did if it was [counted](Fight::counting_damage).
    #[cfg_attr(feature = "serde", serde(default))]
    pub balance: Balance,
    /// What each has left, if the fight is [`with_costs`](Fight::with_costs) or anybody's spells are counted.
    #[cfg_attr(feature = "serde", serde(default))]
    pub left: Vec<Left>,
}

/// What one fighter has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Left {
    /// His hit points, and none below 0.
    pub hp: u16,
    /// His spells, if they are counted.
    pub casts: Option<u16>,
}

impl FightOutcome {
    /// The hit points that somebody lost, down to 0 and no further.
    pub fn hp_lost(&self, who: Who) -> u16 {
        self.hp_lost.get(who.index()).copied().unwrap_or(0)
    }
}

impl<T> Fight<T> {
    /// The same fight, with other tactics for everybody.
    pub fn with_tactics<U: Tactics>(self, tactics: U) -> Fight<U> {
        let Self { stage, warnings, max_rounds, has_costs, .. } = self;
        Fight { stage, warnings, max_rounds, tactics, has_own_tactics: true, has_costs }
    }

    /// The same fight, with what everybody has [left](FightOutcome::left) in its outcome.
    #[must_use]
    pub fn with_costs(self) -> Self {
        Self { has_costs: true, ..self }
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

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Who is there, and on which side.
    pub fn cast(&self) -> &Cast {
        &self.stage.cast
    }

    /// What never changes of each fighter.
    pub fn sheets(&self) -> &[Sheet] {
        &self.stage.sheets
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.stage.cast.sides().names()
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        let mut sheets = self.stage.fighters(state);
        // What held against one opponent would keep a sheet out of any fight without him.
        if self.is_decided(state) {
            sheets.iter_mut().for_each(|it| it.circumstances.retain(|it| it.against.is_none()));
        }
        sheets
    }

    /// The weapons that have been dropped or thrown in `state`.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.stage.items(state)
    }

    pub(super) fn is_decided(&self, state: &State) -> bool {
        self.stage.cast.sides().is_decided(state.standing())
    }
}

impl<T: Tactics> Game for Fight<T> {
    type State = State;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.stage.start.clone()
    }

    #[inline(always)]
    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        match course_of_a_round::step(&self.stage.scene, state, self, chance) {
            Flow::NextRound if self.is_decided(state) => Flow::Over,
            flow => flow,
        }
    }

    fn outcome(&self, state: &State, rounds: u32) -> FightOutcome {
        let (standing, status) = (state.standing(), |who: Who| state.status(who));
        let lost = |who: Who| (self.stage.entrances[who].hp - status(who).hp.max(0)).max(0) as u16;
        let left = |it: &Status| Left { hp: it.hp.max(0) as u16, casts: it.casts };
        FightOutcome {
            rounds,
            winner: self.stage.cast.sides().winner(standing),
            standing,
            out: state.everybody().filter(|who| status(*who).is_out()).collect(),
            hp_lost: state.everybody().map(lost).collect(),
            balance: self.stage.abilities.balance(&state.ledger),
            left: if self.has_costs {
                state.statuses.iter().map(left).collect()
            } else {
                Vec::new()
            },
        }
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.max_rounds).after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, State> {
        self.tuning_that_spares(Group::EMPTY)
    }
}

impl<T: Tactics> Fight<T> {
    /// No option that advice tries touches the fallen, unless an order does.
    pub(super) fn ignores_the_fallen(&self) -> bool {
        let Scene { abilities, orders, has_order, .. } = &self.stage.scene;
        let is_healed = orders.iter().flatten().any(|it| it.intent.does(Task::Heal));
        let is_read = abilities.has_own() || (*has_order && !abilities.is_empty());
        self.tactics.ignores_the_fallen() && !is_healed && !is_read
    }

    /// Nothing is forgotten of those who are `spared`.
    pub(super) fn tuning_that_spares(&self, spared: Group) -> Tuning<'_, State> {
        let forgets = self.ignores_the_fallen();
        let forget = move |state: &mut State| {
            if forgets {
                state.forget_the_fallen(spared)
            }
        };
        // Only giants fight for so long that no budget is enough.
        let giants = self.stage.fighters.iter().filter(|it| it.hp >= 1000).count();
        let tuning = self.stage.tuning(self.tactics.is_trusted()).keeps_growing(giants > 1);
        let is_plain = !self.stage.start.is_spread
            && self.cast().everybody().iter().all(|it| self.stage.arms.main(it).is_melee());
        let effort = (1 + self.names().len() / 12)
            * if is_plain && self.stage.gifted.is_empty() { 1 } else { 4 };
        tuning.effort(effort).forget(forget).forget_for_advice(forget)
    }
}
