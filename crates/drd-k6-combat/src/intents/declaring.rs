//! Declaring intents, which all do at the round's start.

use dice_core::{Chance, Group, Targeting, Who};

use super::Plan;
use crate::{
    Effects, Error, Event, Intent, Means, Movement, Offer, Situation, State, deciding::WhatToDo,
    scene::Scene,
};

/// What the fighters decide unless a player does. These two are all that the chapter leaves to them.
pub(crate) trait Decider {
    /// What he means to do in this round.
    fn intent(&self, who: Who, state: &State, chance: &mut impl Chance<Event>) -> Intent;

    /// What his successes against one target go to, once the roll is known.
    fn spend(&self, offer: &Offer<'_>) -> Effects;
}

impl Scene {
    /// Each from `first` on declares, seeing nobody else's intent. Returns who is to go on.
    pub(crate) fn declare_from(
        &self,
        first: Who,
        state: &mut State,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Who>, Error> {
        let mut left = state.everybody().skip(first.index());
        while let Some(who) = left.find(|who| !state.plan(*who).is_settled) {
            let mut intent = decider.intent(who, state, chance);
            self.drop_forbidden_targets(who, &mut intent, state, chance);
            self.check_intent(state, who, &intent).map_err(self.blame(who))?;
            *state.plan_mut(who) = Plan::new(intent, state.status(who).fall());
            // A step of one lot has few branches.
            if self.sheets[who].tactic == Some(Targeting::Random) {
                return Ok(left.next());
            }
        }
        Ok(None)
    }

    /// The first state as it is once all have declared these intents.
    pub(crate) fn with_intents(&self, intents: &[Intent]) -> State {
        let mut state = self.start.clone();
        for (who, intent) in Who::each(intents) {
            *state.plan_mut(who) = Plan::new(*intent, state.status(who).fall());
        }
        state
    }

    /// A tactic may count on a charge only if another tactic has declared it.
    pub(crate) fn check_tactics_reach(&self, state: &State) -> Result<(), Error> {
        let mut by_tactic = state.everybody().filter(|who| !state.plan(*who).is_settled);
        by_tactic.try_for_each(|who| {
            self.check_reach(state, who, state.intent(who)).map_err(self.blame(who))
        })
    }

    /// A player declares in place of his tactic.
    pub(crate) fn ask_intent(&self, who: Who, state: &mut State, chance: &mut impl Chance<Event>) {
        // He has heard who lets go of him. If that one changes his mind, the hold stops him yet.
        let mut heard = state.clone();
        heard.let_go();
        let now =
            Situation { who, scene: self, state: &heard, standing: state.standing(), by_lot: None };
        let plan = Plan::new(chance.decide(WhatToDo(now)), state.status(who).fall());
        *state.plan_mut(who) = Plan { is_settled: true, ..plan };
    }

    /// Settles what depends on more than one intent.
    pub(crate) fn reveal_intents(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        for who in state.everybody() {
            state.plan_mut(who).is_settled = false;
            // A throw stays one, though the weapon has left his hand.
            if !state.intent(who).targets.is_empty()
                && state.intent(who).means.is_none()
                && self.arms(state, who, state.intent(who)).means == Means::Throw
            {
                state.plan_mut(who).intent.means = Some(Means::Throw);
            }
            if state.intent(who).meets_a_charge && state.intent(who).targets.is_empty() {
                self.meet_a_charge(who, state, chance);
            }
        }
        state.let_go();
    }

    /// Whoever is charged can strike back, however slow, lame or prone he is.
    fn meet_a_charge(&self, who: Who, state: &mut State, chance: &mut impl Chance<Event>) {
        let chargers: Group =
            state.everybody().filter(|other| self.charges(state, *other, who)).collect();
        let mut intent = state.intent(who).movement(Movement::Stay);
        if chargers.is_empty() || !self.arms(state, who, &intent).is_melee() {
            return;
        }
        self.pick_targets(state, who, &mut intent, chargers, &mut Self::lot_of(who, chance));
        if self.check_intent(state, who, &intent).is_ok() {
            *state.plan_mut(who) = Plan::new(intent, state.status(who).fall());
        }
    }
}

impl State {
    /// Those who stand, and have not declared for themselves.
    pub(crate) fn unsettled(&self) -> Group {
        self.standing().iter().filter(|who| !self.plan(*who).is_settled).collect()
    }
}
