//! A fight in a [`Play`]: written down between rounds, and amended within one. No rule lives here.

use dice_core::{Foul, Game, Group, NameError, Playable, Who};

use crate::{
    Choice, Declaration, Error, Event, Fight, FightSetup, Fighter, FirstEnemies, Intent, State,
    Tactics,
    course_of_a_round::Phase,
    distance::Distance,
    error::at,
    intents::{Object, Plan},
    order_of_rolls::Clash,
    ranges,
    scene::Entrance,
};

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
/// play.answer(Answer::Choice(trip.into()))?;
/// play.answer(Answer::Option(0))?; // The orc does as his tactic would.
/// play.answer(Answer::Faces(vec![4]))?;
/// play.answer(Answer::Faces(vec![3]))?;
///
/// // That is one success, and only now does he say what it buys.
/// let Some(Need::Choice { options, .. }) = play.need() else { panic!("he is to spend") };
/// assert_eq!(options, &[Effect::Floor, Effect::Wound].map(|it| Choice::Spend(vec![it])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Play<T = FirstEnemies> = dice_core::Play<Fight<T>>;

/// What a [`Play`] keeps of a fight beside its [`FightSetup`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Notes {
    /// The hit points and the position that each came with.
    entered: Vec<(i32, f64)>,
    /// Whose blood each dose is in, in the order in which they work.
    poisoned: Vec<Who>,
}

impl TryFrom<FightSetup> for Fight {
    type Error = Error;

    fn try_from(setup: FightSetup) -> Result<Self, Error> {
        setup.check()
    }
}

impl<T: Tactics + Clone> Playable for Fight<T> {
    type Choice = Choice;
    type Scene = FightSetup;
    type Notes = Notes;

    fn scene(&self, state: &State) -> FightSetup {
        let order = self.scene.order.iter().map(|who| self.names()[*who].clone());
        FightSetup::new(self.fighters(state))
            .items(self.items(state))
            .max_rounds(self.max_rounds.cast_signed())
            .order(self.scene.has_order.then(|| order.collect()))
            .serious_wounds(self.scene.serious_wounds)
            .variant(self.scene.variant.clone())
    }

    fn notes(&self, state: &State) -> Notes {
        let entered = self.scene.entrances.iter().map(|it| (it.hp, it.position.in_rounds()));
        Notes {
            entered: entered.collect(),
            poisoned: state.doses.iter().map(|d| d.victim).collect(),
        }
    }

    fn resume(&self, scene: &FightSetup, notes: &Notes, round: u32) -> Result<(Self, State), Foul> {
        let (fight, mut state) = self.take_up(scene.clone(), notes).map_err(Foul::new)?;
        if round > 0 && !fight.is_decided(&state) {
            state.phase = Phase::NEW_ROUND;
        }
        Ok((fight, state))
    }

    fn amend(
        &self,
        before: &State,
        scene: &FightSetup,
        _round: u32,
    ) -> Result<(Self, State), Foul> {
        let (sheets, mut scene) = (self.fighters(before), scene.clone());
        // Hit points that the game master takes away are lost, and can be healed.
        for (old, new) in sheets.iter().zip(&mut scene.fighters) {
            new.max_hp = new.max_hp.or((new.hp < old.hp && old.hp > 0).then_some(old.hp));
        }
        let (fight, mut state) = self.take_up(scene, &self.notes(before)).map_err(Foul::new)?;
        let kept = fight.scene.names.present.check_keeps(&self.scene.names.present);
        kept.map_err(at("fighters")).map_err(Foul::new)?;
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

    fn group(&self, name: &str) -> Result<Group, NameError> {
        self.scene.sides.find(name, &self.scene.names.present)
    }

    fn roller(purpose: &Event) -> Option<Who> {
        let Event::Roll { who, .. } = purpose else { return None };
        Some(*who)
    }
}

impl<T: Tactics + Clone> Fight<T> {
    /// While intents are being asked for in a [`Play`], each standing fighter's: what he has
    /// declared, or else what his tactic would. At any other time, none.
    pub fn intents(&self, state: &State) -> Vec<(Who, Declaration)> {
        let is_declaring = matches!(state.phase, Phase::Declaring(_));
        let written = |who| (who, Declaration::of(state.intent(who), who, &self.scene, state));
        state.standing().iter().filter(|_| is_declaring).map(written).collect()
    }

    fn take_up(&self, setup: FightSetup, notes: &Notes) -> Result<(Self, State), Error> {
        let mut fight = setup.check()?.with_tactics(self.tactics.clone());
        for (entrance, &(hp, position)) in fight.scene.entrances.iter_mut().zip(&notes.entered) {
            dice_core::in_range("entered", hp, ranges::HIT_POINTS)?;
            *entrance = Entrance {
                hp,
                position: Distance::check("entered", position, -Distance::FURTHEST)?,
            };
        }
        let mut state = fight.start();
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
        state.conditions.retain(|it| !same.contains(it.on));
        state.conditions.extend(before.conditions.iter().filter(|it| same.contains(it.on)));
        let same = alike(|a, b| a.poisoned == b.poisoned);
        state.doses.retain(|dose| !same.contains(dose.victim));
        state.doses.splice(..0, before.doses.iter().filter(|it| same.contains(it.victim)).copied());

        // One who joins has had his say for this round.
        state.fighters.iter_mut().for_each(|fighter| fighter.plan.is_settled = true);
        let untouched = alike(|a, b| a == b);
        for who in before.everybody() {
            let (mut plan, fall) = (*before.plan(who), state.status(who).fall());
            if fall != before.status(who).fall() {
                (plan.began, plan.fall) = (plan.began.min(fall), fall);
            }
            if let Object::Item(item) = plan.intent.object {
                let found = self.scene.things.find(&old.scene.things[item].item.name);
                plan.intent.object = found.map_or(Object::Nothing, Object::Item);
            }
            let mut left = plan.intent;
            left.targets = plan.pending;
            let has_lost_item = left.item().is_none() && before.intent(who).item().is_some();
            let is_untouched = untouched.contains(who) && !has_lost_item;
            let can_go_on = is_untouched || self.scene.check_intent(state, who, &left).is_ok();
            *state.plan_mut(who) = match can_go_on {
                true => plan,
                false if state.phase == Phase::NEW_ROUND => Plan::new(Intent::WAIT, fall),
                false => Plan { intent: Intent::WAIT, pending: Group::EMPTY, ..plan },
            };
            if !state.plan(who).can_act() {
                state.end_holds_by(who);
            }
        }
    }
}
