//! Adding up advantages and disadvantages (Czech: sčítání výhod a nevýhod).

use dice_core::Who;

use crate::{
    Activity, Kind, Movement, Source, State, Use,
    arms::Arms,
    event::Term,
    scene::{Scene, Somebody},
    set::Set,
};

/// One side of a clash, and what he is doing in it.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    who: Who,
    doing: Activity,
    /// With a bow, a crossbow or a spell. A thrown weapon is as handy at arm's length.
    needs_room: bool,
}

impl Stance {
    /// He attacks with `arms`, or else defends.
    pub(crate) fn of(who: Who, arms: Option<&Arms>) -> Self {
        let needs_room = arms.is_some_and(|arms| {
            arms.spell.is_some() || matches!(arms.weapon.used, Use::Bow | Use::Crossbow)
        });
        Self { who, doing: arms.map_or(Activity::Defence, Arms::activity), needs_room }
    }

    pub(crate) fn racing(who: Who) -> Self {
        Self { who, doing: Activity::Melee, needs_room: false }
    }
}

/// The kinds that are in one fighter's favour, and those that are against him.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    favour: Set<Kind>,
    against: Set<Kind>,
    /// What a variant's shot at a melee attacker costs beyond the 1 of an unsuitable weapon.
    point_blank: i32,
}

impl Edge {
    /// Each kind is worth 1 however many causes it has, and cancels if it holds for both sides.
    pub(crate) fn total(self) -> i32 {
        self.favour.len() - self.against.len() + self.point_blank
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

impl Scene {
    /// How circumstances stand for the first of two. The other's disadvantage is his advantage.
    pub(crate) fn edge(&self, state: &State, own: Stance, other: Stance) -> Edge {
        let (mine, his) = (self.own_edge(state, own, other), self.own_edge(state, other, own));
        Edge {
            favour: mine.favour.union(his.against),
            against: mine.against.union(his.favour),
            point_blank: mine.point_blank - his.point_blank,
        }
    }

    /// Only what bears on his action counts.
    fn own_edge(
        &self,
        state: &State,
        Stance { who, doing, needs_room }: Stance,
        other: Stance,
    ) -> Edge {
        let (mut favour, mut against) = (Set::<Kind>::EMPTY, Set::<Kind>::EMPTY);
        for condition in state.in_force_on(who) {
            let counts = condition.bears_on.contains(doing)
                && condition.against.is_none_or(|only| only == Somebody::Present(other.who));
            match condition.kind.filter(|_| counts) {
                Some(Kind::RunningTarget) if other.doing != Activity::Shooting => {}
                Some(Kind::Cover) if condition.is_of_the_place() && self.sets_off(state, who) => {}
                Some(kind) if condition.advantage => favour.insert(kind),
                Some(kind) => against.insert(kind),
                None => {}
            }
        }
        for part in state.status(who).serious_wounds.iter() {
            part.hinders(doing).into_iter().for_each(|kind| against.insert(kind));
        }
        if other.doing == Activity::Shooting && self.is_running(state, who) {
            favour.insert(Kind::RunningTarget);
        }
        let flees = matches!(state.intent(who).movement, Movement::Flee(_));
        if other.doing == Activity::Melee && (flees || self.runs_past(state, who, other.who)) {
            against.insert(Kind::FromBehind);
        }
        // Shooting at a melee attacker (Czech: střelba na útočníka zblízka).
        let mut point_blank = 0;
        if other.doing == Activity::Melee && needs_room && self.variant.point_blank < 0 {
            against.insert(Kind::UnsuitableWeapon);
            point_blank = self.variant.point_blank + 1;
        }
        // One who cannot move at all can make no use of an advantage.
        if doing == Activity::Defence && self.is_helpless(state, who) {
            favour = Set::EMPTY;
        }
        Edge { favour, against, point_blank }
    }
}
