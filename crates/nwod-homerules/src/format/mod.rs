//! What a scenario may say, and its check. Each kind is the one engine, with its own answers and outcome.

mod armor;
mod at_the_table;
mod attack;
mod between_calls;
mod bleeding;
mod burst;
mod character;

mod day;
mod deciding;
mod declaration;
mod fight;
mod fighter;
mod gun;
mod harm;
mod melee;
mod order;
mod orders;
mod pool;
mod setup;
mod shot;
mod split;
mod stage;
mod text;
mod turn;
mod warning;
mod weapon;

pub use armor::{Armor, ArmorPreset};
pub use at_the_table::{Notes, Play};
pub use attack::{AttackState, LoneAttack};
pub use bleeding::{BleedOut, BleedOutState, BleedingOutcome, BleedingSetup};
pub use burst::{Burst, BurstSetup, BurstState, BurstTarget};
pub use character::{Attack, Bleeding, Character, Shock};

pub use day::{Day, DaySetup, EncounterSetup};
pub use declaration::Declaration;
pub use fight::{Cost, Fight, FightOutcome};
pub use fighter::Fighter;
pub use harm::{Harm, Harms};
pub use melee::{Melee, MeleeSetup};
pub use order::Order;
pub use pool::{ExtendedSetup, PoolRoll, PoolSetup};
pub use setup::{FightSetup, Initiative};
pub use shot::{Shot, ShotSetup};
pub use turn::{Turn, TurnSetup};
pub use warning::{Warning, WarningKind};
pub use weapon::{CustomWeapon, Preset, Weapon};
