//! The kinds of scenario. Each is one module, with a `Setup` and an `open`, and one line here.

mod drdplus {
    pub(super) mod boat;
    pub(super) mod convert;
    pub(super) mod sound;
    pub(super) mod sum;
    pub(super) mod trap;
}

mod k6 {
    pub(super) mod attack;
    pub(super) mod fight;
    pub(super) mod round;
}

mod notation;

mod nwod {
    pub(super) mod bleeding;
    pub(super) mod burst;
    pub(super) mod extended;
    pub(super) mod fight;
    pub(super) mod melee;
    pub(super) mod pool;
    pub(super) mod shot;
    pub(super) mod turn;
}

use serde::Deserialize;

use crate::{Error, engine::Engine, input::Reader, short::split};

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) open: fn(Reader<'_>) -> Result<Box<dyn Engine>, Error>,
    #[cfg(feature = "schema")]
    pub(crate) schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

impl Kind {
    /// The part of its name before the dot.
    pub(crate) fn game(&self) -> &'static str {
        split(self.name, b'.').0
    }
}

macro_rules! kinds {
    ($($name:literal => $($module:ident)::+,)*) => {
        pub(crate) static KINDS: &[Kind] = &[$(Kind {
            name: $name,
            open: |reader| Ok($($module)::+::open($($module)::+::Setup::deserialize(reader)?)?),
            #[cfg(feature = "schema")]
            schema: <$($module)::+::Setup as schemars::JsonSchema>::json_schema,
        }),*];
    };
}

kinds! {
    "nwod.pool" => nwod::pool,
    "nwod.extended" => nwod::extended,
    "nwod.shot" => nwod::shot,
    "nwod.burst" => nwod::burst,
    "nwod.melee" => nwod::melee,
    "nwod.bleeding" => nwod::bleeding,
    "nwod.turn" => nwod::turn,
    "nwod.fight" => nwod::fight,
    "drdplus.convert" => drdplus::convert,
    "drdplus.sum" => drdplus::sum,
    "drdplus.trap" => drdplus::trap,
    "drdplus.sound" => drdplus::sound,
    "drdplus.boat" => drdplus::boat,
    "k6.attack" => k6::attack,
    "k6.round" => k6::round,
    "k6.fight" => k6::fight,
    "notation" => notation,
}

/// The name of every kind of scenario.
///
/// ```
/// assert!(kostky::kinds().any(|kind| kind == "nwod.fight"));
/// ```
pub fn kinds() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.name)
}
