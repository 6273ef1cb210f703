use std::hash::{Hash, Hasher};

use dice_core::{
    Who,
    cast::{Somebody, Stands},
};

use super::{Gun, Track};

/// All of a character that changes in play, small enough to copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// His health track.
    pub track: Track,
    pub(crate) lasting_shock: u16,
    pub(crate) brief_shock: u16,
    pub(crate) shock_is_new: bool,
    /// The successes that would stop his bleeding; 0 if there is none.
    pub(crate) bleeding: u16,
    pub(crate) bleeds_in: u8,
    /// Whether it has been played out that he would bleed to death untreated.
    pub(crate) doomed: bool,
    pub(crate) unconscious: bool,
    pub(crate) knocked_out: u16,
    /// Whether he has given up or left the scene, and so neither stands nor is down.
    pub surrendered: bool,
    /// `None` for a full gun.
    pub(crate) rounds_left: Option<u16>,
    /// The dice that his aiming has earned.
    pub aimed: u8,
    pub(crate) defense_spent: u8,
    pub(crate) dodging: bool,
    pub(crate) attacked_now: Option<Attacked>,
    pub(crate) attacked_before: Option<Attacked>,
}

/// Hashes in two words what sets most states apart, since hashing is much of the work of exact odds.
impl Hash for Status {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let place = |attack: Option<Attacked>| attack.map_or(u16::MAX, |it| it.target.number());
        let numbers = [
            self.lasting_shock,
            self.brief_shock,
            self.bleeding,
            self.rounds_left.unwrap_or(u16::MAX),
            place(self.attacked_now),
            place(self.attacked_before),
        ];
        let rest = [
            self.shock_is_new.into(),
            self.bleeds_in,
            self.aimed,
            self.defense_spent,
            self.dodging.into(),
            self.knocked_out as u8,
        ];
        let mut bytes = [0; 16];
        bytes[..4].copy_from_slice(&self.track.boxes());
        bytes[4..10].copy_from_slice(&numbers.map(|number| number as u8));
        bytes[10..].copy_from_slice(&rest);
        hasher.write_u128(u128::from_le_bytes(bytes));
    }
}

impl Stands for Status {
    #[inline]
    fn stands(&self) -> bool {
        !self.is_down() && !self.surrendered
    }
}

/// An attack made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attacked {
    pub(crate) target: Somebody,
    pub(crate) melee: bool,
}

impl Status {
    #[inline]
    pub(crate) fn fresh(track: Track) -> Self {
        Self { track, ..Self::default() }
    }

    /// Whether his track is full and holds no bashing, or he is unconscious.
    pub const fn is_down(&self) -> bool {
        self.track.is_down() || self.unconscious || self.knocked_out > 0
    }

    /// His points of shock.
    pub fn shock(&self) -> u32 {
        u32::from(self.lasting_shock) + u32::from(self.brief_shock)
    }

    /// Whether he is bleeding.
    pub const fn is_bleeding(&self) -> bool {
        self.bleeding > 0
    }

    /// Spent Defense comes back, shock is no longer new, and his attack becomes last turn's.
    pub(crate) fn in_the_next_turn(self) -> Self {
        let attacked_before = self.attacked_now;
        Self { defense_spent: 0, shock_is_new: false, attacked_now: None, attacked_before, ..self }
    }

    /// What outlasts a fight: his wounds, and what is left in his gun.
    pub(crate) fn lasting(self) -> Self {
        let Self { track, bleeding, bleeds_in, unconscious, rounds_left, .. } = self;
        Self { bleeding, bleeds_in, unconscious, rounds_left, ..Self::fresh(track) }
    }

    /// The rounds in his gun.
    pub fn rounds_in(&self, gun: &Gun) -> i32 {
        self.rounds_left.map_or(gun.rounds(), i32::from)
    }

    pub(crate) fn spend_rounds(&mut self, gun: &Gun, rounds: u16) {
        self.rounds_left = Some((self.rounds_in(gun) as u16).saturating_sub(rounds));
    }

    /// Notes an attack of his. He makes one a turn, so an earlier one must have been last turn's.
    pub(crate) fn note_attack(&mut self, target: Who, melee: bool) {
        let earlier = self.attacked_now.replace(Attacked { target: target.into(), melee });
        self.attacked_before = earlier.or(self.attacked_before);
        self.aimed = 0;
    }
}
