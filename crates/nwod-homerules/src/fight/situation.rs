use dice_core::{Group, Who};

use super::{FightState, Scene};
use crate::rules::{ARMS_LENGTH_M, Legs, Pace, Position};
use crate::sheet::{Gun, Sheet, Status};

/// A fight as one fighter sees it when he is to act.
///
/// Its methods panic if given a [`Who`] who is not in this fight.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(crate) who: Who,
    pub(crate) scene: &'a Scene,
    pub(crate) state: &'a FightState,
    /// The face of the die for his target, if he picks one at random and has a choice.
    pub(crate) lot: Option<i32>,
}

impl<'a> Situation<'a> {
    pub(crate) const fn of(who: Who, scene: &'a Scene, state: &'a FightState) -> Self {
        Self { who, scene, state, lot: None }
    }

    /// Who is to act.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who are not down.
    #[inline]
    pub fn enemies(&self) -> Group {
        self.scene.cast.enemies_of(self.who) & self.state.standing()
    }

    /// His own side, himself and the down included.
    pub fn allies(&self) -> Group {
        self.scene.cast.everybody() - self.scene.cast.enemies_of(self.who)
    }

    /// What a fighter is.
    pub fn sheet(&self, who: Who) -> &'a Sheet {
        &self.scene.sheets[who]
    }

    /// How a fighter is now.
    pub fn status(&self, who: Who) -> &'a Status {
        &self.state.statuses[who]
    }

    /// His gun, if he has one.
    #[inline]
    pub fn gun(&self) -> Option<&'a Gun> {
        self.sheet(self.who).gun()
    }

    /// The rounds in his gun; 0 without one.
    #[inline]
    pub fn rounds_left(&self) -> i32 {
        self.gun().map_or(0, |gun| self.status(self.who).rounds_in(gun))
    }

    /// How far his enemies are, in metres; on a map, the nearest who stands.
    pub fn distance_m(&self) -> f64 {
        let each = self.enemies().iter().map(|enemy| self.distance_to(enemy));
        each.reduce(f64::min).unwrap_or(self.scene.distances_m[self.who])
    }

    /// How far somebody is, in metres.
    #[inline]
    pub fn distance_to(&self, who: Who) -> f64 {
        self.scene.distance_m(self.state, self.who, who)
    }

    /// Where somebody stands, if there is a map.
    pub fn position(&self, who: Who) -> Option<Position> {
        self.state.map.get(who.index()).map(|spot| spot.position)
    }

    /// Whether he has just chosen [`Action::Move`](crate::fight::Action::Move), and now chooses what he does there.
    pub const fn has_moved(&self) -> bool {
        self.state.moved.is_some()
    }

    pub(crate) fn legs(&self) -> Legs {
        Legs::of(self.sheet(self.who), self.state.moved)
    }

    /// Whether he can get to `target` at this pace, and strike. Without a map nobody moves.
    pub(crate) fn can_strike(&self, target: Who, pace: Pace) -> bool {
        match self.scene.has_map() {
            true => self.legs().close_in(self.distance_to(target), pace),
            false => self.distance_to(target) <= ARMS_LENGTH_M,
        }
    }
}
