//! Advantages and disadvantages: what bears on a clash, counted once for each kind.

use dice_core::Who;

use super::{Arena, State};
use crate::{Activity, BodyPart, Kind, Movement, Restriction, Source, event::Term};

/// The kinds that are in one fighter's favour and those that are against him, one bit each.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    favour: u16,
    against: u16,
}

impl Edge {
    /// Each kind is worth 1, and cancels if it holds for both sides.
    #[inline]
    pub(super) fn total(self) -> i32 {
        self.favour.count_ones() as i32 - self.against.count_ones() as i32
    }

    pub(super) fn terms(self) -> impl Iterator<Item = Term> {
        Kind::ALL.iter().map(move |kind| {
            let holds = |bits: u16| i32::from(bits >> *kind as u16 & 1);
            (Source::Circumstance(*kind), holds(self.favour) - holds(self.against))
        })
    }

    #[inline]
    fn add(&mut self, kind: Kind, advantage: bool) {
        *(if advantage { &mut self.favour } else { &mut self.against }) |= 1 << kind as u16;
    }
}

impl Arena {
    /// How circumstances stand for the first of two, given what each is doing.
    #[inline]
    pub(super) fn edge(&self, state: &State, a: (Who, Activity), b: (Who, Activity)) -> Edge {
        let (mine, his) = (self.own_edge(state, a, b.1), self.own_edge(state, b, a.1));
        Edge { favour: mine.favour | his.against, against: mine.against | his.favour }
    }

    #[inline]
    fn own_edge(&self, state: &State, (who, doing): (Who, Activity), faces: Activity) -> Edge {
        let mut edge = Edge::default();
        for condition in state.conditions.iter().filter(|c| c.on == who && !c.waiting) {
            let Some(kind) = condition.kind else { continue };
            let is_moot = kind == Kind::RunningTarget && faces != Activity::Shooting;
            if condition.bears_on >> doing as u8 & 1 == 1 && !is_moot {
                edge.add(kind, condition.advantage);
            }
        }
        let actor = &state.fighters[who];
        if actor.status.serious != 0 {
            let wounds = BodyPart::ALL.iter().filter(|part| actor.status.is_hurt_in(**part));
            wounds.filter_map(|part| part.hinders(doing)).for_each(|kind| edge.add(kind, false));
        }
        match faces {
            Activity::Shooting if self.is_running(state, who) => {
                edge.add(Kind::RunningTarget, true)
            }
            Activity::Melee if matches!(actor.plan.intent.movement, Movement::Flee(_)) => {
                edge.add(Kind::FromBehind, false);
            }
            _ => {}
        }
        edge
    }
}

impl State {
    /// Whether a restriction is in force on him.
    #[inline]
    pub(crate) fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.conditions
            .iter()
            .any(|c| c.on == who && !c.waiting && c.restricts == Some(restriction))
    }

    /// The first of these restrictions that is in force on him.
    #[inline]
    pub(super) fn first_of(&self, who: Who, restrictions: &[Restriction]) -> Option<Restriction> {
        restrictions.iter().copied().find(|restriction| self.is(who, *restriction))
    }
}
