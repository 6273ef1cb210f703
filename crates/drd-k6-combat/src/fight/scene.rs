//! Setting the scene (Czech: představení situace): all of a fight that never changes.

use dice_core::{Group, Who, ability::Abilities, cast::Cast};

use super::{Exchanges, Order, State};
use crate::rules::{ArmsTable, Condition, Variant};
use crate::sheet::{Distance, Sheet, Things};

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) cast: Cast,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) things: Things,
    pub(crate) arms: ArmsTable,
    pub(crate) exchanges: Exchanges,
    pub(crate) abilities: Abilities,
    /// Those whose abilities could change an attack by them or on them.
    pub(crate) gifted: Group,
    /// Each fighter's.
    pub(crate) orders: Vec<Vec<Order>>,
    /// What each spell of each fighter leaves on one whom it hits.
    pub(crate) leaves: Vec<Vec<Option<Condition>>>,
    /// The order in which tactics declare, and fighters move. Those that mind their allies come last, and not as listed.
    pub(crate) declarers: Vec<Who>,
    /// The order in which clashes are played.
    pub(crate) order: Vec<Who>,
    /// Whether the table has given that order. What is done then takes hold at once.
    pub(crate) has_order: bool,
    /// Whether anybody's armour or ability tells one type of damage from another.
    pub(crate) has_resistances: bool,
    pub(crate) serious_wounds: bool,
    pub(crate) variant: Variant,
    pub(crate) entrances: Vec<Entrance>,
    pub(crate) start: State,
}

/// How a fighter came into the scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrance {
    pub(crate) hp: i32,
    pub(crate) position: Distance,
}
