//! All of a fight that changes.

use std::hash::{Hash, Hasher};

use dice_core::{Group, Lineup, Who, ability::Ledger};
use smallvec::SmallVec;

use super::Error;
use crate::rules::{Metres, Position, Split, Spray, Stage, Volley};
use crate::sheet::Status;

/// Everybody, in order of initiative.
pub(crate) type Places = SmallVec<[Who; 16]>;

dice_core::clone_in_place! {
    /// A fight, a turn or an attack in progress.
    #[derive(Debug, Default, PartialEq, Eq)]
    pub struct FightState {
        pub(crate) statuses: Lineup<Status>,
        /// Empty without a map.
        pub(crate) map: Vec<Spot>,
        pub(crate) order: Places,
        /// Each one's total, to place those who join. Only a play keeps them.
        pub(crate) initiative: Vec<Option<i32>>,
        pub(crate) phase: Phase,
        /// Whose action in this turn is still to come.
        pub(crate) to_act: Group,
        /// None of them comes before this place in the order.
        pub(crate) place: u8,
        /// Those who stayed conscious in this turn and then delayed, and so do not roll again.
 pub(crate) awake: Group,
 /// How far the one who is acting has moved, if he has.
        pub(crate) moved: Option<Metres>,
        pub(crate) fired: Group,
        /// Counts down to the first turn in which new bleeding can cost no point before the end.
        pub(crate) bleeding_matters: u32,
        /// Those whose bleeding began after that, so that it can be forgotten however long it has run.
        pub(crate) bleed_too_late: Group,
 /// The turns that may still begin. Only a play keeps them, and a fight that goes on past its end.
        pub(crate) turns_left: u16,
        pub(crate) ledger: Ledger,
    }
}

/// Leaves out what seldom tells two states apart.
impl Hash for FightState {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Status::hash_slice(&self.statuses, hasher);
        Spot::hash_slice(&self.map, hasher);
        hasher.write_u64(self.order.iter().fold(
            u64::from(self.bleeding_matters) << 16 | u64::from(self.turns_left),
            |sum: u64, who| sum.rotate_left(7) ^ u64::from(who.0),
        ));
        (self.phase, self.fired, &self.ledger).hash(hasher);
    }
}

/// What comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    #[default]
    Initiative,
    /// Those tied in initiative roll again.
    Lots(Group),
    NewTurn,
    /// Where initiative is rolled in each turn, that is done.
    Ordered,
    StayConscious(Who),
    ShakeOffShock(Who),
    /// It is known that he can act, and he decides how.
    Act(Who),
    Autofire(Volley, Stage),
    Spraying(Sweep, Spray),
    /// Only a scene with abilities has this.
    EndOfTurn,
    Over,
}

/// Where sprayed bullets go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sweep {
    pub(crate) shooter: Who,

    pub(crate) target: Who,
    pub(crate) arc_deg: i16,
    pub(crate) split: Option<Split>,
}

/// A fighter's place on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub(crate) position: Position,
    pub(crate) has_left_cover: bool,
}

impl FightState {
    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    pub fn status(&self, who: Who) -> &Status {
        &self.statuses[who]
    }

    /// Fails if an ability has met an error in this step.
    #[inline(always)]
    pub(crate) fn check_abilities(&self) -> Result<(), Error> {
        self.ledger.check().map_err(|error| error.clone().widen())
    }

    /// Whether it is decided or out of turns, where those are counted.
    pub(crate) fn has_ended(&self) -> bool {
        self.phase == Phase::Over || (self.phase == Phase::NewTurn && self.turns_left == 0)
    }

    /// In bytes.
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.statuses)
            + size_of_val(&self.map[..])
            + self.ledger.size()
    }

    /// Everybody in order of initiative; as listed, until that is rolled.
    pub fn order(&self) -> &[Who] {
        &self.order
    }

    #[inline]
    pub(crate) fn standing(&self) -> Group {
        self.statuses.standing()
    }
}
