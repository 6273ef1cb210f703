//! A fight whose outcome also tells what it cost.

use dice_core::{Chance, Flow, Game, Group, Rounds, Who};
use smallvec::SmallVec;

use super::{Fight, FightOutcome};
use crate::fight::FightState;
use crate::fight::forget::{Keep, forget};
use crate::rules::Event;
use crate::tactic::{FirstEnemy, Tactics};

/// A [`Fight`] that ends in [`Costs`], from [`Fight::with_costs`]. Its exact odds are dearer.
#[derive(Clone, Debug)]
pub struct FightWithCosts<T = FirstEnemy>(Fight<T>);

/// How a fight ended, and what it cost each fighter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Costs {
    /// How it ended.
    pub end: FightOutcome,
    /// Who is dead.
    pub dead: Group,
    damage: SmallVec<[u8; 16]>,
}

impl Costs {
    /// The boxes that are marked on somebody at the end.
    pub fn damage(&self, who: Who) -> u8 {
        self.damage.get(who.index()).copied().unwrap_or(0)
    }
}

impl<T> Fight<T> {
    /// The same fight, with everybody's wounds in its outcome.
    ///
    /// ```
    /// use nwod_homerules::dice_core::{Game, Who};
    /// use nwod_homerules::*;
    ///
    /// let ann = Fighter::new(Character::named("Ann").firearms(2)).weapon(Preset::Pistol);
    /// let bob = Fighter::new(Character::named("Bob"));
    /// let fighters = [ann.position([0.0, 0.0]), bob.position([45.0, 0.0])];
    /// let fight = FightSetup::on_a_map(Options::house(), fighters).initiative(Initiative::Listed);
    /// let costs = fight.max_turns(1).check()?.with_costs().odds()?;
    /// assert!((costs.map(|costs| costs.damage(Who(1))).mean() - 0.31).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_costs(self) -> FightWithCosts<T> {
        FightWithCosts(self)
    }
}

impl<T> AsRef<Fight<T>> for FightWithCosts<T> {
    fn as_ref(&self) -> &Fight<T> {
        &self.0
    }
}

impl<T: Tactics> Game for FightWithCosts<T> {
    type State = FightState;
    type Outcome = Costs;
    type Event = Event;

    fn start(&self) -> FightState {
        self.0.start()
    }

    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        self.0.step(state, chance)
    }

    fn outcome(&self, state: &FightState, turns: u32) -> Costs {
        let tracks = || Who::each(state.statuses.iter().map(|status| status.track));
        Costs {
            end: self.0.outcome(state, turns),
            dead: tracks().filter(|(_, track)| track.is_dead()).map(|(who, _)| who).collect(),
            damage: tracks().map(|(_, track)| track.marked()).collect(),
        }
    }

    fn bulk(&self) -> usize {
        self.0.bulk()
    }

    fn keeps_growing(&self) -> bool {
        self.0.keeps_growing()
    }

    fn size_of(&self, state: &FightState) -> usize {
        self.0.size_of(state)
    }

    fn rounds(&self) -> Rounds {
        self.0.rounds()
    }

    fn forget(&self, state: &mut FightState) {
        forget(&self.0.stage.scene, state, Keep::Wounds, self.0.tactics.is_simple());
    }

    fn is_trusted(&self) -> bool {
        self.0.is_trusted()
    }
}
