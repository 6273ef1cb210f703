//! A scene's checked abilities, and what they make of a [`Ledger`].

use std::{cell::OnceCell, sync::Arc};

use super::ledger::{Effect, Pages};
use super::names::{Column, Names, Number};
use super::occasion::Acts;
use super::{
    Ability, Balance, Bearer, Counter, Counts, Error, Ledger, Meeting, Moment, Occasion, Readable,
};
use crate::{Group, Who, cast::Cast, notation::Formula};

/// All the abilities, counters and timers of a scene, checked once.
///
/// A game keeps this beside its sheets, and a [`Ledger`] in its state. It calls [`add_up`](Self::add_up)
/// where it makes up a roll or a hit, [`landed`](Self::landed) for a wound, and
/// [`end_round`](Self::end_round). Both fight crates do so in `fight/moments.rs`.
#[derive(Clone, Debug)]
pub struct Abilities {
    pub(super) names: Names,
    pub(super) entries: Vec<Entry>,
    /// Each fighter's entries for each moment.
    pub(super) borne: Vec<[Vec<u16>; Moment::ALL.len()]>,
    pub(super) bearers: [Group; Moment::ALL.len()],
    pub(super) enemies: Vec<Group>,
    /// What any ability or order reads.
    pub(super) read: Vec<Number>,
    /// What is read within a round.
    pub(super) held: Vec<Number>,
    /// The round from which on nothing can tell one from the next, so that states merge again.
    pub(super) horizon: u16,
    counts: Vec<i32>,
    /// Whether the ledger has the damage that each has done, which makes exact odds much dearer.
    pub counts_damage: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) ability: Arc<dyn Ability>,
    pub(super) path: String,
    pub(super) names: Vec<(String, Number)>,
    pub(super) damage_type: Option<usize>,
    pub(super) is_own: bool,
}

impl Abilities {
    pub(super) fn of(names: Names, cast: &Cast) -> Self {
        let enemies = Vec::from_iter(cast.everybody().iter().map(|who| cast.enemies_of(who)));
        let (entries, bearers, read, held, horizon, counts, counts_damage) = Default::default();
        let borne = vec![Default::default(); enemies.len()];
        Self { names, entries, borne, bearers, enemies, read, held, horizon, counts, counts_damage }
    }

    pub(super) fn open_ledger(&mut self, sheets: &[Bearer<'_>]) {
        self.counts = vec![0; sheets.len() * self.names.columns.len()];
        for (who, sheet) in Who::each(sheets) {
            for (name, count) in sheet.counters.iter().chain(sheet.timers) {
                if let Ok(Number::Counter(counter)) = self.names.number(name) {
                    let cell = self.cell(who, counter);
                    self.counts[cell] = *count;
                }
            }
        }
    }

    /// The ledger as the sheets have it, in the round of this number.
    pub fn ledger(&self, round: u32) -> Ledger {
        let rounds = round.min(self.horizon.into()).saturating_sub(1) as u16;
        let pages = || Box::new(Pages { counts: self.counts.clone(), rounds, ..Pages::default() });
        Ledger { pages: (!self.is_empty()).then(pages) }
    }

    /// Whether a game has nothing to tell it of.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.counts.is_empty()
            && self.horizon == 0
            && !self.counts_damage
    }

    /// Whether he has an ability for this moment.
    #[inline(always)]
    pub fn has(&self, who: Who, moment: Moment) -> bool {
        self.bearers[moment as usize].contains(who)
    }

    /// Whether any ability or order reads the number of this name.
    pub fn reads(&self, name: &str) -> bool {
        self.names.number(name).is_ok_and(|number| self.read.contains(&number))
    }

    /// Whether any is written in Rust, and so may look at anybody.
    pub fn has_own(&self) -> bool {
        self.entries.iter().any(|it| it.is_own)
    }

    /// Whether any acts on only one type of damage.
    pub fn tells_types_apart(&self) -> bool {
        self.entries.iter().any(|it| it.damage_type.is_some())
    }

    /// Each counter's name, and those who have it or may come to.
    pub fn counters(&self) -> impl Iterator<Item = (Counter, &str, Group)> {
        let columns = self.names.columns.iter().enumerate().filter(|(_, it)| !it.is_timer);
        columns.map(|(place, it)| (Counter::at(place), &*it.name, it.holders))
    }

    /// A counter's name.
    pub fn name_of(&self, counter: Counter) -> &str {
        &self.column(counter).name
    }

    /// What somebody's counter stands at.
    pub fn count(&self, ledger: &Ledger, who: Who, counter: Counter) -> i32 {
        let counts = ledger.pages.as_ref().map_or(&[][..], |it| &it.counts);
        counts.get(self.cell(who, counter)).copied().unwrap_or(0)
    }

    /// What an outcome keeps of a ledger.
    #[inline]
    pub fn balance(&self, ledger: &Ledger) -> Balance {
        let Some(pages) = &ledger.pages else { return Balance::default() };
        let each = pages.counts.iter().zip(self.names.columns.iter().cycle());
        let counts = each.map(|(count, it)| if it.is_timer { 0 } else { *count }).collect();
        let dealt = if self.counts_damage { pages.dealt.clone() } else { Vec::new() };
        Balance { counts, columns: self.names.columns.len() as u8, dealt }
    }

    /// His counters and his timers, for his sheet: those that it had, and any other that is not 0.
    pub fn written(&self, ledger: &Ledger, who: Who) -> [Counts; 2] {
        [false, true].map(|is_timer| {
            let columns =
                self.names.columns.iter().enumerate().filter(|(_, it)| it.is_timer == is_timer);
            let each = columns.map(|(place, it)| (it, self.count(ledger, who, Counter::at(place))));
            let kept = each.filter(|(it, count)| *count != 0 || it.owners.contains(who));
            kept.map(|(it, count)| (it.name.clone(), count)).collect()
        })
    }

    /// The ledger of a scene that has been amended, with what no sheet shows of the `old` one's.
    pub fn carry_over(&self, (old, before): (&Self, &Ledger), now: &dyn Readable) -> Ledger {
        let mut ledger = now.ledger().clone();
        let Some(before) = before.pages.as_ref().filter(|_| !self.is_empty()) else {
            return ledger;
        };
        let same = |number| self.names.number(old.names.name_of(number)).ok();
        let pending = before.pending.iter().filter_map(|&(mut act)| {
            if let Effect::Count(counter) | Effect::Time(counter) = &mut act.effect {
                let Number::Counter(own) = same(Number::Counter(*counter))? else { return None };
                *counter = own;
            }
            let name = old.entries[usize::from(act.ability)].ability.name();
            act.ability = self.entries.iter().position(|it| it.ability.name() == name)? as u16;
            Some(act)
        });
        let mut began = Vec::new();
        if !before.began.is_empty() {
            self.write_numbers(now, &mut began);
        }
        for (row, old_row) in
            began.chunks_mut(self.held.len() + 1).zip(before.began.chunks(old.held.len() + 1))
        {
            row[self.held.len()] = old_row[old.held.len()];
            for (number, value) in old.held.iter().zip(old_row) {
                let place = self.held.iter().position(|it| Some(*it) == same(*number));
                place.into_iter().for_each(|place| row[place] = *value);
            }
        }
        let pages = ledger.pages();
        (pages.pending, pages.began, pages.dealt) =
            (pending.collect(), began, before.dealt.clone());
        ledger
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

    /// Has each of his abilities for this moment say what it does.
    pub(super) fn ask(
        &self,
        (moment, meeting): (Moment, Meeting<'_>),
        fight: &dyn Readable,
        dice: &mut dyn FnMut(&Formula, &str) -> i64,
        acts: &mut Acts,
    ) -> Result<(), Error> {
        for &place in &self.borne[meeting.who][moment as usize] {
            let entry = &self.entries[usize::from(place)];
            let has_landed =
                |points: &i32| *points > 0 || !matches!(moment, Moment::Dealt | Moment::Taken);
            let Some(points) = meeting.blow.points(entry.damage_type).filter(has_landed) else {
                continue;
            };
            let (abilities, fault) = (self, OnceCell::new());
            let mut now = Occasion {
                abilities,
                entry: (place, entry),
                moment,
                meeting,
                points,
                fight,
                dice,
                acts,
                fault,
            };
            entry.ability.act(&mut now);
            now.fault.into_inner().map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}
