use std::ops::Deref;

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use crate::{
    Again, Character, DamageType, Event, Nature, Options, Purpose, Source, Track, event::roll,
};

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
    pub(crate) attacked_now: Option<Attacked>,
    pub(crate) attacked_before: Option<Attacked>,
}

/// An attack made. The target is a place in the cast's names, which go on past those present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attacked {
    pub(crate) target: u16,
    pub(crate) melee: bool,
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
    #[inline]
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
            attacked_now: None,
            attacked_before: None,
        }
    }

    /// His health track.
    pub const fn track(&self) -> Track {
        self.track
    }

    /// Whether his track is full and holds no bashing, or he is unconscious.
    #[inline]
    pub const fn is_down(&self) -> bool {
        self.track.is_down() || self.unconscious || self.knocked_out > 0
    }

    /// His points of shock.
    #[inline]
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
    #[inline]
    pub(crate) fn keep_only_harm(&mut self) {
        *self = Self {
            lasting_shock: (self.shock() > 0).into(),
            bleeding: self.is_bleeding().into(),
            unconscious: self.unconscious,
            knocked_out: self.knocked_out.min(1),
            ..Self::fresh(self.track)
        };
    }

    /// Notes an attack of his. He makes one a turn, so an earlier one must have been last turn's.
    #[inline]
    pub(crate) fn note_attack(&mut self, target: Who, melee: bool) {
        let earlier = self.attacked_now.replace(Attacked { target: target.0.into(), melee });
        self.attacked_before = earlier.or(self.attacked_before);
        self.aimed = 0;
    }
}

/// A character in play: his sheet, and his status to change.
pub(crate) struct Body<'a> {
    pub(crate) who: Who,
    pub(crate) sheet: &'a Character,
    pub(crate) status: &'a mut Status,
    pub(crate) options: &'a Options,
}

impl Body<'_> {
    /// One attack's wound, with the shock and the bleeding that it causes.
    #[inline]
    pub(crate) fn wound(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        if points > 0 {
            self.mark(kind, points, chance);
            if self.options.is_house() && !self.status.track.is_dead() {
                self.take_shock(kind, points, chance);
                self.start_bleeding(kind, points, chance);
            }
        }
    }

    /// Marks damage on the track, and nothing more.
    #[inline]
    pub(crate) fn mark(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        let (who, before, status) = (self.who, self.status.track, &mut *self.status);
        status.track.mark(kind, points);
        let free = status.track.free().into();
        chance.tell(|| Event::Wounded { who, points, damage_type: kind, free });
        if status.track.is_dead() {
            (status.lasting_shock, status.brief_shock, status.shock_is_new) = (0, 0, false);
            (status.bleeding, status.bleeds_in) = (0, 0);
            if !before.is_dead() {
                chance.tell(|| Event::Dies { who });
            }
        } else if status.track.is_down() && !before.is_down() {
            chance.tell(|| Event::GoesDown { who });
        }
    }

    /// Healing any lethal point stops bleeding. A free box brings round one who had passed out.
    pub(crate) fn heal(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        let who = self.who;
        let dead = self.status.track.is_dead();
        let points = if dead { 0 } else { self.status.track.heal(kind, points) };
        chance.tell(|| Event::Healed { who, points, damage_type: kind });
        if points > 0 && kind == DamageType::Lethal && self.status.is_bleeding() {
            self.stop_bleeding(chance);
        }
        if points > 0 && std::mem::take(&mut self.status.unconscious) && !self.status.is_down() {
            chance.tell(|| Event::ComesRound { who });
        }
    }

    /// With a full track that holds bashing, he rolls Stamina at each of his actions.
    #[inline]
    pub(crate) fn stay_conscious(&mut self, chance: &mut impl Chance<Event>) {
        if self.status.track.free() == 0 && self.roll_stamina(Purpose::StayConscious, chance) == 0 {
            self.status.unconscious = true;
            chance.tell(|| Event::PassesOut { who: self.who });
        }
    }

    /// Stamina alone, without the wound penalty.
    #[inline]
    pub(crate) fn roll_stamina(&self, purpose: Purpose, chance: &mut impl Chance<Event>) -> i32 {
        roll(chance, self.who, purpose, &[(Source::Stamina, self.sheet.stamina)], Again::Ten)
            .count()
    }
}

impl Character {
    /// The wound penalty on his attacks. Gauru ignores it.
    #[inline]
    pub(crate) fn wound_penalty(&self, status: &Status) -> i32 {
        if self.nature == Nature::Gauru { 0 } else { status.track.penalty() }
    }

    /// His Defense against one more attack this turn, which lowers it for the next.
    #[inline]
    pub(crate) fn spend_defense(&self, status: &mut Status) -> i32 {
        let left = (self.defense() - i32::from(status.defense_spent)).max(0);
        status.defense_spent += u8::from(left > 0);
        left
    }
}
