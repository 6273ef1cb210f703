//! What a fighter can do with his action.

use dice_core::ability::{Condition, Counter};
use dice_core::{Who, choice};

use crate::rules::{SECTOR_DEG, Split, Swing, Trigger, USUAL_BURST, Way};
use crate::sheet::{DamageType, Sheet};

/// What a fighter does at his place in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    Wait,
    /// Aims, for +1 die a turn and at most +3.
    Aim,
    /// Fills his gun.
    Reload,
    /// Shoots at somebody. On a map, he runs at one who is out of range.
    Shoot(Who, Trigger),
    /// Strikes at somebody. On a map he closes in first, and runs at one who is too far for that.
    Strike(Who, Swing),
    /// Heals somebody, or himself, of so many points of one type.
    Heal(Who, DamageType, u8),
    /// Moves up to his Speed, and then chooses again: anything but to move or to aim.
    Move(Way),
    /// Runs up to twice his Speed.
    Run(Way),
    /// Doubles his Defense until his next place in the order.
    Dodge,
    /// Gives up, and leaves the fight at once.
    Surrender,
    /// Acts after one who has yet to act in this turn, and keeps the new place.
    Delay(Who),
    /// Sprays bullets over an arc, and over everybody in it.
    Burst {
        /// Who is in the middle of the arc.
        target: Who,
        /// How many bullets.
        bullets: i32,
        /// How wide the arc is, in degrees.
        arc_deg: i32,
    },
}

choice! {
    /// The kinds of action.
    pub enum Deed {
        /// Nothing.
        Wait = "wait",
        /// Aiming.
        Aim = "aim",
        /// Reloading.
        Reload = "reload",
        /// A shot, or a run of autofire.
        Shoot = "shoot",
        /// A blow.
        Strike = "strike",
        /// Healing, by whatever means the story gives.
        Heal = "heal",
        /// Running twice his Speed, and nothing else.
        Run = "run",
        /// Dodging, which doubles his Defense.
        Dodge = "dodge",
        /// Bullets sprayed over an arc.
        Burst = "burst",
        /// Moving up to his Speed. In a play, he then chooses what he does there.
        Move = "move",
        /// Giving up.
        Surrender = "surrender",
 /// Acting after another, in this turn and from then on.
 Delay = "delay",
    }
}

impl Action {
    /// His usual burst, with so many `rounds` in his gun. One bullet alone is no burst.
    pub(crate) fn usual_burst(sheet: &Sheet, target: Who, rounds: i32) -> Self {
        let (bullets, arc_deg) = Self::burst_of(sheet, rounds);
        Self::Burst { target, bullets, arc_deg }
    }

    /// Its bullets, and its width in degrees.
    pub(crate) fn burst_of(sheet: &Sheet, rounds: i32) -> (i32, i32) {
        let bullets = if sheet.habits.bullets > 1 { sheet.habits.bullets } else { USUAL_BURST };
        (bullets.min(rounds.max(1)), sheet.habits.arc_deg.unwrap_or(SECTOR_DEG.into()))
    }

    /// Whom it attacks.
    pub(crate) const fn target(self) -> Option<Who> {
        match self {
            Self::Shoot(target, _) | Self::Strike(target, _) | Self::Burst { target, .. } => {
                Some(target)
            }
            _ => None,
        }
    }

    /// Its kind.
    pub const fn deed(self) -> Deed {
        match self {
            Self::Wait => Deed::Wait,
            Self::Aim => Deed::Aim,
            Self::Reload => Deed::Reload,
            Self::Shoot(..) => Deed::Shoot,
            Self::Strike(..) => Deed::Strike,
            Self::Heal(..) => Deed::Heal,
            Self::Move(_) => Deed::Move,
            Self::Run(_) => Deed::Run,
            Self::Dodge => Deed::Dodge,
            Self::Surrender => Deed::Surrender,
            Self::Delay(_) => Deed::Delay,
            Self::Burst { .. } => Deed::Burst,
        }
    }
}

/// An action, with the move before it and the game master's word on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conduct {
    /// Which way he moves first.
    pub(crate) way: Option<Way>,
    pub(crate) action: Action,
    /// How a burst's bullets are split, if not evenly.
    pub(crate) split: Option<Split>,
    /// The target of a shot has attacked him, whatever their sheets say.
    pub(crate) is_provoked: bool,
    /// The counter of his that falls by 1 for it.
    pub(crate) uses: Option<Counter>,
}

impl From<Action> for Conduct {
    fn from(action: Action) -> Self {
        Self { way: None, action, split: None, is_provoked: false, uses: None }
    }
}

/// A checked order. Wherever it would attack or go for himself, somebody is still to be picked.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) when: Condition,
    pub(crate) conduct: Conduct,
    /// The one whom it names, if any.
    pub(crate) named: Option<Who>,
    /// Whether it gave no number of bullets, and so fires those that are left.
    pub(crate) fires_what_is_left: bool,
    /// The field that it came from.
    pub(crate) path: String,
}
