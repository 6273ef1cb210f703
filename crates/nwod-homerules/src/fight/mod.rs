//! Turns and whole fights.

mod action;
mod at_the_table;
mod costs;
mod course_of_a_turn;
mod deciding;
mod declaration;
mod fighter;
mod first_enemy;
mod forget;
mod initiative;
mod moving;
mod scene;
mod setup;
mod tactics;
mod turn;

use dice_core::{Group, Lineup, Targeting, Who};
use smallvec::SmallVec;

pub use action::Action;
pub use at_the_table::{Notes, Play};
pub use costs::{Costs, FightWithCosts};
pub use declaration::{Declaration, Deed};
pub use fighter::Fighter;
pub use first_enemy::FirstEnemy;
pub use setup::{FightSetup, Initiative};
pub use tactics::{Situation, Tactics};
pub use turn::{Turn, TurnSetup};

use self::{action::Sweep, moving::Spot, scene::Scene};
use crate::{
    Gun, Metres, Status, Warning,
    spray::Spray,
    volley::{Stage, Volley},
};

/// A fight that can be played, from a [`FightSetup`], with the [`Tactics`] `T`.
#[derive(Clone, Debug)]
pub struct Fight<T = FirstEnemy> {
    scene: Scene,
    tactics: T,
    has_own_tactics: bool,
}

dice_core::checked!(Fight, FightSetup);

type Order = SmallVec<[Who; 16]>;

/// A [`Fight`] or a [`Turn`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FightState {
    statuses: Lineup<Status>,
    /// Empty without a map.
    map: Vec<Spot>,
    order: Order,
    /// Each one's total, to place those who join. Only a play keeps them.
    initiative: Vec<Option<i32>>,
    phase: Phase,
    /// Whose action in this turn is still to come.
    to_act: Group,
    /// None of them comes before this place in the order.
    place: u8,
    /// How far the one who is acting has moved, if he has.
    moved: Option<Metres>,
    fired: Group,
    /// Counts down to the first turn in which new bleeding can cost no point before the end.
    bleeding_matters: u32,
    /// Those whose bleeding began after that, so that it can be forgotten however long it has run.
    bleed_too_late: Group,
}

dice_core::clone_in_place!(FightState {
    statuses,
    map,
    order,
    initiative,
    phase,
    to_act,
    place,
    moved,
    fired,
    bleeding_matters,
    bleed_too_late
});

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Initiative,
    /// Those tied in initiative roll again.
    Lots(Group),
    NewTurn,
    StayConscious(Who),
    ShakeOffShock(Who),
    /// It is known that he can act, and he decides how.
    Act(Who),
    Autofire(Volley, Stage),
    Spraying(Sweep, Spray),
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
        Fight { scene: self.scene, tactics, has_own_tactics: true }
    }

    /// The fighters' names, which events and outcomes point to.
    pub fn names(&self) -> &[String] {
        self.scene.cast.names()
    }

    /// The sides' names, in order of appearance.
    pub fn sides(&self) -> &[String] {
        self.scene.sides.names()
    }

    /// Everybody on the side at this place in [`sides`](Self::sides).
    pub fn members(&self, side: u8) -> Group {
        self.scene.sides.members(side)
    }

    /// What in its setup is legal but hardly meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.scene.warnings
    }

    /// How each fighter picks his target under [`FirstEnemy`].
    pub fn targeting(&self) -> impl Iterator<Item = Targeting> {
        self.scene.fighters.iter().map(|fighter| fighter.tactic.unwrap_or(Targeting::First))
    }

    /// His gun, if he is in this fight and has one.
    pub fn gun(&self, who: Who) -> Option<&Gun> {
        self.scene.arms.get(who.index())?.gun()
    }

    /// His enemies who are not down.
    pub fn enemies(&self, state: &FightState, who: Who) -> Group {
        self.scene.sides.enemies_of(who) & state.standing()
    }

    /// How far apart two are, in metres.
    ///
    /// # Panics
    /// If either is not in this fight.
    pub fn distance_m(&self, state: &FightState, who: Who, to: Who) -> f64 {
        self.scene.distance_m(state, who, to)
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        let updated = Who::all(state.statuses.len()).map(|who| Fighter {
            character: self.scene.cast.character(who, &state.statuses[who]),
            position: state.map.get(who.index()).map(|spot| spot.position.in_metres()),
            cover: self.scene.cover(state, who),
            ..self.scene.fighters[who].clone()
        });
        updated.collect()
    }

    /// The `distance_m` for the next call, where that is not what the setup gave: 0, once the
    /// fighters have positions.
    pub fn next_distance_m(&self) -> Option<f64> {
        (self.scene.has_map() && self.scene.had_a_distance).then_some(0.0)
    }

    /// The names in order of initiative, for the next call's `order`.
    pub fn order(&self, state: &FightState) -> Vec<String> {
        state.order.iter().map(|who| self.names()[*who].clone()).collect()
    }
}

impl<T> AsRef<Self> for Fight<T> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl FightState {
    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    pub fn status(&self, who: Who) -> &Status {
        &self.statuses[who]
    }

    /// Everybody in order of initiative; as listed, until that is rolled.
    pub fn order(&self) -> &[Who] {
        &self.order
    }

    fn standing(&self) -> Group {
        self.statuses.standing()
    }
}
