//! What fits into a round (Czech: co se dá stihnout v jednom kole).

use dice_core::choice;

use super::Arms;
use crate::sheet::Grip;

choice! {
    /// Something that a fighter does in a round besides attacking and moving.
    pub enum Task {
        /// Draws a one-handed weapon.
        Draw = "draw",
        /// Picks up an item.
        PickUp = "pick-up",
        /// Gets up from the ground.
        StandUp = "stand-up",
        /// Loads a crossbow.
        Load = "load",
        /// Aims at somebody, for +1 on his next attack on him.
        Aim = "aim",
        /// Gives up attacking, for +1 on his defence rolls.
        FullDefence = "full-defence",
        /// Casts his spell to defend with Soul.
        Ward = "ward",
        /// Kills somebody who is out.
        FinishOff = "finish-off",
        /// Rids himself of sand in the eyes, and the like.
        Clear = "clear",
        /// Takes a bow or another weapon off his back.
        Unsling = "unsling",
        /// Carefully puts down whatever he holds besides his weapon.
        PutDown = "put-down",
        /// Takes off his pack.
        TakeOffPack = "take-off-pack",
        /// Gets something out of a pack that is off.
        Unpack = "unpack",
        /// Drinks a potion that he has ready.
        Drink = "drink",
        /// Concentrates on an ability or a spell.
        Concentrate = "concentrate",
        /// Gives somebody in contact a potion, or heals him otherwise. He may be out.
        Heal = "heal",
        /// Gives up, and leaves the fight at once.
        Surrender = "surrender",
    }
}

choice! {
    /// How fast somebody can move while he does something.
    pub enum Pace {
        /// Not at all.
        Still = "still",
        /// At half speed.
        Half = "half",
        /// At a run.
        Run = "run",
    }
}

impl Task {
    /// Whether an attack hand to hand fits into the same round. A shot or a spell fits with none.
    /// What he draws or picks up, he can also throw.
    ///
    /// ```
    /// use drd_k6_combat::{rules::Pace, Task};
    ///
    /// assert!(Task::Draw.leaves_time_to_strike() && !Task::Load.leaves_time_to_strike());
    /// assert_eq!(Task::Aim.pace(), Pace::Still);
    /// ```
    pub const fn leaves_time_to_strike(self) -> bool {
        self.fits().0
    }

    /// How fast he can move in the same round.
    pub const fn pace(self) -> Pace {
        self.fits().1
    }

    /// Only a one-handed weapon is drawn quickly enough to strike with.
    pub(crate) fn leaves_time_for(self, arms: &Arms) -> bool {
        let is_slow = self == Self::Draw && arms.is_fetched && arms.weapon.grip == Grip::TwoHanded;
        let is_quick = arms.is_melee() || (arms.is_fetched && arms.is_thrown);
        self.leaves_time_to_strike() && is_quick && !is_slow
    }

    /// What fits into one round with it: whether a blow does, and how fast a move.
    const fn fits(self) -> (bool, Pace) {
        use Task::*;
        match self {
            Draw | PickUp => (true, Pace::Run),
            StandUp => (true, Pace::Still),
            FullDefence | Ward | Clear | Unsling | TakeOffPack | Unpack | Drink | Concentrate => {
                (false, Pace::Half)
            }
            Load | Aim | FinishOff | PutDown | Heal | Surrender => (false, Pace::Still),
        }
    }
}
