//! Moving (core): where people stand, Speed, running and charging.

use dice_core::Who;

use crate::sheet::{Sheet, ranges};

/// How far a blow reaches, in metres.
pub(crate) const REACH_M: f64 = 1.0;

/// Without a map, no blow lands from further than this.
pub(crate) const ARMS_LENGTH_M: f64 = 2.0;

/// Positions are rounded, and that must not turn a step into a charge.
const CENTIMETRE: f64 = 0.01;

/// How far somebody may go in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// His Speed, after which he still acts.
    Walk,
    /// Twice his Speed.
    Run,
}

/// What is left of a fighter's movement in his action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Legs {
    speed: f64,
    moved_m: f64,
}

impl Legs {
    pub(crate) fn of(sheet: &Sheet, moved: Option<Metres>) -> Self {
        Self { speed: sheet.speed.into(), moved_m: moved.map_or(0.0, f64::from) }
    }

    /// The metres that this pace leaves him.
    pub(crate) fn metres(self, pace: Pace) -> f64 {
        (if pace == Pace::Run { 2.0 * self.speed } else { self.speed } - self.moved_m).max(0.0)
    }

    /// Whether this pace takes him all of so many metres.
    pub(crate) fn cover(self, metres: f64, pace: Pace) -> bool {
        metres < self.metres(pace) + CENTIMETRE
    }

    /// Whether he can close in at this pace on one who is so far away, and strike.
    pub(crate) fn close_in(self, distance_m: f64, pace: Pace) -> bool {
        self.cover(distance_m - REACH_M, pace)
    }

    /// Where he gets, in a straight line. He stops a blow's length short of whom he approaches.
    pub(crate) fn go(
        self,
        from: Position,
        way: Way,
        pace: Pace,
        place_of: impl Fn(Who) -> Position,
    ) -> Position {
        let up_to = |goal, short_m: f64| {
            let to_go = from.distance_m(goal) - short_m;
            if to_go < CENTIMETRE { from } else { from.along(goal, to_go.min(self.metres(pace))) }
        };
        match way {
            Way::Toward(other) => up_to(place_of(other), REACH_M),
            Way::AwayFrom(other) => from.along(place_of(other), -self.metres(pace)),
            Way::To(goal) => up_to(goal, 0.0),
        }
    }
}

/// A length or a coordinate, kept to the centimetre. It is written as a number of metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "f64", into = "f64"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Metres {
    centimetres: i32,
}

impl From<f64> for Metres {
    fn from(metres: f64) -> Self {
        Self { centimetres: (metres * 100.0).round() as i32 }
    }
}

impl From<Metres> for f64 {
    fn from(metres: Metres) -> Self {
        Self::from(metres.centimetres) / 100.0
    }
}

/// A place on the map.
///
/// ```
/// use nwod_homerules::Position;
///
/// assert_eq!(Position::new([0.0, 0.0])?.distance_m(Position::new([3.0, 4.0])?), 5.0);
/// # Ok::<(), nwod_homerules::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) x: Metres,
    pub(crate) y: Metres,
}

/// Where somebody moves, in a straight line and as far as he may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// Toward somebody. He stops 1 m short.
    Toward(Who),
    /// Straight away from somebody.
    AwayFrom(Who),
    /// To a place.
    To(Position),
}

impl Position {
    /// It as `[x, y]`, in metres.
    pub fn in_metres(self) -> [f64; 2] {
        [self.x.into(), self.y.into()]
    }

    /// How far it is to another place, in metres.
    pub fn distance_m(self, to: Self) -> f64 {
        let [east, north] = self.centimetres_to(to);
        (east * east + north * north).sqrt() / 100.0
    }

    /// The angle from looking at `ahead` to looking at `other`: anticlockwise, within 180 degrees.
    pub(crate) fn bearing_deg(self, ahead: Self, other: Self) -> f64 {
        let ([ax, ay], [ox, oy]) = (self.centimetres_to(ahead), self.centimetres_to(other));
        (ax * oy - ay * ox).atan2(ax * ox + ay * oy).to_degrees()
    }

    /// The place so far along the line to `goal`. A negative distance leads away from it.
    fn along(self, goal: Self, metres: f64) -> Self {
        let ([x, y], apart) = (self.in_metres(), self.distance_m(goal));
        // One who flees from his own place goes east.
        let [east, north] = match self == goal {
            true => [-1.0, 0.0],
            false => self.centimetres_to(goal).map(|centimetres| centimetres / 100.0 / apart),
        };
        let on_the_map = |metres: f64| metres.clamp(-ranges::FURTHEST_M, ranges::FURTHEST_M).into();
        Self { x: on_the_map(x + east * metres), y: on_the_map(y + north * metres) }
    }

    /// Whole centimetres are exact in binary, so that a band's limit is never missed by a hair.
    fn centimetres_to(self, to: Self) -> [f64; 2] {
        [(self.x, to.x), (self.y, to.y)]
            .map(|(from, to)| f64::from(to.centimetres - from.centimetres))
    }
}
