//! Turns and whole fights.

mod forget;
mod initiative;
mod play;
mod setup;
mod tactics;
mod turn;

use dice_core::{Group, Sides, Who};
use smallvec::SmallVec;

pub use setup::{FightSetup, Fighter, Initiative};
pub use tactics::{Action, FirstEnemy, Situation, Tactics};
pub use turn::{Declaration, Deed, Turn, TurnSetup};

use crate::{
    Status,
    cast::Cast,
    volley::{Stage, Volley},
    weapon::Arm,
};

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = FirstEnemy> {
    arena: Arena,
    tactics: T,
}

dice_core::checked!(Fight, FightSetup);

/// All of a fight that never changes.
#[derive(Clone, Debug)]
struct Arena {
    cast: Cast,
    fighters: Vec<Fighter>,
    arms: Vec<Arm>,
    sides: Sides,
    /// How far each fighter is from whomever he attacks.
    distances_m: Vec<f64>,
    max_turns: u32,
    /// `None` if it is still to be rolled.
    order: Option<Order>,
    /// Whether it ends when one side stands. A single turn is played out regardless.
    to_the_last: bool,
}

type Order = SmallVec<[Who; 16]>;

/// A [`Fight`] or a [`Turn`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FightState {
    statuses: Vec<Status>,
    order: Order,
    phase: Phase,
    fired: Group,
    /// Counts down to the first turn in which new bleeding can cost no point before the end.
    bleeding_matters: u16,
}

dice_core::clone_in_place!(FightState { statuses, order, phase, fired, bleeding_matters });

/// What comes next. A number is a place in the order of initiative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Initiative,
    /// Those tied in initiative roll again.
    Lots(Group),
    NewTurn,
    /// He rolls to stay conscious and against shock, if he has to.
    Rally(u8),
    Act(u8),
    Autofire(u8, Volley, Stage),
    Over,
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FightOutcome {
    /// The turns begun.
    pub turns: u32,
    /// The only side left standing, as a place in [`Fight::sides`].
    pub winner: Option<u8>,
    /// Who attacked at least once.
    pub fired: Group,
    /// Who is down.
    pub down: Group,
}

impl<T> Fight<T> {
    /// The same fight, with other tactics for everybody.
    pub fn with_tactics<U: Tactics>(self, tactics: U) -> Fight<U> {
        Fight { arena: self.arena, tactics }
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.arena.cast.names()
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.arena.sides.names()
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        let updated = Who::all(state.statuses.len()).map(|who| Fighter {
            character: self.arena.cast.character(who, &state.statuses[who]),
            ..self.arena.fighters[who].clone()
        });
        updated.collect()
    }

    /// The names in order of initiative, for the next call's `order`.
    pub fn order(&self, state: &FightState) -> Vec<String> {
        state.order.iter().map(|who| self.names()[*who].clone()).collect()
    }
}

impl FightState {
    #[inline]
    fn standing(&self) -> Group {
        Who::all(self.statuses.len()).filter(|who| !self.statuses[*who].is_down()).collect()
    }
}
