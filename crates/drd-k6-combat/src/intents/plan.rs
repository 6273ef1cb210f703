use dice_core::{Group, Who};

use crate::{
    BodyPart, Effect, Intent, distance::Distance, fighter::Fall, picking_up::Claim, set::Set,
};

/// A fighter's intent, and how it has gone so far this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) intent: Intent,
    /// He has declared it himself, and is not asked again in this round.
    pub(crate) is_settled: bool,
    /// The targets that he has not met yet.
    pub(crate) pending: Group,
    /// His one die for success, once it is rolled.
    pub(crate) die: Option<i32>,
    /// What his spell's damage dice came to, once they are rolled.
    pub(crate) spell_damage: Option<i32>,
    /// How he was when he declared.
    pub(crate) began: Fall,
    /// How he counts as being. Without an order, that is still how he began.
    pub(crate) fall: Fall,
    /// The one whom he has run up to, and struck at.
    pub(crate) charged: Option<Who>,
    /// Where he stood, once he has moved.
    pub(crate) came_from: Option<Distance>,
    /// His spell or his missile is on its way.
    pub(crate) has_let_fly: bool,
    pub(crate) claim: Claim,
    /// His task and his movement will not happen.
    pub(crate) is_halted: bool,
    /// Nor will his spell.
    pub(crate) is_interrupted: bool,
    /// Somebody has just stepped into his way.
    pub(crate) is_cut_off: bool,
    /// Effects that he can no longer buy.
    pub(crate) prevented: Set<Effect>,
    /// What has been done to him, and takes hold when stock is next taken of him.
    pub(crate) is_disarmed: bool,
    pub(crate) serious_wounds: Set<BodyPart>,
}

impl Plan {
    pub(crate) const fn new(intent: Intent, fall: Fall) -> Self {
        Self {
            intent,
            is_settled: false,
            pending: intent.targets,
            die: None,
            spell_damage: None,
            began: fall,
            fall,
            charged: None,
            came_from: None,
            has_let_fly: false,
            claim: Claim::Sole,
            is_halted: false,
            is_interrupted: false,
            is_cut_off: false,
            prevented: Set::EMPTY,
            is_disarmed: false,
            serious_wounds: Set::EMPTY,
        }
    }

    /// Whether he still counts as standing.
    pub(crate) fn can_act(&self) -> bool {
        self.fall == Fall::Standing
    }
}
