//! A fight in a [`Play`]: written down between rounds, amended within one, and what a player may do
//! without being asked.

use dice_core::{
    Chance, Game, Group, Illegal, NameError, Playable, Who, ability::Told, play::Wound,
    tactic::Targeting,
};

use super::{Choice, Declaration, Fight, FightSetup, Fighter, fighter::check_place};
use crate::fight::{
    Clash, Entrance, Error, Intent, Object, Phase, Plan, Problem, Situation, State, View, at,
    befall, course_of_a_round::check_abilities, legal::possible,
};
use crate::rules::{Event, Lasts, Task};
use crate::sheet::{DamageType, ranges};
use crate::tactic::{BySheet, Tactics};

/// A [`Fight`] in progress, which waits for each decision, and for real dice.
///
/// ```
/// use drd_k6_combat::dice_core::{Answer, Need, Seating};
/// use drd_k6_combat::*;
///
/// let fight = FightSetup::new([Fighter::named("Gorondar"), Fighter::named("orc")]).check()?;
/// let mut play = Play::new(fight, Seating::seeded(1).own_dice(true))?;
///
/// let trip = Declaration::attack("Gorondar", "orc").aims([Effect::Floor, Effect::Wound]);
/// assert_eq!(trip.to_string(), "floor, wound orc");
/// play.answer(Answer::Choice(trip.into()))?;
/// play.answer(Answer::Option(0))?; // The orc does as his tactic would.
/// play.answer(Answer::Faces(vec![4]))?;
/// play.answer(Answer::Faces(vec![3]))?;
///
/// // That is one success, and only now does he say what it buys.
/// let Some(Need::Choice { options, .. }) = play.need() else { panic!("he is to spend") };
/// assert_eq!(options, &[Effect::Floor, Effect::Wound].map(|it| Choice::Spend(vec![it])));
/// assert_eq!(options[0].to_string(), "floor");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Play<T = BySheet> = dice_core::Play<Fight<T>>;

/// What a [`Play`] keeps of a fight beside its [`FightSetup`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Notes {
    /// The hit points and the position that each came with.
    entered: Vec<(i32, f64)>,
    /// Whose blood each dose is in, in the order in which they work.
    poisoned: Vec<Who>,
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
    type Choice = Choice;
    type Scene = FightSetup;
    type Notes = Notes;

    fn has_won(&self, side: Group, end: &State) -> bool {
        self.cast().sides().have_won(side, end.standing())
    }

    fn opponents(&self, side: Group) -> Group {
        self.cast().sides().opponents(side)
    }

    fn scene(&self, state: &State) -> FightSetup {
        let order = self.stage.order.iter().map(|who| self.names()[*who].clone());
        FightSetup::new(self.fighters(state))
            .items(self.items(state))
            .max_rounds(self.max_rounds.cast_signed())
            .order(self.stage.has_order.then(|| order.collect()))
            .serious_wounds(self.stage.serious_wounds)
            .tactic(self.stage.tactic)
            .variant(self.stage.variant.clone())
            .abilities(self.stage.house_rules.clone())
    }

    /// In format 1, whoever had no tactic attacked the first listed.
    fn migrate(scene: &mut FightSetup, format: u32) {
        scene.tactic = scene.tactic.or((format == 1).then_some(Targeting::First));
    }

    fn notes(&self, state: &State) -> Notes {
        let entered = self.stage.entrances.iter().map(|it| (it.hp, it.position.in_rounds()));
        let poisoned = state.doses.iter().map(|dose| dose.victim).collect();
        Notes { entered: entered.collect(), poisoned, dealt: state.ledger.dealt().into() }
    }

    fn resume(
        &self,
        scene: &FightSetup,
        notes: &Notes,
        round: u32,
    ) -> Result<(Self, State), Illegal> {
        let (fight, mut state) =
            self.restored(scene).reopen().and_then(|fight| self.take_up(fight, notes, round))?;
        if round > 0 && !fight.is_decided(&state) {
            state.phase = Phase::NEW_ROUND;
        }
        Ok((fight, state))
    }

    fn amend(
        &self,
        before: &State,
        scene: &FightSetup,
        round: u32,
    ) -> Result<(Self, State), Illegal> {
        let (sheets, mut scene) = (self.fighters(before), self.restored(scene));
        // Hit points that the game master takes away are lost, and can be healed.
        for (old, new) in sheets.iter().zip(&mut scene.fighters) {
            new.max_hp = new.max_hp.or((new.hp < old.hp && old.hp > 0).then_some(old.hp));
        }
        end_the_holds_of_the_gone(&mut scene.fighters);
        let has_his_poisons = |(old, new): (&Fighter, &Fighter)| {
            (&old.poison, &old.poisoned) == (&new.poison, &new.poisoned)
        };
        let same_poisons =
            Who::each(sheets.iter().zip(&scene.fighters)).filter(|it| has_his_poisons(it.1));
        let settled =
            self.stage.cast.as_they_were(&scene.fighters) & same_poisons.map(|it| it.0).collect();
        let amended = scene.check_with(settled).and_then(|it| {
            self.take_up(it, &self.notes(before), round + u32::from(self.is_decided(before)))
        });
        let (fight, mut state) = amended?;
        let kept = fight.stage.cast.check_keeps(&self.stage.cast);
        kept.map_err(at("fighters"))?;
        state.phase = match before.phase {
            // The first step of a fight ends it if it is decided, and else begins a round.
            Phase::BeforeTheFight => return Ok((fight, state)),
            Phase::Intents(_) | Phase::Declaring(_) => {
                if self.is_decided(before) || fight.is_decided(&state) {
                    return Ok((fight, state));
                }
                Phase::NEW_ROUND
            }
            // The order may have changed.
            Phase::Clash(clash) => Phase::Clash(Clash { in_turn: None, ..clash }),
            phase => phase,
        };
        fight.carry_over((self, before), &sheets, &mut state);
        Ok((fight, state))
    }

    fn volunteer(
        &self,
        state: &mut State,
        choice: &Choice,
        is_over: bool,
    ) -> Option<Result<Vec<Event>, Illegal>> {
        let Choice::Intent(declared) = choice else { return None };
        let finishes_off = declared.victim.is_some() || declared.task == Some(Task::FinishOff);
        let done = match self.stage.cast.find(&declared.who) {
            _ if is_over && finishes_off && self.is_decided(state) => {
                self.finish_off(declared, state)
            }
            Ok(who) if matches!(state.phase, Phase::Declaring(_)) && state.status(who).is_out() => {
                self.crawl(who, declared, state)
            }
            _ => return None,
        };
        Some(done.map_err(Illegal::new))
    }

    fn improvise(
        &self,
        state: &mut State,
        wound: &Wound,
        chance: &mut impl Chance<Event>,
    ) -> Option<Result<(), Illegal>> {
        let done = wound.check(self.cast().everybody(), DamageType::NAMES).and_then(|place| {
            befall(&self.stage, state, (wound, place.map(|place| DamageType::ALL[place])), chance);
            check_abilities(state)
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
        let (Event::Roll { who, .. } | Event::Ability(Told { who, .. })) = purpose else {
            return None;
        };
        Some(*who)
    }
}

impl<T: Tactics + Clone> Fight<T> {
    /// While intents are being asked for in a [`Play`], each standing fighter's: what he has
    /// declared, or else what his tactic would. At any other time, none.
    pub fn intents(&self, state: &State) -> Vec<(Who, Declaration)> {
        let is_declaring = matches!(state.phase, Phase::Declaring(_));
        let written = |who| (who, Declaration::of(state.intent(who), who, &self.stage, state));
        let crawls = |who: &Who| state.intent(*who).movement.way().is_some();
        let fighting = state.standing() | state.everybody().filter(crawls).collect();
        fighting.iter().filter(|_| is_declaring).map(written).collect()
    }

    /// One who is out may crawl, though he is not asked in every round whether he does.
    fn crawl(
        &self,
        who: Who,
        declared: &Declaration,
        state: &mut State,
    ) -> Result<Vec<Event>, Error> {
        let intent = declared.to_intent(who, &self.stage)?;
        Situation::of(View { scene: &self.stage, state }, who).check(&intent)?;
        state.declare(who, &intent);
        state.settled.insert(who);
        Ok(Vec::new())
    }

    /// After the fight nothing disturbs him, and he has the time to walk over.
    fn finish_off(&self, declared: &Declaration, state: &mut State) -> Result<Vec<Event>, Error> {
        let named = self.stage.cast.find(&declared.who).map_err(at("who"));
        let can_do_it = |who: &Who| !self.stage.sheets[*who].immobile;
        let who = match state.standing().iter().find(can_do_it) {
            Some(who) if declared.who.is_empty() => who,
            _ => named?,
        };
        let intent = declared.to_intent(who, &self.stage)?;
        let target = intent
            .victim()
            .ok_or_else(|| Error::new("victim", Problem::NeededWith { other: "finish-off" }))?;
        state.statuses[who].position = state.status(target).position;
        state.let_go();
        Situation::of(View { scene: &self.stage, state }, who).check(&intent)?;
        state.statuses[target].dead = true;
        Ok(vec![Event::FinishesOff { who, target }])
    }

    /// A scene that may have been stored, with this fight's abilities in Rust.
    fn restored(&self, scene: &FightSetup) -> FightSetup {
        let mut scene = scene.clone();
        let lists =
            scene.fighters.iter_mut().map(|it| &mut it.abilities).chain([&mut scene.abilities]);
        lists.for_each(|list| self.stage.abilities.restore(list));
        scene
    }

    fn take_up(&self, fight: Fight, notes: &Notes, round: u32) -> Result<(Self, State), Error> {
        let mut fight = fight
            .with_tactics(self.tactics.clone())
            .counting_damage(self.stage.abilities.counts_damage);
        fight.has_costs |= self.has_costs;
        fight.has_own_tactics = self.has_own_tactics;
        for (entrance, &(hp, position)) in
            fight.stage.scene.entrances.iter_mut().zip(&notes.entered)
        {
            dice_core::in_range("entered", hp, ranges::HIT_POINTS)?;
            *entrance = Entrance { hp, position: check_place("entered", position)? };
        }
        let mut state = fight.start();
        state.ledger = fight.stage.abilities.ledger(round);
        Who::each(&notes.dealt).for_each(|(who, points)| state.ledger.note_damage(who, *points));
        let mut doses = std::mem::take(&mut state.doses);
        for victim in &notes.poisoned {
            let his_next = doses.iter().position(|dose| dose.victim == *victim);
            state.doses.extend(his_next.map(|at| doses.remove(at)));
        }
        state.doses.append(&mut doses);
        Ok((fight, state))
    }

    /// Brings over how far the round has come, which no sheet shows.
    fn carry_over(&self, (old, before): (&Self, &State), sheets: &[Fighter], state: &mut State) {
        let amended = self.fighters(state);
        let alike = |same: fn(&Fighter, &Fighter) -> bool| -> Group {
            before.everybody().filter(|who| same(&sheets[*who], &amended[*who])).collect()
        };
        let same = alike(|a, b| a.circumstances == b.circumstances);
        state.conditions.all.retain(|it| !same.contains(it.on));
        state.conditions.all.extend(before.conditions.all.iter().filter(|it| same.contains(it.on)));
        let same = alike(|a, b| a.poisoned == b.poisoned);
        state.doses.retain(|dose| !same.contains(dose.victim));
        state.doses.splice(..0, before.doses.iter().filter(|it| same.contains(it.victim)).copied());

        let (stage, old_ledger) = (&self.stage, (&old.stage.abilities, &before.ledger));
        state.ledger = stage.abilities.carry_over(old_ledger, &View { scene: stage, state });

        // One who joins has had his say for this round.
        state.settled = before.settled | (self.stage.cast.everybody() - old.stage.cast.everybody());
        // Anybody may have been moved.
        state.stirring = self.stage.cast.everybody();
        let untouched = alike(|a, b| a == b);
        let leaves = |who: &Who| state.status(*who).escaped && !before.status(*who).escaped;
        let gone: Group = before.everybody().filter(leaves).collect();
        for who in before.everybody() {
            let (mut plan, fall) = (before.plans[who], state.status(who).fall());
            // One who has fallen in this round still strikes the blow that came at the same time.
            let is_falling = plan.can_act()
                && before.status(who).is_out()
                && state.status(who).is_out()
                && !state.status(who).dead;
            if fall != before.status(who).fall() && !is_falling {
                (plan.began, plan.fall) = (plan.began.min(fall), fall);
            }
            if let Object::Item(item) = plan.intent.object {
                let found = self.stage.find_item(&old.stage.things[item].name);
                plan.intent.object = found.map_or(Object::Nothing, Object::Item);
            }

            // While intents are still given, he is asked for another.
            let has_lost_target =
                !(plan.pending & gone).is_empty() && state.phase == Phase::NEW_ROUND;
            plan.pending = plan.pending - gone;
            let mut left = plan.intent;
            left.targets = plan.pending;
            let has_lost_item = left.item().is_none() && before.intent(who).item().is_some();
            let is_untouched = untouched.contains(who) && !has_lost_item;
            let hp = state.status(who).hp;
            state.statuses[who].hp = if is_falling { 1 } else { hp };
            let can_go_on = !gone.contains(who)
                && !has_lost_target
                && (is_untouched
                    || possible(View { scene: &self.stage, state }, who, &left).is_ok());
            state.statuses[who].hp = hp;
            state.plans[who] = match can_go_on {
                _ if state.phase == Phase::NEW_ROUND
                    && !(can_go_on && before.settled.contains(who)) =>
                {
                    state.settled.remove(who);
                    Plan::idle(fall)
                }
                true => plan,
                false => Plan { intent: Intent::WAIT, pending: Group::EMPTY, ..plan },
            };
            if !state.plans[who].can_act() {
                state.conditions.end_holds_by(who);
            }
        }
    }
}

/// One who has left or given up neither holds nor is held.
fn end_the_holds_of_the_gone(sheets: &mut [Fighter]) {
    let gone = sheets.iter().filter(|it| it.escaped || it.surrendered);
    let gone = Vec::from_iter(gone.map(|it| it.name.clone()));
    for Fighter { name, circumstances, .. } in sheets {
        let is_over = |by: &String| gone.contains(by) || gone.contains(name);
        circumstances
            .retain(|it| it.lasts != Some(Lasts::Held) || !it.by.as_ref().is_some_and(is_over));
    }
}
