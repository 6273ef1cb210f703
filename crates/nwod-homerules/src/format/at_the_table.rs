//! A fight in a [`Play`]: written down between turns, and amended within one. No rule lives here.

use dice_core::{
    Chance, Game, Group, Illegal, NameError, Playable, Who, cast::Stands, play::Wound,
    tactic::Targeting,
};

use super::{Declaration, Fight, FightSetup, Initiative, stage::Stage};
use crate::fight::course_of_a_turn::{next_in_order, once_conscious};
use crate::fight::{
    Error, FightState, Phase, Problem, acting::field_of_fire, moments::Assault, require,
};
use crate::rules::Event;
use crate::sheet::DamageType;
use crate::tactic::{BySheet, Tactics};

/// A [`Fight`] in progress, which waits for each decision, and for real dice.
///
/// ```
/// use nwod_homerules::dice_core::{Answer, Need, Seating, Who};
/// use nwod_homerules::*;
///
/// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
/// let duel = FightSetup::new(Options::house(), 30, [gunman("Ann"), gunman("Bob")]).check()?;
/// let mut play = Play::new(duel, Seating::seeded(1).control(["Ann"]).own_dice(true))?;
///
/// // Her d10 of initiative, which is her own to throw.
/// play.answer(Answer::Faces(vec![10]))?;
/// assert_eq!(play.game().initiative(play.state())[0], Some(14));
///
/// assert!(matches!(play.need(), Some(Need::Choice { who: Who(0), .. })));
/// play.answer(Answer::Choice(Declaration::new("Ann", Deed::Aim)))?;
/// assert_eq!(play.round(), 2);
///
/// play.amend("Cyril hears the shots", |scene| scene.fighters.push(gunman("Cyril").side("Bob")))?;
/// play.undo(2)?;
/// assert_eq!((play.round(), play.scene().fighters.len()), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Play<T = BySheet> = dice_core::Play<Fight<T>>;

/// What a [`Play`] keeps of a fight beside its [`FightSetup`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Notes {
    fired: Group,
    initiative: Vec<Option<i32>>,
    /// The damage that each has done, if that is counted.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    dealt: Vec<u32>,
}

impl TryFrom<FightSetup> for Fight {
    type Error = Error;

    /// As for [a saved play](FightSetup::reopen).
    fn try_from(setup: FightSetup) -> Result<Self, Error> {
        setup.reopen()
    }
}

impl<T: Tactics + Clone> Playable for Fight<T> {
    type Choice = Declaration;
    type Scene = FightSetup;
    type Notes = Notes;

    fn has_won(&self, side: Group, end: &FightState) -> bool {
        self.cast().sides().have_won(side, end.standing())
    }

    fn opponents(&self, side: Group) -> Group {
        self.cast().sides().opponents(side)
    }

    fn scene(&self, state: &FightState) -> FightSetup {
        let scene = &self.stage.scene;
        let distance_m = scene.distances_m.first().copied().filter(|_| self.stage.had_a_distance);
        FightSetup::on_a_map(scene.sheets.options.clone(), self.fighters(state))
            .distance_m(distance_m)
            .max_turns(scene.max_turns.cast_signed())
            .tactic(self.stage.tactic)
            .initiative(if scene.rolls_each_turn {
                Initiative::EachTurn
            } else {
                Initiative::Rolled
            })
            .order(self.has_order(state).then(|| self.order(state)))
    }

    /// In format 1, whoever had no tactic attacked the first listed.
    fn migrate(scene: &mut FightSetup, format: u32) {
        scene.tactic = scene.tactic.or((format == 1).then_some(Targeting::First));
    }

    fn notes(&self, state: &FightState) -> Notes {
        Notes {
            fired: state.fired,
            initiative: state.initiative.clone(),
            dealt: state.ledger.dealt().into(),
        }
    }

    fn resume(
        &self,
        scene: &FightSetup,
        notes: &Notes,
        turn: u32,
    ) -> Result<(Self, FightState), Illegal> {
        let fight = self.on_stage(self.restored(scene).reopen()?.stage);
        let mut state = fight.start_from(notes, turn.saturating_sub(1));
        if turn > 0 {
            state.phase = Phase::NewTurn;
        }
        Ok((fight, state))
    }

    fn amend(
        &self,
        before: &FightState,
        scene: &FightSetup,
        turn: u32,
    ) -> Result<(Self, FightState), Illegal> {
        let fight = self.amended(before, &self.restored(scene))?;
        let is_unrolled = before.initiative.iter().all(Option::is_none);
        let is_another_rule = fight.stage.rolls_each_turn != self.stage.rolls_each_turn;
        let is_settled_now = fight.stage.scene.order.is_some()
            && (!self.has_order(before) || (is_another_rule && is_unrolled));
        let notes = self.notes(before);
        let notes =
            if is_settled_now { Notes { dealt: notes.dealt, ..Notes::default() } } else { notes };
        let mut state = fight.start_from(&notes, turn.saturating_sub(1));
        state.turns_left = (u32::from(before.turns_left) + fight.stage.max_turns)
            .saturating_sub(self.stage.max_turns) as u16;
        // One who joins is not among those still to act, and so waits for the next turn.
        (state.phase, state.to_act, state.moved) = (before.phase, before.to_act, before.moved);
        state.awake = before.awake;
        match before.phase {
            Phase::Lots(_) if !is_settled_now && !is_another_rule => {
                state.order[..before.order.len()].copy_from_slice(&before.order)
            }
            Phase::Lots(_) => {
                state.phase = if turn == 0 { Phase::Initiative } else { Phase::NewTurn }
            }
            Phase::Initiative | Phase::NewTurn | Phase::Ordered | Phase::EndOfTurn => {}
            Phase::Autofire(..) | Phase::Spraying(..) if has_ceased_fire(before, &state) => {
                fight.find_who_is_up(&mut state);
            }
            Phase::Autofire(..) | Phase::Spraying(..) => {
                let flies_on = self.line_of_fire(before) == fight.line_of_fire(&state);
                require(flies_on, "fighters", Problem::BulletsInTheAir)?;
            }
            Phase::StayConscious(_) | Phase::ShakeOffShock(_) | Phase::Act(_) | Phase::Over => {
                fight.find_who_is_up(&mut state);
            }
        }
        Ok((fight, state))
    }

    /// A wound is lethal unless it says otherwise. Healing mends bashing first, and then lethal.
    fn improvise(
        &self,
        state: &mut FightState,
        wound: &Wound,
        chance: &mut impl Chance<Event>,
    ) -> Option<Result<(), Illegal>> {
        let (scene, &Wound { who, points, heals, .. }) = (&self.stage.scene, wound);
        let done = wound.check(scene.cast.everybody(), DamageType::NAMES).and_then(|place| {
            let marked = state.status(who).track.damage();
            let mut body = scene.sheets.body(who, &mut state.statuses[who]);
            match place.map(|place| DamageType::ALL[place]) {
                Some(kind) if heals => body.heal(kind, points.unsigned_abs(), chance),
                None if heals && marked.bashing + marked.lethal > 0 => {
                    body.mend(points.unsigned_abs(), chance)
                }
                None if heals => body.heal(DamageType::Lethal, 0, chance),
                kind => {
                    let damage_type = kind.unwrap_or(DamageType::Lethal);
                    let assault =
                        Assault { attacker: None, target: who, damage_type, is_melee: false };
                    assault.befall(points, scene, state, chance);
                }
            }
            state.check_abilities()
        });
        Some(done.map_err(Illegal::new))
    }

    fn has_own_tactics(&self) -> bool {
        self.has_own_tactics
    }

    fn group(&self, name: &str) -> Result<Group, NameError> {
        self.stage.cast.group(name)
    }

    fn roller(purpose: &Event) -> Option<Who> {
        match purpose {
            Event::Roll { who, .. } => *who,
            Event::Ability(told) => Some(told.who),
            _ => None,
        }
    }
}

impl<T: Tactics + Clone> Fight<T> {
    /// Each fighter's total of initiative, in a [`Play`] and once he has rolled it.
    pub fn initiative(&self, state: &FightState) -> Vec<Option<i32>> {
        let each = self.sheets().iter().enumerate();
        each.map(|(place, sheet)| state.initiative.get(place)?.or(sheet.initiative)).collect()
    }

    /// Whether the order is settled.
    pub fn has_order(&self, state: &FightState) -> bool {
        self.stage.order.is_some() || !matches!(state.phase, Phase::Initiative | Phase::Lots(_))
    }

    fn start_from(&self, notes: &Notes, turns_played: u32) -> FightState {
        let (mut state, count) = (self.start(), self.names().len());
        state.ledger = self.stage.abilities.ledger(turns_played + 1);
        Who::each(&notes.dealt).for_each(|(who, points)| state.ledger.note_damage(who, *points));
        state.fired = notes.fired & Group::first_few(count);
        state.bleeding_matters = state.bleeding_matters.saturating_sub(turns_played);
        let turns_left = self.stage.max_turns.saturating_sub(turns_played);
        let is_late = |who: &Who| u32::from(state.statuses[*who].bleeds_in) > turns_left;
        state.turns_left = turns_left as u16;
        state.bleed_too_late = self.stage.cast.everybody().iter().filter(is_late).collect();
        if self.stage.order.is_none() || self.stage.rolls_each_turn || !notes.initiative.is_empty()
        {
            state.initiative.clone_from(&notes.initiative);
            state.initiative.resize(count, None);
            let given = state.initiative.iter_mut().zip(self.sheets());
            given
                .filter(|(_, sheet)| sheet.initiative.is_some())
                .for_each(|(total, _)| *total = None);
        }
        state
    }

    /// Those who join go to the end of an order that does not name them.
    fn amended(&self, before: &FightState, setup: &FightSetup) -> Result<Self, Error> {
        let settled = self.stage.cast.as_they_were(&setup.fighters);
        let mut stage = setup.clone().order(None).stage(settled, 2)?;
        stage.cast.check_keeps(&self.stage.cast).map_err(|it| Error::new("fighters", it.into()))?;
        let standing =
            (stage.scene.order.is_none() && self.has_order(before)).then(|| self.order(before));
        if let Some(mut order) = setup.order.clone().or(standing) {
            let joining = stage.cast.names()[self.names().len()..].iter();
            order.extend(Vec::from_iter(joining.filter(|name| !order.contains(name)).cloned()));
            stage.scene.order = Some(stage.order_of(&order)?);
        }
        Ok(self.on_stage(stage))
    }

    /// A scene that may have been stored, with this fight's abilities in Rust.
    fn restored(&self, scene: &FightSetup) -> FightSetup {
        let mut scene = scene.clone();
        let sheets = scene.fighters.iter_mut().map(|it| &mut it.character.abilities);
        sheets
            .chain([&mut scene.options.abilities])
            .for_each(|list| self.stage.abilities.restore(list));
        scene
    }

    fn on_stage(&self, stage: Stage) -> Self {
        let mut fight = Fight::on(stage).with_tactics(self.tactics.clone());
        fight.has_own_tactics = self.has_own_tactics;
        fight.counting_damage(self.stage.abilities.counts_damage)
    }

    /// All that bullets in the air depend on: the gun, its rounds, and those whom a spray threatens.
    fn line_of_fire(&self, state: &FightState) -> Option<impl PartialEq + use<T>> {
        let (shooter, line) = match state.phase {
            Phase::Autofire(volley, _) => (volley.shooter, Vec::new()),
            Phase::Spraying(sweep, _) => {
                self.sheets()[sweep.shooter].gun()?;
                (sweep.shooter, field_of_fire(&self.stage, state, sweep).in_line().collect())
            }
            _ => return None,
        };
        Some((self.sheets()[shooter].gun()?.clone(), state.statuses[shooter].rounds_left, line))
    }

    /// The one whose place it was may no longer be able to act, or the fight may be decided.
    fn find_who_is_up(&self, state: &mut FightState) {
        let is_up = |who: Who| state.statuses[who].stands();
        let phase = match state.phase {
            _ if self.stage.cast.sides().is_decided(state.standing()) => Phase::Over,
            Phase::StayConscious(who) if is_up(who) && state.statuses[who].track.is_full() => {
                return;
            }
            Phase::StayConscious(who) | Phase::ShakeOffShock(who) | Phase::Act(who)
                if is_up(who) =>
            {
                once_conscious(state, who)
            }
            _ => next_in_order(&self.stage, state),
        };
        state.moved = state.moved.filter(|_| phase == state.phase);
        // Only a step can begin a turn, and with the order settled this one does nothing else.
        state.phase = if phase == Phase::NewTurn { Phase::Initiative } else { phase };
    }
}

/// Whether an amendment has put the shooter out of the fight, or has taken his target off the scene.
fn has_ceased_fire(before: &FightState, now: &FightState) -> bool {
    let has_fallen = |who: Who| before.status(who).stands() && !now.status(who).stands();
    match before.phase {
        Phase::Autofire(volley, _) => {
            has_fallen(volley.shooter) || now.status(volley.bullet.target).surrendered
        }
        Phase::Spraying(sweep, _) => has_fallen(sweep.shooter),
        _ => false,
    }
}
