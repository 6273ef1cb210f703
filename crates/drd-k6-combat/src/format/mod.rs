//! What a scenario may say, and its check. Each kind is the one engine, with its own answers and outcome.

mod armor;
mod at_the_table;
mod attack;
mod between_calls;
mod circumstance;
mod coating;
mod deciding;
mod declaration;
mod fight;
mod fighter;
mod intents;
mod items;
mod order;
mod orders;
mod round;
mod spell;
mod stage;
mod text;
mod warning;
mod weapon;

pub use armor::ArmorAgainst;
pub use at_the_table::{Notes, Play};
pub use attack::{Attack, AttackOutcome, AttackSetup, AttackState};
pub use circumstance::Circumstance;
pub use coating::{Added, Poison};
pub use deciding::Choice;
pub use declaration::{Declaration, SpendOn};
pub use fight::{Fight, FightOutcome, FightSetup, Left};
pub use fighter::{Fighter, NaturalWeapon};
pub use items::Item;
pub use order::Order;
pub use round::{Aftermath, Round, RoundOutcome, RoundSetup};
pub use spell::{CustomSpell, Spell, SpellPreset};
pub use warning::{Warning, WarningKind};
pub use weapon::{CustomWeapon, Weapon};
