//! How long advantages and disadvantages last (Czech: trvání výhod a nevýhod).

use dice_core::Who;

use crate::{
    Activity, Circumstance, Error, Intent, Kind, Lasts, Movement, Problem, Restriction, State,
    error::require, scene::Somebody, set::Set,
};

/// A circumstance in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) on: Who,
    pub(crate) kind: Option<Kind>,
    pub(crate) advantage: bool,
    pub(crate) bears_on: Set<Activity>,
    pub(crate) against: Option<Somebody>,
    pub(crate) lasts: Lasts,
    pub(crate) rounds: Option<u16>,
    pub(crate) by: Option<Somebody>,
    pub(crate) restricts: Option<Restriction>,
    /// Just bought, and not in force until stock is next taken of him.
    pub(crate) is_waiting: bool,
    /// Bought in this round. One that lasts a round has the next in which to count.
    pub(crate) has_next_round: bool,
}

impl Condition {
    /// Whether it is cover that he leaves behind when he moves, as that of a spell is not.
    pub(crate) fn is_of_the_place(&self) -> bool {
        self.kind == Some(Kind::Cover) && self.rounds.is_none()
    }
}

impl Circumstance {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let says_something = self.kind.is_some() || self.restricts.is_some();
        require(says_something, "kind", Problem::EmptyCircumstance)?;
        let has_holder = self.lasts != Some(Lasts::Held) || self.by.is_some();
        require(has_holder, "by", Problem::NeededWith { other: "held" })?;
        let has_worth = self.against.is_none() || self.kind.is_some();
        require(has_worth, "kind", Problem::NeededWith { other: "against" })?;
        self.check_ranges()
    }

    /// A disadvantage that a success buys, as sand in the eyes. He has to clear it, unless it is
    /// of a kind that lasts only a round.
    pub(crate) fn inflicted(kind: Kind) -> Self {
        let lasts = if kind.lasts() == Lasts::Round { Lasts::Round } else { Lasts::UntilCleared };
        Self::from(kind).advantage(false).lasts(lasts)
    }

    /// It in play, with the defaults of its kind.
    pub(crate) fn on(&self, who: Who, by: Option<Somebody>) -> Condition {
        let bears_on = self.kind.map_or(Activity::ALL, Kind::bears_on);
        let lasts = match (by, self.rounds) {
            (Some(_), _) => Lasts::Held,
            (None, Some(_)) => Lasts::Situation,
            (None, None) => self.kind.map_or(Lasts::Situation, Kind::lasts),
        };
        Condition {
            on: who,
            kind: self.kind,
            advantage: self.advantage.unwrap_or(self.kind.is_some_and(Kind::is_advantage)),
            bears_on: self.bears_on.as_deref().unwrap_or(bears_on).iter().collect(),
            against: None,
            lasts: self.lasts.unwrap_or(lasts),
            rounds: self.rounds.and_then(|rounds| rounds.try_into().ok()),
            by,
            restricts: self.restricts,
            is_waiting: false,
            has_next_round: false,
        }
    }
}

impl State {
    pub(crate) fn in_force_on(&self, who: Who) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().filter(move |c| c.on == who && !c.is_waiting)
    }

    /// Whether a restriction is in force on him.
    pub(crate) fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.in_force_on(who).any(|condition| condition.restricts == Some(restriction))
    }

    /// The first of these restrictions that is in force on him.
    pub(crate) fn first_of(&self, who: Who, restrictions: &[Restriction]) -> Option<Restriction> {
        restrictions.iter().copied().find(|restriction| self.is(who, *restriction))
    }

    /// A block stops him from the moment that it is bought, as that is all that it is for.
    pub(crate) fn is_blocked(&self, who: Who) -> bool {
        self.conditions.iter().any(|c| c.on == who && c.restricts == Some(Restriction::Blocked))
    }

    /// Lays a condition on somebody. It waits, so that both halves of a tie meet the same state.
    pub(crate) fn impose(&mut self, condition: Condition) {
        let has_next_round = condition.lasts == Lasts::Round;
        let condition = Condition { is_waiting: true, has_next_round, ..condition };
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
    }

    /// Puts in force what waits on him. What he was under already is not listed twice.
    pub(crate) fn enforce(&mut self, who: Who) {
        while let Some(at) = self.conditions.iter().position(|c| c.on == who && c.is_waiting) {
            self.conditions[at].is_waiting = false;
            if self.conditions[..at].contains(&self.conditions[at]) {
                self.conditions.remove(at);
            }
        }
    }

    /// At a round's end, what lasts one round lapses, and spells and poisons have one round less.
    pub(crate) fn let_circumstances_run_out(&mut self) {
        self.conditions.retain_mut(|condition| {
            condition.rounds = condition.rounds.map(|left| left - 1);
            let is_over = condition.lasts == Lasts::Round || condition.rounds == Some(0);
            std::mem::take(&mut condition.has_next_round) || !is_over
        });
    }

    /// What lasts one round, and has borne on a clash of his in this one, gets no other.
    pub(crate) fn let_it_have_counted(&mut self, who: Who) {
        let in_force = self.conditions.iter_mut().filter(|it| it.on == who && !it.is_waiting);
        in_force.for_each(|condition| condition.has_next_round = false);
    }

    /// Ends the holds of `by` on him, or only those of one restriction. One taken just now stays.
    pub(crate) fn break_holds(&mut self, on: Who, by: Who, only: Option<Restriction>) {
        self.conditions.retain(|c| {
            let is_his = c.on == on && c.by == Some(Somebody::Present(by)) && !c.is_waiting;
            !(is_his && (only.is_none() || only == c.restricts))
        });
    }

    pub(crate) fn end_holds_by(&mut self, holder: Who) {
        self.conditions
            .retain(|c| c.lasts != Lasts::Held || c.by != Some(Somebody::Present(holder)));
    }

    /// A hold ends when the holder turns to somebody else or is out, or the two have parted.
    pub(crate) fn let_go(&mut self) {
        let fighters = &self.fighters;
        self.conditions.retain(|condition| match (condition.lasts, condition.by) {
            (Lasts::Held, Some(Somebody::Present(holder))) => {
                let holder = &fighters[holder];
                holder.status.position == fighters[condition.on].status.position
                    && holder.status.stands()
                    && holder.plan.intent.stays_with(condition.on)
            }
            _ => true,
        });
    }
}

impl Intent {
    fn stays_with(&self, held: Who) -> bool {
        let attacks_no_other = self.targets.is_empty() || self.targets.contains(held);
        let tends_no_other =
            self.victim().or(self.patient()).or(self.aims_at()).is_none_or(|other| other == held);
        let stays = self.movement == Movement::Stay || self.movement == Movement::Approach(held);
        attacks_no_other && tends_no_other && stays
    }
}
