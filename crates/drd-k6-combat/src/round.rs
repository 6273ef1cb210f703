use std::ops::Deref;

use dice_core::{
    Chance, Flow, Game, Group, NameError, Roster, Who, Within, checked, in_range, setup,
};
use smallvec::SmallVec;

use crate::{
    Declaration, Effects, Error, Event, Fighter, InOrder, Intent, Offer, Problem, Spending, State,
    Task, Weapon,
    engine::{Arena, Prop},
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

setup! {
    /// Something that can be picked up.
    pub struct Item {
        required {
            /// Its name.
            name: String,
        }
        optional {
            /// What it is as a weapon.
            weapon: Option<Weapon> = None,
            /// Who has hold of it.
            held_by: Vec<String> = Vec::new(),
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
        let props = lay_out(&mut arena, self.items)?;
        let count = arena.sheets.len();
        let (mut intents, mut choices) = (vec![Intent::WAIT; count], vec![None; count]);
        let mut declared = Group::EMPTY;
        for (place, declaration) in self.intents.iter().enumerate() {
            let mut declare = || {
                let who = arena.roster.find(&declaration.who).map_err(at("who"))?;
                let twice = NameError::DuplicateName { name: declaration.who.clone() };
                require(!declared.contains(who), "who", twice.into())?;
                declared.insert(who);
                intents[who] = declaration.to_intent(&arena.roster, &props)?;
                arena.check_intent(&arena.start, who, &intents[who])?;
                choices[who] =
                    declaration.spend.as_deref().map(Effects::new).transpose().within("spend")?;
                let outside =
                    declaration.spend.iter().flatten().find(|e| !declaration.aims.contains(e));
                if let Some(&effect) = outside {
                    return Err(Error::new("spend", Problem::OutsideIntent { effect }));
                }
                let attacker =
                    self.intents.iter().find(|other| other.targets.contains(&declaration.who));
                match attacker.filter(|_| intents[who].does(Task::FinishOff)) {
                    Some(other) => Err(Error::new(
                        "victim",
                        Problem::FinishingUnderAttack { attacker: other.who.clone() },
                    )),
                    None => Ok(()),
                }
            };
            declare().within(format_args!("intents.{place}"))?;
        }
        Ok(Round { arena, intents, choices, spending: InOrder })
    }
}

/// Adds the items to the arena's props, and returns all their names.
fn lay_out(arena: &mut Arena, items: Vec<Item>) -> Result<Roster, Error> {
    in_range("items.length", items.len() as f64, 0.0..=Group::CAPACITY as f64)?;
    let mut names = Roster::default();
    for prop in &mut arena.props {
        // A weapon that he dropped in an earlier round may have taken the name.
        while items.iter().any(|item| item.name == prop.name) || names.add(&prop.name).is_err() {
            prop.name.push('+');
        }
    }
    for (place, Item { name, weapon, held_by }) in items.into_iter().enumerate() {
        let path = format!("items.{place}");
        let prop = names.add(&name).map_err(at("name")).within(&path)?.0;
        let traits =
            weapon.as_ref().map(Weapon::traits).transpose().within("weapon").within(&path)?;
        for holder in &held_by {
            arena
                .start
                .grips
                .push((prop, arena.roster.find(holder).map_err(at("held_by")).within(&path)?));
        }
        arena.props.push(Prop { name, weapon: weapon.zip(traits) });
    }
    Ok(names)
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

impl Arena {
    pub(crate) fn items(&self, state: &State) -> Vec<Item> {
        let is_wielded = |prop| state.fighters.iter().any(|f| f.status.wields == Some(prop));
        let lying = self
            .props
            .iter()
            .zip(0..=u8::MAX)
            .filter(|(_, at)| self.is_loose(*at) && !is_wielded(*at));
        let item = |(prop, at): (&Prop, u8)| Item {
            name: prop.name.clone(),
            weapon: prop.weapon.clone().map(|(weapon, _)| weapon),
            held_by: state.holders(at).iter().map(|who| self.names()[who].clone()).collect(),
        };
        lying.map(item).collect()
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

    fn max_rounds(&self) -> u32 {
        1
    }
}
