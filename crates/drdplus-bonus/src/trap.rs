use dice_core::{Chance, Rule, checked, in_range, setup};

use crate::{Error, Event, Problem, Purpose, Source, event::roll, ranges};

/// A trap (Czech: past): thresholds, of which the highest that property + 2k6+ reaches decides.
///
/// ```
/// use drdplus_bonus::Trap;
///
/// let ledge = Trap::new("falls").or_from(5, "hangs on")?.or_from(10, "crosses")?;
/// assert_eq!([4, 5, 12].map(|total| *ledge.result(total)), ["falls", "hangs on", "crosses"]);
/// # Ok::<(), drdplus_bonus::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trap<T> {
    below: T,
    /// In rising order.
    thresholds: Vec<(i32, T)>,
}

impl<T> Trap<T> {
    /// A trap with the result for a roll that reaches no threshold.
    pub const fn new(below: T) -> Self {
        Self { below, thresholds: Vec::new() }
    }

    /// Adds the result for a roll that reaches `threshold`. The order does not matter.
    pub fn or_from(mut self, threshold: i32, result: T) -> Result<Self, Error> {
        match self.thresholds.binary_search_by_key(&threshold, |(known, _)| *known) {
            Ok(_) => {
                return Err(Error::new("thresholds", Problem::DuplicateThreshold { threshold }));
            }
            Err(place) => self.thresholds.insert(place, (threshold, result)),
        }
        Ok(self)
    }

    /// The result for a total.
    #[inline]
    pub fn result(&self, total: i32) -> &T {
        let reached = self.thresholds.iter().rfind(|(threshold, _)| total >= *threshold);
        reached.map_or(&self.below, |(_, result)| result)
    }

    /// Rolls `property` + 2k6+ against it.
    pub fn roll(&self, property: i32, chance: &mut impl Chance<Event>) -> &T {
        self.result(roll(chance, Purpose::Trap, &[(Source::Property, property)]))
    }
}

setup! {
    /// A roll against a trap, which counts the thresholds reached.
    pub struct TrapSetup {
        required {
            /// Its thresholds, in any order.
            thresholds: Vec<i32>,
        }
        optional {
            /// The property that is added to 2k6+.
            property: i32 {ranges::PROPERTY} = 0,
        }
    }
}

impl TrapSetup {
    /// Checks the trap.
    pub fn check(self) -> Result<TrapRoll, Error> {
        self.check_ranges()?;
        in_range("thresholds.length", self.thresholds.len() as f64, 1.0..=1000.0)?;
        let reached = |threshold: i32| {
            self.thresholds.iter().filter(|other| **other <= threshold).count() as u32
        };
        let trap = self
            .thresholds
            .iter()
            .try_fold(Trap::new(0), |trap, at| trap.or_from(*at, reached(*at)))?;
        Ok(TrapRoll { trap, property: self.property })
    }
}

/// A roll against a trap, from a [`TrapSetup`]. Its outcome is the number of thresholds reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrapRoll {
    trap: Trap<u32>,
    property: i32,
}

checked!(TrapRoll, TrapSetup);

impl Rule for TrapRoll {
    type Outcome = u32;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> u32 {
        let thresholds = *self.trap.roll(self.property, chance);
        chance.tell(|| Event::Reaches { thresholds });
        thresholds
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
