//! Moving and defending: Speed, running, closing in and charging.

use dice_core::{Chance, Who};

use super::{FightState, scene::Scene};
use crate::{Error, Event, Position, Problem, Way, error::require, map::REACH_M};

/// Without a map, no blow lands from further than this.
pub(super) const ARMS_LENGTH_M: f64 = 2.0;

/// Positions are rounded, and that must not turn a step into a charge.
const CENTIMETRE: f64 = 0.01;

/// A fighter's place on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) position: Position,
    pub(super) has_left_cover: bool,
}

/// How far somebody may go in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// His Speed, after which he still acts.
    Walk,
    /// Twice his Speed.
    Run,
}

impl Scene {
    pub(super) fn distance_m(&self, state: &FightState, who: Who, to: Who) -> f64 {
        match self.has_map() {
            true => state.map[who].position.distance_m(state.map[to].position),
            false => self.distances_m[who],
        }
    }

    /// The dice that come off aimed shots at him.
    pub(super) fn cover(&self, state: &FightState, who: Who) -> i32 {
        let has_left = self.has_map() && state.map[who].has_left_cover;
        if has_left { 0 } else { self.fighters[who].cover }
    }

    /// The metres that this pace leaves him, after those that he has moved in this action.
    fn metres_left(&self, state: &FightState, who: Who, pace: Pace) -> f64 {
        let speed = f64::from(self.cast.sheet(who).speed());
        let moved = state.moved.map_or(0.0, f64::from);
        (if pace == Pace::Run { 2.0 * speed } else { speed } - moved).max(0.0)
    }

    /// Whether he can close in on `target` at this pace, and strike.
    pub(super) fn closes_in(&self, state: &FightState, who: Who, target: Who, pace: Pace) -> bool {
        let to_go = self.distance_m(state, who, target) - REACH_M;
        !self.has_map() || to_go < self.metres_left(state, who, pace) + CENTIMETRE
    }

    /// Whether this pace takes him all the way to a place on the map.
    pub(super) fn gets_to(&self, state: &FightState, who: Who, goal: Position, pace: Pace) -> bool {
        state.map[who].position.distance_m(goal) < self.metres_left(state, who, pace) + CENTIMETRE
    }

    /// Moves him in a straight line. That ends his cover and his aim.
    pub(super) fn go(
        &self,
        who: Who,
        way: Way,
        pace: Pace,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        let (from, to) = self.leg(state, who, way, self.metres_left(state, who, pace))?;
        let distance_m = from.distance_m(to).into();
        state.moved = Some(distance_m);
        if to != from {
            state.map[who] = Spot { position: to, has_left_cover: true };
            state.statuses[who].aimed = 0;
            let Position { x, y } = to;
            chance.tell(|| Event::Moves { who, runs: pace == Pace::Run, distance_m, x, y });
        }
        Ok(())
    }

    /// Where he starts, and where `most_m` metres take him.
    fn leg(
        &self,
        state: &FightState,
        who: Who,
        way: Way,
        most_m: f64,
    ) -> Result<(Position, Position), Error> {
        let field = match way {
            Way::Toward(_) => "toward",
            Way::AwayFrom(_) => "away_from",
            Way::To(_) => "to",
        };
        require(self.has_map(), field, Problem::NeedsMap)?;
        let from = state.map[who].position;
        let place_of =
            |other| self.check_target(who, other, field).map(|()| state.map[other].position);
        let up_to = |goal, short_m: f64| {
            let to_go = from.distance_m(goal) - short_m;
            if to_go < CENTIMETRE { from } else { from.along(goal, to_go.min(most_m)) }
        };
        let to = match way {
            Way::Toward(other) => up_to(place_of(other)?, REACH_M),
            Way::AwayFrom(other) => from.along(place_of(other)?, -most_m),
            Way::To(goal) => up_to(goal, 0.0),
        };
        Ok((from, to))
    }

    /// To strike, he closes the distance himself. Past his Speed that is a charge, which costs his
    /// Defense for the rest of the turn.
    pub(super) fn close_in(
        &self,
        who: Who,
        target: Who,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        if !self.has_map() {
            return self.check_blow_without_a_map(who);
        }
        if self.closes_in(state, who, target, Pace::Walk) {
            return self.go(who, Way::Toward(target), Pace::Walk, state, chance);
        }
        self.go(who, Way::Toward(target), Pace::Run, state, chance)?;
        self.cast.sheet(who).give_up_defense(&mut state.statuses[who]);
        chance.tell(|| Event::Charges { who });
        Ok(())
    }

    /// Without a map nobody moves, so he cannot close in.
    pub(super) fn check_blow_without_a_map(&self, who: Who) -> Result<(), Error> {
        let distance_m = self.distances_m[who];
        if distance_m <= ARMS_LENGTH_M {
            return Ok(());
        }
        let name = self.cast.sheet(who).name.clone();
        Err(Error::new("distance_m", Problem::TooFarToStrike { name, distance_m }))
    }
}
