use dice_core::{choice, setup, tactic::Targeting};

use super::{Arm, Gun, ranges};

choice! {
    /// What a character is, which decides shock and bleeding.
    pub enum Nature {
        /// A mortal (Czech: člověk).
        Human = "human",
        /// A vampire (Czech: upír).
        Vampire = "vampire",
        /// A werewolf in human form.
        Hishu = "hishu",
        /// A werewolf as a near-human.
        Dalu = "dalu",
        /// A werewolf in the war form.
        Gauru = "gauru",
        /// A werewolf as a near-wolf.
        Urshul = "urshul",
        /// A werewolf in wolf form.
        Urhan = "urhan",
    }
}

/// A checked fighter, with all that follows from his sheet worked out.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the trait of its name")]
pub struct Sheet {
    pub strength: i32,
    pub dexterity: i32,
    pub stamina: i32,
    pub wits: i32,
    pub resolve: i32,
    pub composure: i32,
    pub firearms: i32,
    pub brawl: i32,
    pub weaponry: i32,
    pub size: i32,
    pub health: i32,
    pub defense: i32,
    pub speed: i32,
    pub nature: Nature,
    pub stimulant: i32,
    pub regeneration: i32,
    pub cover: i32,
    pub initiative: Option<i32>,
    pub(crate) armor: ArmorRatings,
    pub(crate) arm: Arm,
    pub(crate) habits: Habits,
}

setup! {
    /// Armour, rating by rating.
    pub struct ArmorRatings {
        optional {
            /// Against blows, from 0 to 50.
            general: i32 {ranges::ARMOR} = 0,
            /// Against bullets, from 0 to 50.
            ballistic: i32 {ranges::ARMOR} = 0,
            /// Whether it turns a bullet's lethal damage into bashing.
            bulletproof: bool = false,
        }
    }
}

/// How he usually fights. Each field is the `Fighter`'s of its name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    pub(crate) tactic: Targeting,
    pub(crate) bullets: i32,
    pub(crate) mounted: bool,
    pub(crate) spray_rest: bool,
    pub(crate) arc_deg: Option<i32>,
    pub(crate) head: bool,
    pub(crate) unarmed: bool,
    pub(crate) modifier: i32,
    pub(crate) heals: u8,
}

impl Sheet {
    /// Whom he picks, of those that he can attack.
    pub const fn tactic(&self) -> Targeting {
        self.habits.tactic
    }

    /// His gun, unless he would rather use his fists.
    #[inline]
    pub(crate) fn gun_in_use(&self) -> Option<&Gun> {
        self.gun().filter(|_| !self.habits.unarmed)
    }

    /// His gun, if he has one.
    #[inline]
    pub const fn gun(&self) -> Option<&Gun> {
        match &self.arm {
            Arm::Gun(gun) => Some(gun),
            Arm::Melee(_) => None,
        }
    }
}
