//! How long advantages and disadvantages last (Czech: trvání výhod a nevýhod).

use dice_core::{Who, cast::Somebody};
use enumset::EnumSet;

use super::{Activity, Kind, Lasts, Restriction};

/// A circumstance in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) on: Who,
    pub(crate) kind: Option<Kind>,
    pub(crate) advantage: bool,
    pub(crate) bears_on: EnumSet<Activity>,
    pub(crate) against: Option<Somebody>,
    pub(crate) lasts: Lasts,
    pub(crate) rounds: Option<u16>,
    pub(crate) by: Option<Somebody>,
    pub(crate) restricts: Option<Restriction>,
    /// Just bought, and not in force until stock is next taken of him.
    pub(crate) is_waiting: bool,
    /// Bought in this round. One that lasts some rounds counts them from the next.
    pub(crate) has_next_round: bool,
}

impl Condition {
    /// One with the defaults of its kind.
    pub(crate) fn new(on: Who, kind: Option<Kind>) -> Self {
        Self {
            on,
            kind,
            advantage: kind.is_some_and(Kind::is_advantage),
            bears_on: kind.map_or(EnumSet::all(), Kind::bears_on),
            against: None,
            lasts: kind.map_or(Lasts::Situation, Kind::lasts),
            rounds: None,
            by: None,
            restricts: None,
            is_waiting: false,
            has_next_round: false,
        }
    }

    /// A disadvantage that a success buys, as sand in the eyes. He has to clear it, unless it is
    /// of a kind that lasts only a round.
    pub(crate) fn inflicted(on: Who, kind: Kind) -> Self {
        let lasts = if kind.lasts() == Lasts::Round { Lasts::Round } else { Lasts::UntilCleared };
        Self { advantage: false, lasts, ..Self::new(on, Some(kind)) }
    }

    /// Whether it is cover that he leaves behind when he moves, as that of a spell is not.
    pub(crate) fn is_of_the_place(&self) -> bool {
        self.kind == Some(Kind::Cover) && self.rounds.is_none()
    }
}

dice_core::clone_in_place! {
    /// Everybody's circumstances.
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Conditions {
        pub(crate) all: Vec<Condition>,
    }
}

impl Conditions {
    #[inline]
    pub(crate) fn in_force_on(&self, who: Who) -> impl Iterator<Item = &Condition> {
        self.all.iter().filter(move |c| c.on == who && !c.is_waiting)
    }

    /// Whether a restriction is in force on him.
    #[inline]
    pub(crate) fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.in_force_on(who).any(|condition| condition.restricts == Some(restriction))
    }

    /// The first of these restrictions that is in force on him.
    pub(crate) fn first_of(&self, who: Who, restrictions: &[Restriction]) -> Option<Restriction> {
        restrictions.iter().copied().find(|restriction| self.is(who, *restriction))
    }

    /// Whether both his arms are pinned.
    #[inline]
    pub(crate) fn has_no_arm(&self, who: Who) -> bool {
        self.in_force_on(who).filter(|it| it.restricts == Some(Restriction::ArmPinned)).count() > 1
    }

    /// A block stops him from the moment that it is bought, as that is all that it is for.
    pub(crate) fn is_blocked(&self, who: Who) -> bool {
        self.all.iter().any(|c| c.on == who && c.restricts == Some(Restriction::Blocked))
    }

    /// Lays a condition on somebody. It waits, so that both halves of a tie meet the same state.
    pub(crate) fn impose(&mut self, condition: Condition) {
        let has_next_round = condition.lasts == Lasts::Round || condition.rounds.is_some();
        let condition = Condition { is_waiting: true, has_next_round, ..condition };
        if !self.all.contains(&condition) {
            self.all.push(condition);
        }
    }

    /// Puts in force what waits on him. What he was under already is not listed twice.
    #[inline]
    pub(crate) fn enforce(&mut self, who: Who) {
        while let Some(at) = self.all.iter().position(|c| c.on == who && c.is_waiting) {
            self.all[at].is_waiting = false;
            if self.all[..at].contains(&self.all[at]) {
                self.all.remove(at);
            }
        }
    }

    /// At a round's end, what lasts one round lapses, and spells and poisons have one round less.
    pub(crate) fn run_out(&mut self) {
        self.all.retain_mut(|condition| {
            if std::mem::take(&mut condition.has_next_round) {
                return true;
            }
            condition.rounds = condition.rounds.map(|left| left - 1);
            condition.lasts != Lasts::Round && condition.rounds != Some(0)
        });
    }

    /// What lasts one round, and has borne on a clash of his in this one, gets no other.
    pub(crate) fn let_it_have_counted(&mut self, who: Who) {
        let in_force = self.all.iter_mut().filter(|it| it.on == who && !it.is_waiting);
        in_force.for_each(|condition| condition.has_next_round = false);
    }

    /// Ends the holds of `by` on him, or only those of one restriction. One taken just now stays.
    pub(crate) fn break_holds(&mut self, on: Who, by: Who, only: Option<Restriction>) {
        self.all.retain(|c| {
            let is_his = c.on == on && c.by == Some(by.into()) && !c.is_waiting;
            !(is_his && (only.is_none() || only == c.restricts))
        });
    }

    pub(crate) fn end_holds_by(&mut self, holder: Who) {
        self.all.retain(|c| c.lasts != Lasts::Held || c.by != Some(holder.into()));
    }

    /// Ends those of his that are `over`.
    pub(crate) fn lift(&mut self, who: Who, over: impl Fn(&Condition) -> bool) {
        self.all.retain(|condition| condition.on != who || !over(condition));
    }
}
