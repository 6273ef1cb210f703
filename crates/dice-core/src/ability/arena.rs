//! When what abilities do takes hold. Their effects set off no ability, so all of it ends.

use super::ledger::{Act, Effect};
use super::occasion::{AMOUNT, Acts};
use super::{Abilities, Blow, Counter, Does, Ledger, Meeting, Moment, Readable, Told};
use crate::{Chance, Group, Who, in_range, notation::Formula};

/// A fight in progress, for abilities to act on.
pub trait Arena: Readable {
    /// What the game tells a table.
    type Event: From<Told>;

    /// Its counters and timers.
    fn ledger_mut(&mut self) -> &mut Ledger;
    /// His hit points, and how many more healing could give him.
    fn health(&self, who: Who) -> (i32, i32);
    /// Gives him back some of those.
    fn heal(&mut self, who: Who, points: i32, chance: &mut impl Chance<Self::Event>);
    /// Takes hit points, past any armour.
    fn harm(&mut self, who: Who, points: i32, chance: &mut impl Chance<Self::Event>);
}

/// What abilities add to a roll or a hit: each one's name, and its part.
#[derive(Clone, Debug, Default)]
pub struct Added<'a> {
    /// The parts.
    pub parts: Vec<(&'a str, i32)>,
    /// Their sum.
    pub total: i32,
}

impl Added<'_> {
    /// Nothing.
    pub const NONE: Self = Self { parts: Vec::new(), total: 0 };

    /// These and some more.
    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        self.parts.extend(more.parts);
        Self { total: self.total + more.total, ..self }
    }
}

impl Abilities {
    /// What his abilities add at this moment. A counter that they use falls at once.
    #[inline(always)]
    pub fn add_up<A: Arena>(
        &self,
        moment: Moment,
        meeting: Meeting<'_>,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) -> Added<'_> {
        if self.has(meeting.who, moment) {
            self.act(moment, meeting, arena, chance)
        } else {
            Added::NONE
        }
    }

    /// What the attacker's abilities add to the damage of a `blow` with one wound, and then the target's.
    pub fn add_to_damage<A: Arena>(
        &self,
        (attacker, target): (Option<Who>, Who),
        blow: Blow<'_>,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) -> [Added<'_>; 2] {
        let taking = Meeting { who: target, other: attacker, blow };
        let dealing = taking
            .reversed()
            .map_or(Added::NONE, |it| self.add_up(Moment::Dealing, it, arena, chance));
        let wound = blow.wounds.first().map(|&(kind, points)| (kind, points + dealing.total));
        let blow = Blow { wounds: wound.as_slice(), ..blow };
        [dealing, self.add_up(Moment::Taking, Meeting { blow, ..taking }, arena, chance)]
    }

    /// A `blow` has landed. What the abilities of the two do about it waits until it is [settled](Self::settle).
    pub fn landed<A: Arena>(
        &self,
        (attacker, target): (Option<Who>, Who),
        blow: Blow<'_>,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) {
        let taken = Meeting { who: target, other: attacker, blow };
        if let Some(dealt) = taken.reversed() {
            self.note_damage(dealt.who, blow.points(None).unwrap_or(0), arena);
            self.add_up(Moment::Dealt, dealt, arena, chance);
        }
        self.add_up(Moment::Taken, taken, arena, chance);
    }

    /// From now until it is [settled](Self::settle), abilities see the fight as it is now.
    pub fn hold_still(&self, arena: &mut impl Arena) {
        if !self.sight.held.is_empty() || self.has_own() {
            let mut began = std::mem::take(&mut arena.ledger_mut().pages().began);
            began.clear();
            self.sight.write_numbers(arena, &mut began);
            arena.ledger_mut().pages().began = began;
        }
    }

    /// Takes 1 off a counter of his, for an action or for the ability of this name.
    pub fn spend<A: Arena>(
        &self,
        (who, name): (Who, &str),
        counter: Counter,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) {
        let now = self.count(arena.ledger(), who, counter) - 1;
        arena.ledger_mut().pages().counts[self.sight.cell(who, counter)] = now;
        let counter = || Some(self.name_of(counter).into());
        chance
            .tell(|| Told { counter: counter(), now, ..Told::new(who, name, Does::Use, 1) }.into());
    }

    /// What waits takes hold: first harm, counters and timers, and then healing for those who still stand.
    pub fn settle<A: Arena>(&self, arena: &mut A, chance: &mut impl Chance<A::Event>) {
        let pages = arena.ledger_mut().pages();
        pages.began.clear();
        if !pages.pending.is_empty() {
            self.take_hold(None, arena, chance);
        }
    }

    /// The abilities of all who stand act at once, and then timers fall.
    pub fn end_round<A: Arena>(&self, arena: &mut A, chance: &mut impl Chance<A::Event>) {
        let standing = arena.standing();
        for who in (standing & self.bearers[Moment::RoundEnd as usize]).iter() {
            self.act(Moment::RoundEnd, Meeting::alone(who, None), arena, chance);
        }
        self.take_hold(Some(standing), arena, chance);
        let (pages, columns) = (arena.ledger_mut().pages(), &self.sight.names.columns);
        pages.rounds = (pages.rounds + 1).min(self.horizon.saturating_sub(1));
        for (place, timer) in columns.iter().enumerate().filter(|(_, it)| it.is_timer) {
            let each = Who::each(pages.counts[place..].iter_mut().step_by(columns.len()));
            for (who, left) in each.filter(|(_, left)| **left > 0) {
                *left -= 1;
                if *left == 0 && standing.contains(who) {
                    let counter = || Some(timer.name.clone());
                    chance.tell(|| {
                        Told { counter: counter(), ..Told::new(who, "", Does::Lapse, 0) }.into()
                    });
                }
            }
        }
    }

    #[inline(never)]
    fn act<A: Arena>(
        &self,
        moment: Moment,
        meeting: Meeting<'_>,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) -> Added<'_> {
        let (who, mut acts, mut added) = (meeting.who, Acts::new(), Added::NONE);
        let mut dice = |formula: &Formula, name: &str| {
            formula.roll_for(chance, || Told::new(who, name, Does::Roll, 0).into())
        };
        if let Err(error) = self.ask((moment, meeting), arena, &mut dice, &mut acts) {
            arena.ledger_mut().fail(error);
        }
        for act in acts {
            match act.effect {
                Effect::Use(counter) => self.spend((who, self.name(act)), counter, arena, chance),
                Effect::Add => {
                    added.parts.push((self.name(act), act.amount));
                    added.total += act.amount;
                }
                _ => arena.ledger_mut().pages().pending.push(act),
            }
        }
        added
    }

    /// Healing comes to those who are `healed`, or else to those who stand after the harm.
    fn take_hold<A: Arena>(
        &self,
        healed: Option<Group>,
        arena: &mut A,
        chance: &mut impl Chance<A::Event>,
    ) {
        let mut pending = std::mem::take(&mut arena.ledger_mut().pages().pending);
        for act in pending.iter().filter(|it| it.effect != Effect::Heal) {
            self.carry_out(*act, arena, chance);
        }
        let healed = healed.unwrap_or_else(|| arena.standing());
        for act in
            pending.drain(..).filter(|it| it.effect == Effect::Heal && healed.contains(it.on))
        {
            self.carry_out(act, arena, chance);
        }
        arena.ledger_mut().pages().pending = pending;
    }

    fn carry_out<A: Arena>(&self, act: Act, arena: &mut A, chance: &mut impl Chance<A::Event>) {
        let (Act { by, on: target, amount, .. }, (hp, lost)) = (act, arena.health(act.on));
        let told = |does, amount, counter: Option<Counter>, now| {
            let counter = counter.map(|it| self.name_of(it).into());
            Told { target, counter, now, ..Told::new(by, self.name(act), does, amount) }.into()
        };
        let (does, counter, now) = match act.effect {
            Effect::Heal if lost > 0 => {
                let points = amount.min(lost);
                chance.tell(|| told(Does::Heal, points, None, hp + points));
                return arena.heal(target, points, chance);
            }
            Effect::Harm => {
                chance.tell(|| told(Does::Harm, amount, None, hp.saturating_sub(amount)));
                self.note_damage(by, if by == target { 0 } else { amount }, arena);
                return arena.harm(target, amount, chance);
            }
            Effect::Count(counter) => {
                (Does::Count, counter, self.count(arena.ledger(), target, counter) + amount)
            }
            Effect::Time(timer) => (Does::Time, timer, amount),
            Effect::Heal | Effect::Add | Effect::Use(_) => return,
        };
        let path = || {
            format!(
                "{}.counters.{}",
                self.entries[usize::from(act.ability)].path,
                self.name_of(counter)
            )
        };
        match in_range("", now, AMOUNT) {
            Ok(()) => arena.ledger_mut().pages().counts[self.sight.cell(target, counter)] = now,
            Err(super::Error { problem, .. }) => {
                arena.ledger_mut().fail(super::Error::new(path(), problem))
            }
        }
        chance.tell(|| told(does, amount, Some(counter), now));
    }

    fn note_damage(&self, by: Who, points: i32, arena: &mut impl Arena) {
        if self.counts_damage {
            arena.ledger_mut().note_damage(by, points.unsigned_abs());
        }
    }

    fn name(&self, act: Act) -> &str {
        self.entries[usize::from(act.ability)].ability.name()
    }
}
