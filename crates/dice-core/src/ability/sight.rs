//! What abilities see of a fight: as it is, or as the round began.

use super::names::{Column, Names, Number};
use super::{Counter, Ledger, Meeting, Readable};
use crate::{Group, Who};

#[derive(Clone, Debug)]
pub(super) struct Sight {
    pub(super) names: Names,
    /// Each fighter's.
    pub(super) enemies: Vec<Group>,
    /// What is read within a round.
    pub(super) held: Vec<Number>,
}

impl Sight {
    pub(super) fn count(&self, ledger: &Ledger, who: Who, counter: Counter) -> i32 {
        let counts = ledger.pages.as_ref().map_or(&[][..], |it| &it.counts);
        counts.get(self.cell(who, counter)).copied().unwrap_or(0)
    }

    pub(super) fn column(&self, counter: Counter) -> &Column {
        &self.names.columns[counter.place()]
    }

    pub(super) fn cell(&self, who: Who, counter: Counter) -> usize {
        who.index() * self.names.columns.len() + counter.place()
    }

    /// Each fighter's row of what is `held`, and last whether he stands.
    pub(super) fn write_numbers(&self, fight: &dyn Readable, into: &mut Vec<i32>) {
        for who in Who::all(self.enemies.len()) {
            into.extend(
                self.held.iter().map(|it| self.read(*it, who, &Meeting::alone(who, None), fight)),
            );
            into.push(fight.standing().contains(who).into());
        }
    }

    fn as_it_began<'a>(
        &self,
        fight: &'a dyn Readable,
    ) -> impl Iterator<Item = &'a [i32]> + use<'a> {
        fight.ledger().pages.as_ref().map_or(&[][..], |it| &it.began).chunks(self.held.len() + 1)
    }

    pub(super) fn standing(&self, fight: &dyn Readable) -> Group {
        let began = Who::each(self.as_it_began(fight)).filter(|(_, row)| row.last() == Some(&1));
        Some(began.map(|(who, _)| who).collect())
            .filter(|it: &Group| !it.is_empty())
            .unwrap_or_else(|| fight.standing())
    }

    pub(super) fn read(
        &self,
        number: Number,
        who: Who,
        meeting: &Meeting<'_>,
        fight: &dyn Readable,
    ) -> i32 {
        if let Some(place) = self.held.iter().position(|it| *it == number)
            && let Some(row) = self.as_it_began(fight).nth(who.index())
        {
            return row[place];
        }
        match number {
            Number::Counter(counter) => self.count(fight.ledger(), who, counter),
            Number::Sheet(place) => fight.number(who, place),
            Number::Allies => (fight.standing() - self.enemies[who] - Group::of(who)).len() as i32,
            Number::Enemies => (fight.standing() & self.enemies[who]).len() as i32,
            Number::Round => 1 + fight.ledger().pages.as_ref().map_or(0, |it| i32::from(it.rounds)),
            Number::Distance => fight.distance(meeting.who, who),
            Number::Melee => meeting.blow.is_melee.into(),
            Number::Spell => meeting.blow.is_spell.into(),
            Number::Margin => meeting.blow.margin,
            Number::Points => meeting.blow.points(None).unwrap_or(0),
        }
    }
}
