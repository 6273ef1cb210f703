//! What a fighter decides, as a play asks it: his intent, and what his successes go to.

use dice_core::{Decision, Foul, NameError, Who, same_name};

use super::{Declaration, declaration::effects, stage::Stage};
use crate::fight::{Error, Intent, Offer, Problem, Situation, require};
use crate::rules::{Effect, Effects, Event, Task};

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
pub(super) struct WhatToDo<'a> {
    pub(super) now: Situation<'a>,
    pub(super) stage: &'a Stage,
}

impl Decision<Event> for WhatToDo<'_> {
    type Move = Intent;
    type Choice = Choice;

    fn who(&self) -> Who {
        self.now.who
    }

    fn by_tactic(&self) -> Intent {
        *self.now.view.intent(self.now.who)
    }

    fn options(&self) -> Vec<Intent> {
        self.now.plain_intents()
    }

    fn candidates(&self) -> Vec<Intent> {
        self.now.intents_worth_trying()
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
        Declaration::of(intent, self.now.who, self.stage, &self.now.view).into()
    }

    fn read(&self, choice: &Choice) -> Result<Intent, Foul> {
        self.check(choice).map_err(Foul::new)
    }
}

impl WhatToDo<'_> {
    fn check(&self, choice: &Choice) -> Result<Intent, Error> {
        let Choice::Intent(declared) = choice else {
            return Err(Error::new("spend", Problem::SpentAfterTheRoll));
        };
        let name = self.stage.names()[self.now.who].clone();
        require(same_name(&declared.who, &name), "who", NameError::NotUp { name }.into())?;
        require(declared.spend.is_none(), "spend", Problem::SpentAfterTheRoll)?;
        require(declared.spend_on.is_empty(), "spend_on", Problem::SpentAfterTheRoll)?;
        let intent = declared.to_intent(self.now.who, self.stage)?;
        self.now.check(&intent).map(|()| intent)
    }
}

/// What his successes against one target go to, once the roll is known.
pub(super) struct WhatToBuy<'a> {
    pub(super) offer: &'a Offer<'a>,

    pub(super) by_tactic: Effects,
}

impl Decision<Event> for WhatToBuy<'_> {
    type Move = Effects;
    type Choice = Choice;

    fn who(&self) -> Who {
        self.offer.who
    }

    #[inline]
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
        let chosen = match choice {
            Choice::Spend(list) => effects(list, "spend"),
            Choice::Intent(_) => Err(Error::new("spend", Problem::SpendNow)),
        };
        chosen.and_then(|it| self.offer.pay(&it).map(|_| it)).map_err(Foul::new)
    }

    fn question(&self) -> Option<Event> {
        let Offer { who, target, successes, .. } = *self.offer;
        Some(Event::Spend { who, target, successes })
    }
}
