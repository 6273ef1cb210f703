use std::ops::Deref;

use dice_core::{Chance, Flow, Game, NameError, Who, Within, checked, setup};
use smallvec::SmallVec;

use crate::{
    Declaration, Effects, Error, Event, Fighter, InOrder, Intent, Item, Offer, Problem, Spending,
    State, Task,
    engine::Arena,
    error::{at, require},
};

setup! {
    /// One round (Czech: kolo) of declared intents. Its state is the next round's input.
    ///
    /// ```
    /// use drd_k6_combat::dice_core::{Game, Table};
    /// use drd_k6_combat::{Declaration, Effect, Fighter, Restriction, RoundSetup};
    ///
    /// let trip = Declaration::attack("Gorondar", "goblin").aims([Effect::Floor, Effect::Pin]);
    /// let fighters = [Fighter::named("Gorondar").physique(3), Fighter::named("goblin")];
    /// let round = RoundSetup::new(fighters).intents([trip]).check()?;
    ///
    /// // A margin of 1 is one success, which buys only the first of his aims.
    /// let after = round.fighters(&round.roll(&mut Table::scripted([3, 3]))?.state);
    /// assert_eq!(after[1].circumstances[0].restricts, Some(Restriction::Floored));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct RoundSetup {
        required {
            /// Who is there.
            fighters: Vec<Fighter>,
        }
        optional {
            /// What they mean to do. Whoever declares nothing only defends himself.
            intents: Vec<Declaration> = Vec::new(),
            /// What lies about, or is held by somebody other than as his weapon.
            items: Vec<Item> = Vec::new(),
            /// Whose intents resolve first, each taking hold at once. Without it, all is simultaneous.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
        }
    }
}

impl RoundSetup {
    /// Checks that the rules allow every intent.
    pub fn check(self) -> Result<Round, Error> {
        let mut arena = Arena::of_list(self.fighters, 1, self.serious_wounds)?;
        if let Some(order) = &self.order {
            arena.resolve_in(order)?;
        }
        let items = arena.lay_out(self.items)?;
        let count = arena.sheets.len();
        let (mut intents, mut choices) = (vec![Intent::WAIT; count], vec![None; count]);
        let mut declared = Vec::new();
        for (place, declaration) in self.intents.iter().enumerate() {
            let mut read = || {
                let who = arena.roster.find(&declaration.who).map_err(at("who"))?;
                let twice = NameError::DuplicateName { name: declaration.who.clone() };
                require(!declared.contains(&who), "who", twice.into())?;
                declared.push(who);
                intents[who] = declaration.to_intent(&arena.roster, &items)?;
                declaration.choice().map(|choice| choices[who] = choice)
            };
            read().within(format_args!("intents.{place}"))?;
        }

        // Intents are declared together, so one who is being let go may already make use of it.
        let mut seen_by_all = arena.start.clone();
        for (actor, intent) in seen_by_all.fighters.iter_mut().zip(&intents) {
            actor.plan.intent = *intent;
        }
        seen_by_all.let_go();
        arena.start.conditions = seen_by_all.conditions;

        for (place, who) in declared.into_iter().enumerate() {
            arena
                .check_intent(&arena.start, who, &intents[who])
                .and_then(|()| check_undisturbed(&arena, who, &intents))
                .within(format_args!("intents.{place}"))?;
        }
        Ok(Round { arena, intents, choices, spending: InOrder })
    }
}

/// Finishing somebody off takes a round in which nobody attacks him.
fn check_undisturbed(arena: &Arena, who: Who, intents: &[Intent]) -> Result<(), Error> {
    let attacker = intents.iter().position(|intent| intent.targets.contains(who));
    match attacker.filter(|_| intents[who].does(Task::FinishOff)) {
        Some(place) => {
            let attacker = arena.names()[place].clone();
            Err(Error::new("victim", Problem::FinishingUnderAttack { attacker }))
        }
        None => Ok(()),
    }
}

/// A round that can be played, from a [`RoundSetup`], with the [`Spending`] `S`.
#[derive(Clone, Debug)]
pub struct Round<S = InOrder> {
    arena: Arena,
    intents: Vec<Intent>,
    /// What each has said that his successes go to.
    choices: Vec<Option<Effects>>,
    spending: S,
}

checked!(Round, RoundSetup);

/// How one fighter comes out of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Aftermath {
    /// The hit points that he lost.
    pub damage: i32,
    /// Whether he is out.
    pub out: bool,
    /// Whether he is floored, held, blocked or silenced.
    pub restricted: bool,
    /// Whether he had a weapon, and now has none.
    pub disarmed: bool,
}

/// Each fighter's [`Aftermath`], in listed order. It reads as a slice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RoundOutcome(SmallVec<[Aftermath; 16]>);

impl Deref for RoundOutcome {
    type Target = [Aftermath];

    fn deref(&self) -> &[Aftermath] {
        &self.0
    }
}

impl<S> Round<S> {
    /// The same round, with `spending` deciding for all who have not said what they buy.
    pub fn with_spending<T: Spending>(self, spending: T) -> Round<T> {
        Round { arena: self.arena, intents: self.intents, choices: self.choices, spending }
    }

    /// The names that events point to.
    pub fn names(&self) -> &[String] {
        self.arena.names()
    }

    /// The fighters in `state`, ready for the next round.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        self.arena.fighters(state)
    }

    /// The items in `state`, dropped weapons among them, ready for the next round.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.arena.items(state)
    }
}

impl<S: Spending> Game for Round<S> {
    type State = State;
    type Outcome = RoundOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.arena.start.clone()
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        let spending = |offer: &Offer<'_>| {
            self.choices[offer.who].unwrap_or_else(|| self.spending.spend(offer))
        };
        self.arena.step(state, |who, _| self.intents[who], &spending, chance)
    }

    fn outcome(&self, state: &State, _rounds: u32) -> RoundOutcome {
        let each = state.everybody().map(|who: Who| {
            let (before, after) =
                (&self.arena.start.fighters[who].status, &state.fighters[who].status);
            Aftermath {
                damage: (before.hp - after.hp).max(0),
                out: after.is_out(),
                restricted: state.conditions.iter().any(|c| c.on == who && c.restricts.is_some()),
                disarmed: before.wields.is_some() && after.wields.is_none(),
            }
        });
        RoundOutcome(each.collect())
    }

    fn bulk(&self) -> usize {
        self.arena.sheets.len().div_ceil(3)
    }

    fn max_rounds(&self) -> u32 {
        1
    }

    fn is_trusted(&self) -> bool {
        self.spending.is_trusted()
    }
}
