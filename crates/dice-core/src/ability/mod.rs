//! Rules of your own: counters, timers, and abilities that act at the joints of a game's rules.
//!
//! | You want | Start at |
//! |---|---|
//! | an ability as a scenario file has it | [`AbilitySetup`] |
//! | one that needs Rust | [`Ability`] |
//! | abilities in a game of your own | [`Abilities`], and the [`Arena`] that it acts on |

mod abilities;
mod arena;
mod between_fights;
mod checking;
mod forecast;
mod ledger;
mod moment;
mod names;
mod occasion;
mod problem;
mod setup;
mod sight;
mod told;
mod written;

pub use abilities::Abilities;
pub use arena::{Added, Arena};
pub use checking::{Bearer, Condition, MOST};
pub use forecast::Bearing;
pub use ledger::{Balance, Counter, Ledger};
pub use moment::{Blow, Meeting, Moment};
pub use names::{Readable, Vocabulary};
pub use occasion::{Ability, Occasion};
pub use problem::{Error, Problem};
pub use setup::{AbilitySetup, Amount, AnyAbility, Counts, Party, TypeName};
pub use told::{Does, Told};
