//! Advantages and disadvantages (Czech: výhody a nevýhody), and their kinds.

use dice_core::choice;
use enumset::EnumSet;

choice! {
    /// The kinds of advantage and disadvantage (Czech: výhody a nevýhody). Each is worth 1 to the
    /// margin, however many causes it has.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Kind {
        /// He is floored, pinned or cornered, wades through water or mud, balances on an edge, or has a bad leg.
        HinderedMovement = "hindered-movement",
        /// He is blindfolded or has sand in his eyes, or his opponent is unseen: in the dark, in the bushes or by magic.
        PoorVisibility = "poor-visibility",
        /// His weapon is too long for a tight place or for wrestling, or he shoots at somebody who is hacking at him.
        UnsuitableWeapon = "unsuitable-weapon",
        /// He drags a chest or a fallen friend, or carries several large weapons.
        Overload = "overload",
        /// He fights from behind a corner or a battlement. An advantage.
        Cover = "cover",
        /// A bad head wound or a spell has muddled his senses or his mind.
        Disorientation = "disorientation",
        /// He attacks the very thing that magic has made him dread.
        Fear = "fear",
        /// A heavy blow or a shove has made him stagger. It lasts a round.
        OffBalance = "off-balance",
        /// He did not see the attack coming. It lasts a round.
        Surprise = "surprise",
        /// He runs, and so is harder to hit with a missile or a spell. An advantage.
        RunningTarget = "running-target",
        /// He flees or runs past, or is surrounded and has turned his back. It lasts a round.
        FromBehind = "from-behind",
        /// He has not slept, comes straight from a run or a day's march, or faces fresh enemies.
        Exhaustion = "exhaustion",
    }
}

choice! {
    /// What somebody is doing in a clash, which decides what bears on it.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum Activity {
        /// Attacking hand to hand.
        Melee = "melee",
        /// Shooting, throwing or casting.
        Shooting = "shooting",
        /// Defending.
        Defence = "defence",
    }
}

choice! {
    /// How long a circumstance lasts.
    pub enum Lasts {
        /// To the end of the round.
        Round = "round",
        /// Until the table takes it off, or its `rounds` are up, as with a spell or a poison.
        Situation = "situation",
        /// Until he breaks free, or the one who holds him lets go.
        Held = "held",
        /// Until he spends a round on clearing it, as with sand in the eyes.
        UntilCleared = "until-cleared",
        /// Until all his hit points are back.
        UntilHealed = "until-healed",
    }
}

choice! {
    /// What a circumstance keeps somebody from doing. Each cause keeps its own.
    pub enum Restriction {
        /// He has to stand up before he can move.
        Floored = "floored",
        /// He cannot move away.
        Grabbed = "grabbed",
        /// He can neither move nor stand up.
        Pinned = "pinned",
        /// He has the use of only one arm, and cannot move.
        ArmPinned = "arm-pinned",
        /// He cannot advance, or get at an item. In the round in which it is bought, he cannot leave.
        Blocked = "blocked",
        /// He cannot cast.
        Silenced = "silenced",
    }
}

choice! {
    /// Where a serious wound (Czech: vážné zranění) is. It lasts until all hit points are back.
    #[derive(enumset::EnumSetType)]
    #[enumset(no_super_impls)]
    pub enum BodyPart {
        /// Half speed, and hindered movement in all but shooting.
        Leg = "leg",
        /// As for a leg.
        Belly = "belly",
        /// No use of that arm, and hindered movement in attacks.
        Arm = "arm",
        /// Disorientation.
        Head = "head",
    }
}

impl Kind {
    pub(crate) const fn is_advantage(self) -> bool {
        matches!(self, Self::Cover | Self::RunningTarget)
    }

    pub(crate) const fn lasts(self) -> Lasts {
        match self {
            Self::OffBalance | Self::Surprise | Self::FromBehind => Lasts::Round,
            _ => Lasts::Situation,
        }
    }

    pub(crate) fn bears_on(self) -> EnumSet<Activity> {
        match self {
            Self::UnsuitableWeapon | Self::Fear => Activity::Melee | Activity::Shooting,
            _ => EnumSet::all(),
        }
    }
}

impl BodyPart {
    /// The disadvantage that a serious wound here gives, where it hinders.
    pub(crate) const fn hinders(self, activity: Activity) -> Option<Kind> {
        match (self, activity) {
            (Self::Leg | Self::Belly, Activity::Shooting) | (Self::Arm, Activity::Defence) => None,
            (Self::Leg | Self::Belly | Self::Arm, _) => Some(Kind::HinderedMovement),
            (Self::Head, _) => Some(Kind::Disorientation),
        }
    }
}
