//! Where people stand, and how they move.

use dice_core::{Who, in_range};

use crate::{Error, ranges};

/// How far a blow reaches, in metres.
pub(crate) const REACH_M: f64 = 1.0;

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
    /// The place `[x, y]`, in metres. The map ends 100 km from its middle.
    pub fn new([x, y]: [f64; 2]) -> Result<Self, Error> {
        in_range("0", x, ranges::COORDINATE_M)?;
        in_range("1", y, ranges::COORDINATE_M)?;
        Ok(Self { x: x.into(), y: y.into() })
    }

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
    pub(crate) fn along(self, goal: Self, metres: f64) -> Self {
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
