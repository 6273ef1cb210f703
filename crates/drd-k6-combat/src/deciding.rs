//! What a fighter decides: his intent, and what his successes go to.

use dice_core::{Decision, Foul, NameError, Who, Within, same_name};

use crate::{
    Declaration, Effect, Effects, Error, Event, Intent, Offer, Problem, Situation, State, Task,
    error::require, scene::Scene, successes::pay,
};

/// A player's answer in a [`Play`](crate::Play).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Choice {
    /// What he means to do in this round.
    Intent(Box<Declaration>),
    /// What his successes against one target go to, in order.
    Spend(Vec<Effect>),
}

impl From<Declaration> for Choice {
    fn from(declaration: Declaration) -> Self {
        Self::Intent(Box::new(declaration))
    }
}

/// His intent, once those who follow a tactic have declared theirs.
pub(crate) struct WhatToDo<'a>(pub(crate) Situation<'a>);

impl Decision<Event> for WhatToDo<'_> {
    type Move = Intent;
    type Choice = Choice;

    fn who(&self) -> Who {
        self.0.who
    }

    fn by_tactic(&self) -> Intent {
        *self.0.state.intent(self.0.who)
    }

    fn options(&self) -> Vec<Intent> {
        self.0.plain_intents()
    }

    fn candidates(&self) -> Vec<Intent> {
        self.0.intents_worth_trying()
    }

    /// Its aims, its task and its movement must all be. Getting up goes with any blow.
    fn is_among(&self, intent: &Intent, kinds: &[String]) -> bool {
        let attacks = !intent.targets.is_empty();
        let aims = intent.aims.iter().filter(|_| attacks).map(|aim| aim.name());
        let task = intent.task.filter(|task| !attacks || *task != Task::StandUp).map(Task::name);
        let mut parts =
            aims.chain(task).chain(intent.movement.way().map(|(it, _)| it.name())).peekable();
        let is_allowed = |part: &str| kinds.iter().any(|kind| kind == part);
        if parts.peek().is_none() { is_allowed("wait") } else { parts.all(is_allowed) }
    }

    fn write(&self, intent: &Intent) -> Choice {
        Declaration::of(intent, self.0.who, self.0.scene, self.0.state).into()
    }

    fn read(&self, choice: &Choice) -> Result<Intent, Foul> {
        self.check(choice).map_err(Foul::new)
    }
}

impl WhatToDo<'_> {
    fn check(&self, choice: &Choice) -> Result<Intent, Error> {
        let Situation { who, scene, state, .. } = self.0;
        let Choice::Intent(declared) = choice else {
            return Err(Error::new("spend", Problem::SpentAfterTheRoll));
        };
        let name = scene.names()[who].clone();
        require(same_name(&declared.who, &name), "who", NameError::NotUp { name }.into())?;
        require(declared.spend.is_none(), "spend", Problem::SpentAfterTheRoll)?;
        require(declared.spend_on.is_empty(), "spend_on", Problem::SpentAfterTheRoll)?;
        let intent = declared.to_intent(who, scene)?;
        scene.check_answer(state, who, &intent).map(|()| intent)
    }
}

impl Scene {
    /// Checks the intent of one who has heard the others', and so knows who charges him.
    pub(crate) fn check_answer(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
    ) -> Result<(), Error> {
        self.check_intent(state, who, intent)?;
        let most = self.most_targets(state, who, intent);
        require(intent.targets.len() <= most, "targets", Problem::MostTargets { most })?;
        self.check_reach(state, who, intent)
    }
}

/// What his successes against one target go to, once the roll is known.
pub(crate) struct WhatToBuy<'a> {
    pub(crate) offer: &'a Offer<'a>,
    pub(crate) aims: &'a Effects,
    pub(crate) by_tactic: Effects,
}

impl Decision<Event> for WhatToBuy<'_> {
    type Move = Effects;
    type Choice = Choice;

    fn who(&self) -> Who {
        self.offer.who
    }

    fn by_tactic(&self) -> Effects {
        self.by_tactic
    }

    fn options(&self) -> Vec<Effects> {
        self.offer.ways_to_spend()
    }

    fn write(&self, effects: &Effects) -> Choice {
        Choice::Spend(effects.to_vec())
    }

    fn read(&self, choice: &Choice) -> Result<Effects, Foul> {
        let effects = match choice {
            Choice::Spend(effects) => Effects::new(effects).within("spend"),
            Choice::Intent(_) => Err(Error::new("spend", Problem::SpendNow)),
        };
        effects.and_then(|it| pay(self.offer, &it, self.aims).map(|_| it)).map_err(Foul::new)
    }

    fn question(&self) -> Option<Event> {
        let Offer { who, target, successes, .. } = *self.offer;
        Some(Event::Spend { who, target, successes })
    }
}
