use std::hash::{Hash, Hasher};

use dice_core::{Group, Who};
use enumset::EnumSet;

use super::{Intent, status::Fall};
use crate::rules::{BodyPart, Effect};
use crate::sheet::Distance;

/// A fighter's intent, and how it has gone so far this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) intent: Intent,

    /// The targets that he has not met yet.
    pub(crate) pending: Group,
    /// His one die for success, once it is rolled.
    pub(crate) die: Option<u8>,
    /// What his spell's damage dice came to, once they are rolled.
    pub(crate) spell_damage: Option<u8>,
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
    pub(crate) prevented: EnumSet<Effect>,
    /// His weapon falls when stock is next taken of him.
    pub(crate) is_disarmed: bool,
    /// These take hold then too.
    pub(crate) serious_wounds: EnumSet<BodyPart>,
}

impl Plan {
    #[inline]
    pub(crate) fn idle(fall: Fall) -> Self {
        Self { began: fall, fall, ..Self::default() }
    }

    /// Whether he still counts as standing.
    pub(crate) fn can_act(&self) -> bool {
        self.fall == Fall::Standing
    }
}

/// How his reaching for an item has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Claim {
    #[default]
    Sole,
    Shared,
    Lost,
}

/// As for a status, only what sets most states apart.
impl Hash for Plan {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [target, next] =
            [self.intent.targets, self.pending].map(|it| it.first().map(|who| who.0));
        let bytes = [target, next, self.die, self.spell_damage].map(|it| it.unwrap_or(u8::MAX));
        hasher.write_u32(u32::from_le_bytes(bytes));
    }
}
