use dice_core::{Chance, Extended, Invalid, Pool, Rule, checked, rolls::Successes, setup};

use crate::fight::Error;
use crate::rules::{Event, Purpose};
use crate::sheet::Again;

#[cfg(feature = "serde")]
const _: () = {
    use dice_core::declare::Written;
    use serde::de::{Deserialize, Deserializer, IgnoredAny};

    impl serde::Serialize for Again {
        fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            match self.face() {
                Some(face) => to.serialize_u16(face),
                None => to.serialize_str("none"),
            }
        }
    }

    impl<'de> Deserialize<'de> for Again {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            const ALLOWED: &str = "10, 9, 8 or \"none\"";
            match Written::<String, IgnoredAny>::read(from, ALLOWED)? {
                Written::Number(10) => Ok(Self::Ten),
                Written::Number(9) => Ok(Self::Nine),
                Written::Number(8) => Ok(Self::Eight),
                Written::Name(name) if name == "none" => Ok(Self::None),
                other => Err(other.unwelcome(ALLOWED)),
            }
        }
    }
};

dice_core::schema!(Again, |_generator| schemars::json_schema!({ "enum": [10, 9, 8, "none"] }));

setup! {
    /// A pool of dice on its own.
    ///
    /// ```
    /// use nwod_homerules::{sheet::Again, PoolSetup, dice_core::Game};
    ///
    /// let odds = PoolSetup::new(8).again(Again::Nine).check()?.odds()?;
    /// assert!((odds.mean() - 3.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct PoolSetup {
        required {
            /// How many dice, from -1,000 to 1,000. At 0 or less it is a chance die.
            dice: i32 {-1000..=1000},
        }
        optional {
            /// Which faces add another die.
            again: Again = Again::Ten,
            /// Whether each failed die of the starting pool is rolled once more.
            rote: bool = false,
        }
    }
}

impl PoolSetup {
    /// Checks the pool.
    pub fn check(self) -> Result<PoolRoll, Error> {
        self.check_ranges()?;
        Ok(PoolRoll(self.again.pool(self.dice).rote(self.rote)))
    }
}

/// One roll of a pool, from a [`PoolSetup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolRoll(Pool);

checked!(PoolRoll, PoolSetup);

impl Rule for PoolRoll {
    type Outcome = Successes;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> Successes {
        chance.roll_for(self.0, || Event::roll(None, Purpose::Pool, &[]))
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

setup! {
    /// An extended roll: successes add up until they reach a target.
    pub struct ExtendedSetup {
        extends {
            /// The pool that is rolled each time.
            pool: PoolSetup,
        }
        required {
            /// The successes to gather, from 1 to 1,000.
            target: i32 {Extended::TARGET},
        }
        optional {
            /// The most rolls allowed.
            max_rolls: Option<i32> {Extended::MAX_ROLLS} = None,
        }
    }
}

impl ExtendedSetup {
    /// Checks the roll.
    pub fn check(self) -> Result<Extended, Error> {
        let open = Extended::new(self.pool.check()?.0, self.target).map_err(Invalid::widen)?;
        self.max_rolls.map_or(Ok(open), |rolls| open.at_most(rolls)).map_err(Invalid::widen)
    }
}
