//! What a fighter decides, by his tactic or when a play asks: his intent, and what his successes go to.

use dice_core::{Chance, Decision, Group, Illegal, NameError, Who, Within};
use dice_core::{cast::same_name, tactic::Targeting};

use super::{Declaration, Fight, intents::effects, stage::Stage};
use crate::fight::legal::{legal, possible};
use crate::fight::{Decider, Error, Intent, Offer, Problem, Situation, View, require};
use crate::rules::{Effect, Effects, Event, Task};
use crate::tactic::{
    FoesBySide, Sensible, Tactics, by_the_sheet, orders,
    targets::{lot_of, pick_targets},
};

/// A player's answer in a [`Play`](crate::Play).
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Choice {
    /// What he means to do in this round.
    #[from(Declaration)]
    Intent(Box<Declaration>),
    /// What his successes against one target go to, in order.
    Spend(Vec<Effect>),
}

impl<T: Tactics> Decider for Fight<T> {
    type Memory = FoesBySide;

    #[inline]
    fn declarers(&self, view: View<'_>) -> Group {
        view.standing()
    }

    #[inline(always)]
    fn intend(
        &self,
        now: Situation<'_>,
        intent: &mut Intent,
        foes: &mut FoesBySide,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        if !self.stage.orders[now.who].is_empty() {
            return self.by_orders(now, foes, chance).map(|ordered| *intent = ordered);
        }
        match self.has_own_tactics {
            true => *intent = self.by_own_tactics(now, chance)?,
            false => by_the_sheet(&now, intent, foes, &mut lot_of(now.who, chance)),
        }
        Ok(())
    }

    /// A tactic may count on a charge that another has declared. A sheet's own intent is legal as it is made.
    #[inline]
    fn have_declared(&self, view: View<'_>) -> Result<(), Error> {
        let (cast, is_checked) = (&view.scene.cast, self.has_own_tactics || cfg!(debug_assertions));
        let mut by_tactic =
            view.everybody().filter(|who| is_checked && !view.settled.contains(*who));
        by_tactic.try_for_each(|who| {
            legal(view, who, view.intent(who), cast.everybody()).within(cast.path(who))
        })
    }

    fn ask(&self, now: Situation<'_>, chance: &mut impl Chance<Event>) -> Intent {
        chance.decide(WhatToDo { now, stage: &self.stage })
    }

    fn strike_back(
        &self,
        now: Situation<'_>,
        intent: &mut Intent,
        chargers: Group,
        chance: &mut impl Chance<Event>,
    ) {
        let arms = now.view.arms(now.who, intent);
        pick_targets(
            &now,
            intent,
            &arms,
            (chargers, std::iter::empty()),
            &mut lot_of(now.who, chance),
        );
    }

    #[inline(always)]
    fn spend(&self, offer: &Offer<'_>, chance: &mut impl Chance<Event>) -> Effects {
        chance.decide(WhatToBuy { offer, by_tactic: self.tactics.spend(offer) })
    }
}

impl<T: Tactics> Fight<T> {
    #[inline(never)]
    fn by_orders<C: Chance<Event>>(
        &self,
        now: Situation<'_>,
        foes: &mut FoesBySide,
        chance: &mut C,
    ) -> Result<Intent, Error> {
        let by_tactic = |chance: &mut C| {
            if self.has_own_tactics {
                return self.by_own_tactics(now, chance);
            }
            let mut intent = Intent::WAIT;
            by_the_sheet(&now, &mut intent, foes, &mut lot_of(now.who, chance));
            Ok(intent)
        };
        let (intent, is_ordered) = orders::follow(&now, by_tactic, chance)?;
        // His allies size their enemies up afresh, and so hear what he has declared.
        if is_ordered {
            *foes = FoesBySide::default();
        }
        Ok(intent)
    }

    #[inline(never)]
    fn by_own_tactics(
        &self,
        now: Situation<'_>,
        chance: &mut impl Chance<Event>,
    ) -> Result<Intent, Error> {
        let Situation { view, who, .. } = now;
        // Tactics have no dice, so his lot is cast before they are asked.
        let mut by_lot = (view.sheet(who).tactic == Targeting::Random).then_some(Intent::WAIT);
        by_lot.iter_mut().for_each(|intent| {
            by_the_sheet(&now, intent, &mut FoesBySide::default(), &mut lot_of(who, chance))
        });
        let mut intent = self.tactics.declare(&Situation { by_lot: by_lot.as_ref(), ..now });
        // Those whom he has named past the number that he can attack are not attacked.
        if (intent.targets - view.others(who)).is_empty() {
            for target in intent.targets_as_named().skip(view.most_targets(who, &intent)) {
                intent.targets.remove(target);
                chance.tell(|| Event::CannotAttack { who, target });
            }
        }
        possible(view, who, &intent).within(view.scene.cast.path(who)).map(|()| intent)
    }
}

/// His intent, once those who follow a tactic have declared theirs.
struct WhatToDo<'a> {
    now: Situation<'a>,
    stage: &'a Stage,
}

impl Decision for WhatToDo<'_> {
    type Move = Intent;
    type Game = Fight;

    fn who(&self) -> Who {
        self.now.who
    }

    fn by_tactic(&self) -> Intent {
        *self.now.view.intent(self.now.who)
    }

    fn options(&self) -> Vec<Intent> {
        orders::options(&self.now).chain(self.now.plain_intents()).collect()
    }

    fn candidates(&self) -> Vec<Intent> {
        let mut intents = self.now.intents_worth_trying();
        intents.push(Sensible.declare(&self.now));
        intents.extend(orders::options(&self.now));
        intents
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

    fn read(&self, choice: &Choice) -> Result<Intent, Illegal> {
        self.check(choice).map_err(Illegal::new)
    }
}

impl WhatToDo<'_> {
    fn check(&self, choice: &Choice) -> Result<Intent, Error> {
        let Choice::Intent(declared) = choice else {
            return Err(Error::new("spend", Problem::SpentAfterTheRoll));
        };
        let name = self.stage.cast.names()[self.now.who].clone();
        require(same_name(&declared.who, &name), "who", NameError::NotUp { name }.into())?;
        require(declared.spend.is_none(), "spend", Problem::SpentAfterTheRoll)?;
        require(declared.spend_on.is_empty(), "spend_on", Problem::SpentAfterTheRoll)?;
        let intent = declared.to_intent(self.now.who, self.stage)?;
        self.now.check(&intent).map(|()| intent)
    }
}

/// What his successes against one target go to, once the roll is known.
struct WhatToBuy<'a> {
    offer: &'a Offer<'a>,

    by_tactic: Effects,
}

impl Decision for WhatToBuy<'_> {
    type Move = Effects;
    type Game = Fight;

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

    fn read(&self, choice: &Choice) -> Result<Effects, Illegal> {
        let chosen = match choice {
            Choice::Spend(list) => effects(list, "spend"),
            Choice::Intent(_) => Err(Error::new("spend", Problem::SpendNow)),
        };
        chosen.and_then(|it| self.offer.pay(&it).map(|_| it)).map_err(Illegal::new)
    }

    fn question(&self) -> Option<Event> {
        let Offer { who, target, successes, .. } = *self.offer;
        Some(Event::Spend { who, target, successes })
    }
}
