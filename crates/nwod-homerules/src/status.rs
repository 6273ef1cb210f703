use std::ops::{Deref, IndexMut};

use dice_core::{Group, Stands, Who};
use smallvec::SmallVec;

use crate::{Character, Error, Gun, Nature, Track};

/// All of a character that changes in play, small enough to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Status {
    pub(crate) track: Track,
    pub(crate) lasting_shock: u16,
    pub(crate) brief_shock: u16,
    pub(crate) shock_is_new: bool,
    /// The successes that would stop his bleeding; 0 if there is none.
    pub(crate) bleeding: u16,
    pub(crate) bleeds_in: u8,
    pub(crate) unconscious: bool,
    pub(crate) knocked_out: u16,
    /// `None` for a full gun.
    pub(crate) rounds_left: Option<u16>,
    pub(crate) aimed: u8,
    pub(crate) defense_spent: u8,
    pub(crate) dodging: bool,
    pub(crate) attacked_now: Option<Attacked>,
    pub(crate) attacked_before: Option<Attacked>,
}

impl Stands for Status {
    #[inline]
    fn stands(&self) -> bool {
        !self.is_down()
    }
}

/// Everybody's status in a scene.
pub(crate) trait Statuses: IndexMut<Who, Output = Status> {}

impl<T: IndexMut<Who, Output = Status>> Statuses for T {}

/// An attack made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attacked {
    pub(crate) target: Whom,
    pub(crate) melee: bool,
}

/// The target of an earlier attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Whom {
    Here(Who),
    /// Somebody who is not in this scene, by his place among such.
    Absent(u8),
}

impl Attacked {
    pub(crate) fn is_on_one_of(self, group: Group) -> bool {
        matches!(self.target, Whom::Here(who) if group.contains(who))
    }
}

/// What an attack did to one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Harm {
    /// The bullets or blows that hit.
    pub hits: u32,
    /// All points dealt, even past the end of the track.
    pub damage: u32,
    /// Whether he is down afterwards.
    pub down: bool,
    /// Whether he is dead.
    pub dead: bool,
    /// Whether he is in shock.
    pub shocked: bool,
    /// Whether he is bleeding.
    pub bleeding: bool,
    /// Whether he is knocked out.
    pub knocked_out: bool,
}

/// The [`Harm`] to each of several characters, in listed order. It reads as a slice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Harms(SmallVec<[Harm; 16]>);

impl Deref for Harms {
    type Target = [Harm];

    fn deref(&self) -> &[Harm] {
        &self.0
    }
}

impl FromIterator<Harm> for Harms {
    fn from_iter<I: IntoIterator<Item = Harm>>(harms: I) -> Self {
        Self(harms.into_iter().collect())
    }
}

/// The hits on one character so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Score {
    pub(crate) hits: u16,
    pub(crate) damage: u32,
}

impl Score {
    pub(crate) fn add(&mut self, hit: Option<u32>) {
        self.hits += u16::from(hit.is_some());
        self.damage += hit.unwrap_or(0);
    }
}

impl Status {
    pub(crate) const fn fresh(track: Track) -> Self {
        Self {
            track,
            lasting_shock: 0,
            brief_shock: 0,
            shock_is_new: false,
            bleeding: 0,
            bleeds_in: 0,
            unconscious: false,
            knocked_out: 0,
            rounds_left: None,
            aimed: 0,
            defense_spent: 0,
            dodging: false,
            attacked_now: None,
            attacked_before: None,
        }
    }

    /// His health track.
    pub const fn track(&self) -> Track {
        self.track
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

    /// The dice that his aiming has earned.
    pub const fn aim(&self) -> u8 {
        self.aimed
    }

    pub(crate) fn harm(&self, score: Score) -> Harm {
        Harm {
            hits: score.hits.into(),
            damage: score.damage,
            down: self.is_down(),
            dead: self.track.is_dead(),
            shocked: self.shock() > 0,
            bleeding: self.is_bleeding(),
            knocked_out: self.knocked_out > 0,
        }
    }

    /// Keeps only what a [`Harm`] shows. Further wounds can add to it, but only death takes away.
    pub(crate) fn keep_only_harm(&mut self) {
        *self = Self {
            lasting_shock: (self.shock() > 0).into(),
            bleeding: self.is_bleeding().into(),
            unconscious: self.unconscious,
            knocked_out: self.knocked_out.min(1),
            ..Self::fresh(self.track)
        };
    }

    /// Spent Defense comes back, shock is no longer new, and his attack becomes last turn's.
    pub(crate) fn in_the_next_turn(self) -> Self {
        let attacked_before = self.attacked_now;
        Self { defense_spent: 0, shock_is_new: false, attacked_now: None, attacked_before, ..self }
    }

    /// The rounds in his gun.
    pub fn rounds_in(&self, gun: &Gun) -> i32 {
        self.rounds_left.map_or(gun.rounds(), i32::from)
    }

    /// Checks that his gun can fire so many bullets, and starts to count its rounds.
    pub(crate) fn take_up(&mut self, gun: &Gun, bullets: i32) -> Result<u16, Error> {
        let rounds = self.rounds_in(gun);
        gun.check_bullets(bullets, rounds)?;
        self.rounds_left = Some(rounds as u16);
        Ok(bullets as u16)
    }

    pub(crate) fn spend_rounds(&mut self, rounds: u16) {
        self.rounds_left = self.rounds_left.map(|left| left - rounds);
    }

    /// Notes an attack of his. He makes one a turn, so an earlier one must have been last turn's.
    pub(crate) fn note_attack(&mut self, target: Who, melee: bool) {
        let earlier = self.attacked_now.replace(Attacked { target: Whom::Here(target), melee });
        self.attacked_before = earlier.or(self.attacked_before);
        self.aimed = 0;
    }
}

impl Character {
    /// The wound penalty on his attacks. Gauru ignores it.
    pub(crate) fn wound_penalty(&self, status: &Status) -> i32 {
        if self.nature == Nature::Gauru { 0 } else { status.track.penalty() }
    }

    /// His Defense against one more attack this turn, which lowers it for the next.
    pub(crate) fn spend_defense(&self, status: &mut Status) -> i32 {
        let whole = if status.dodging { 2 * self.defense() } else { self.defense() };
        let left = (whole - i32::from(status.defense_spent)).max(0);
        status.defense_spent += u8::from(left > 0);
        left
    }

    /// Leaves him no Defense for the rest of the turn.
    pub(crate) fn give_up_defense(&self, status: &mut Status) {
        while self.spend_defense(status) > 0 {}
    }
}
