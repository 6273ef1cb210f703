use std::hash::{Hash, Hasher};

use dice_core::cast::{Somebody, Stands};
use enumset::EnumSet;

use crate::rules::{BodyPart, Effect};
use crate::sheet::{Distance, Hands, Spares};

/// All of a fighter that changes in play, but for his circumstances and poisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// His hit points.
    pub hp: i32,
    pub(crate) position: Distance,
    /// The missiles that he has left, if they are counted.
    pub ammunition: Option<u16>,
    /// The spells that he has left, if they are counted. A purely defensive one is free.
    pub casts: Option<u16>,
    /// Effects against him for which one of the two successes has been paid.
    pub(crate) half_paid: EnumSet<Effect>,
    pub(crate) hands: Hands,
    pub(crate) spares: Spares,
    pub(crate) serious_wounds: EnumSet<BodyPart>,
    /// Whether his crossbow is loaded.
    pub loaded: bool,
    pub(crate) aim: Option<Aim>,
    /// Whether he has been finished off, or has gone over an edge.
    pub dead: bool,
    /// Whether he has left the fight, by running or by giving up.
    pub(crate) escaped: bool,
    pub(crate) surrendered: bool,
}

/// Whom he has aimed at (Czech: míření).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    At(Somebody),
    /// He did not say, so it is whomever he attacks first.
    Unnamed,
}

/// How far his hit points have brought him down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fall {
    #[default]
    Standing,
    Out,
    Unconscious,
}

impl Status {
    /// Whether he is at 0 hit points or less, or dead (Czech: vyřazený z boje).
    pub const fn is_out(&self) -> bool {
        self.hp <= 0 || self.dead
    }

    /// Whether he is at -6 hit points or less, or dead (Czech: v bezvědomí).
    pub const fn is_unconscious(&self) -> bool {
        self.hp <= -6 || self.dead
    }

    /// Where he stands, in rounds of running.
    pub fn position(&self) -> f64 {
        self.position.in_rounds()
    }

    /// Whether he has a weapon in his main hand.
    pub const fn is_armed(&self) -> bool {
        self.hands.weapon.is_some()
    }

    /// Whether he has spent a round on aiming.
    pub const fn has_aimed(&self) -> bool {
        self.aim.is_some()
    }

    /// Whether he has a serious wound there.
    pub fn is_hurt_in(&self, part: BodyPart) -> bool {
        self.serious_wounds.contains(part)
    }

    /// Whether one of the two successes for `effect` has been paid against him.
    pub fn is_half_paid(&self, effect: Effect) -> bool {
        self.half_paid.contains(effect)
    }

    /// Whether a bad leg or belly halves his speed.
    pub(crate) fn limps(&self) -> bool {
        self.is_hurt_in(BodyPart::Leg) || self.is_hurt_in(BodyPart::Belly)
    }

    #[inline]
    pub(crate) const fn fall(&self) -> Fall {
        match (self.is_unconscious(), self.is_out()) {
            (true, _) => Fall::Unconscious,
            (false, true) => Fall::Out,
            (false, false) => Fall::Standing,
        }
    }
}

impl Stands for Status {
    /// He is neither out nor gone.
    #[inline]
    fn stands(&self) -> bool {
        !self.is_out() && !self.escaped
    }
}

/// Hashes only what sets most states apart, since hashing is much of the work of exact odds.
impl Hash for Status {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.hp, self.position, self.half_paid, self.serious_wounds).hash(hasher);
        hasher.write_u16(self.hands.weapon.map_or(0, |item| item.place() as u16));
        hasher.write_u16(self.ammunition.unwrap_or(0) ^ self.casts.unwrap_or(0).swap_bytes());
    }
}
