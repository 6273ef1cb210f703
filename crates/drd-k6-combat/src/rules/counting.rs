//! Adding up advantages and disadvantages (Czech: sčítání výhod a nevýhod).

use dice_core::Who;
use enumset::EnumSet;

use super::{Activity, BodyPart, Conditions, Kind, Source, Variant, event::Term};

/// One side of a clash, and what he is doing in it.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) who: Who,
    pub(crate) doing: Activity,
    /// Whether he attacks with a bow, a crossbow or a spell.
    pub(crate) needs_room: bool,
    pub(crate) serious_wounds: EnumSet<BodyPart>,
    pub(crate) is_helpless: bool,
    pub(crate) gait: Gait,
}

/// How he moves meanwhile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gait {
    /// Whether he leaves his place in this round.
    pub(crate) sets_off: bool,
    /// Whether he does so at his full speed.
    pub(crate) runs: bool,
    /// Whether he flees, or runs past the other.
    pub(crate) turns_his_back: bool,
}

/// The kinds that are in one fighter's favour, and those that are against him.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    favour: EnumSet<Kind>,
    against: EnumSet<Kind>,
    /// What a variant's shot at a melee attacker costs beyond the 1 of an unsuitable weapon.
    point_blank: i32,
}

impl Edge {
    pub(crate) const NONE: Self =
        Self { favour: EnumSet::new(), against: EnumSet::new(), point_blank: 0 };

    /// How circumstances stand for the first of two. The other's disadvantage is his advantage.
    #[inline(always)]
    pub(crate) fn between(
        own: &Stance,
        other: &Stance,
        conditions: &Conditions,
        variant: &Variant,
    ) -> Self {
        let (mine, his) =
            (own.edge(other, conditions, variant), other.edge(own, conditions, variant));
        Self {
            favour: mine.favour | his.against,
            against: mine.against | his.favour,
            point_blank: mine.point_blank - his.point_blank,
        }
    }

    /// Each kind is worth 1 however many causes it has, and cancels if it holds for both sides.
    #[inline]
    pub(crate) fn total(self) -> i32 {
        self.favour.len() as i32 - self.against.len() as i32 + self.point_blank
    }

    pub(crate) fn terms(self) -> impl Iterator<Item = Term> {
        Kind::ALL.iter().map(move |kind| {
            let worth =
                i32::from(self.favour.contains(*kind)) - i32::from(self.against.contains(*kind));
            let more = if *kind == Kind::UnsuitableWeapon { self.point_blank } else { 0 };
            (Source::Circumstance(*kind), worth + more)
        })
    }
}

impl Stance {
    /// Only what bears on his action counts.
    #[inline(always)]
    fn edge(&self, other: &Self, conditions: &Conditions, variant: &Variant) -> Edge {
        let (mut favour, mut against) = (EnumSet::new(), EnumSet::new());
        for condition in conditions.in_force_on(self.who) {
            let counts = condition.bears_on.contains(self.doing)
                && condition.against.is_none_or(|only| only == other.who.into());
            match condition.kind.filter(|_| counts) {
                Some(Kind::RunningTarget) if other.doing != Activity::Shooting => {}
                Some(Kind::Cover) if condition.is_of_the_place() && self.gait.sets_off => {}
                Some(kind) if condition.advantage => favour |= kind,
                Some(kind) => against |= kind,
                None => {}
            }
        }
        against.extend(self.serious_wounds.iter().filter_map(|part| part.hinders(self.doing)));
        if self.gait.runs && other.doing == Activity::Shooting {
            favour.insert(Kind::RunningTarget);
        }
        if self.gait.turns_his_back && other.doing == Activity::Melee {
            against.insert(Kind::FromBehind);
        }
        // Shooting at a melee attacker (Czech: střelba na útočníka zblízka).
        let mut point_blank = 0;
        if self.needs_room && other.doing == Activity::Melee && variant.point_blank < 0 {
            against.insert(Kind::UnsuitableWeapon);
            point_blank = variant.point_blank + 1;
        }
        // One who cannot move at all can make no use of an advantage.
        if self.is_helpless && self.doing == Activity::Defence {
            favour = EnumSet::new();
        }
        Edge { favour, against, point_blank }
    }
}
