use dice_core::{Chance, Flow, Game, Group, Who, checked, in_range, setup};
use smallvec::SmallVec;

use crate::{
    Error, Event, Fighter, FirstEnemies, Intent, Item, Offer, Situation, State, Tactics,
    engine::{Arena, Phase},
};

setup! {
    /// A whole encounter, until at most one side stands. The crate's front page shows one.
    pub struct FightSetup {
        required {
            /// Who fights. All start in contact, unless they have positions.
            fighters: Vec<Fighter>,
        }
        optional {
            /// After this many rounds, from 1 to 1,000, the fight is undecided.
            max_rounds: i32 = 50,
            /// Whose intents resolve first in each round. Without it, all is simultaneous.
            order: Option<Vec<String>> = None,
            /// Whether a wound greater than Physique is serious.
            serious_wounds: bool = false,
        }
    }
}

impl FightSetup {
    /// Checks the fight, in which everybody attacks the [`FirstEnemies`].
    pub fn check(self) -> Result<Fight, Error> {
        in_range("max_rounds", self.max_rounds, 1..=1000)?;
        let mut arena = Arena::of_list(self.fighters, 2, self.serious_wounds)?;
        arena.sides.check().map_err(|error| Error::new("fighters", error.into()))?;
        if let Some(order) = &self.order {
            arena.resolve_in(order)?;
        }
        Ok(Fight { arena, max_rounds: self.max_rounds as u32, tactics: FirstEnemies })
    }
}

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = FirstEnemies> {
    arena: Arena,
    max_rounds: u32,
    tactics: T,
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
    /// Who is out. Those in neither group have escaped.
    pub out: Group,
    hp_lost: SmallVec<[u16; 24]>,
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
        Fight { arena: self.arena, max_rounds: self.max_rounds, tactics }
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.arena.names()
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.arena.sides.names()
    }

    /// Everybody on the side at this place in [`sides`](Self::sides).
    pub fn members(&self, side: u8) -> Group {
        self.arena.sides.members(side)
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &State) -> Vec<Fighter> {
        self.arena.fighters(state)
    }

    /// The weapons that have been dropped or thrown in `state`.
    pub fn items(&self, state: &State) -> Vec<Item> {
        self.arena.items(state)
    }
}

impl<T: Tactics> Game for Fight<T> {
    type State = State;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> State {
        self.arena.start.clone()
    }

    #[inline]
    fn step(&self, state: &mut State, chance: &mut impl Chance<Event>) -> Flow {
        let arena = &self.arena;
        let standing = if state.phase == Phase::Declare { state.standing() } else { Group::EMPTY };
        let intent_of = |who, state: &State| match standing.contains(who) {
            true => self.tactics.declare(&Situation { who, arena, state, standing }),
            false => Intent::WAIT,
        };
        match arena.step(state, intent_of, &|offer: &Offer<'_>| self.tactics.spend(offer), chance) {
            Flow::NextRound if arena.sides.is_decided(state.standing()) => Flow::Over,
            flow => flow,
        }
    }

    fn outcome(&self, state: &State, rounds: u32) -> FightOutcome {
        let (standing, status) = (state.standing(), |who: Who| &state.fighters[who].status);
        let lost = |who: Who| (self.arena.sheets[who].hp - status(who).hp.max(0)).max(0) as u16;
        FightOutcome {
            rounds,
            winner: self.arena.sides.winner(standing),
            standing,
            out: state.everybody().filter(|who| status(*who).is_out()).collect(),
            hp_lost: state.everybody().map(lost).collect(),
        }
    }

    fn bulk(&self) -> usize {
        self.arena.sheets.len().div_ceil(3)
    }

    fn max_rounds(&self) -> u32 {
        self.max_rounds
    }

    #[inline]
    fn forget(&self, state: &mut State) {
        if self.tactics.ignores_the_fallen() {
            state.forget_the_fallen();
        }
    }

    fn is_trusted(&self) -> bool {
        self.tactics.is_trusted()
    }
}
