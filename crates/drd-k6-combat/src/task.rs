//! What fits into a round.

use dice_core::choice;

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
        /// Aims, for +1 on his next attack.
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
    ///
    /// ```
    /// use drd_k6_combat::{Pace, Task};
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

    const fn fits(self) -> (bool, Pace) {
        use Task::*;
        match self {
            Draw | PickUp => (true, Pace::Run),
            StandUp => (true, Pace::Still),
            FullDefence | Ward | Clear | Unsling | TakeOffPack | Unpack | Drink | Concentrate => {
                (false, Pace::Half)
            }
            Load | Aim | FinishOff | PutDown => (false, Pace::Still),
        }
    }
}
