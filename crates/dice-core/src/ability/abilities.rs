//! A scene's checked abilities, and what they make of a [`Ledger`].

use std::cell::OnceCell;

use super::ledger::{Effect, Pages};
use super::names::{Names, Number};
use super::occasion::{Acts, Entry};
use super::sight::Sight;
use super::{Balance, Counter, Counts, Error, Ledger, Meeting, Moment, Occasion, Readable};
use crate::{Group, Who, cast::Cast, notation::Formula};

/// All the abilities, counters and timers of a scene, checked once.
///
/// A game keeps this beside its sheets, and a [`Ledger`] in its state. It calls [`add_up`](Self::add_up)
/// where it makes up a roll or a hit, [`landed`](Self::landed) for a wound, and
/// [`end_round`](Self::end_round). Both fight crates do so in `fight/moments.rs`.
#[derive(Clone, Debug)]
pub struct Abilities {
    pub(super) sight: Sight,
    pub(super) entries: Vec<Entry>,
    /// Each fighter's entries for each moment.
    pub(super) borne: Vec<[Vec<u16>; Moment::ALL.len()]>,
    pub(super) bearers: [Group; Moment::ALL.len()],

    /// What any ability or order reads.
    pub(super) read: Vec<Number>,

    /// The round from which on nothing can tell one from the next, so that states merge again.
    pub(super) horizon: u16,
    pub(super) counts: Vec<i32>,
    /// Whether the ledger has the damage that each has done, which makes exact odds much dearer.
    pub counts_damage: bool,
}

impl Abilities {
    pub(super) fn of(names: Names, cast: &Cast) -> Self {
        let enemies = Vec::from_iter(cast.everybody().iter().map(|who| cast.enemies_of(who)));
        let (entries, bearers, read, horizon, counts, counts_damage) = Default::default();
        let borne = vec![Default::default(); enemies.len()];
        Self {
            sight: Sight { names, enemies, held: Vec::new() },
            entries,
            borne,
            bearers,
            read,
            horizon,
            counts,
            counts_damage,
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
        self.sight.names.number(name).is_ok_and(|number| self.read.contains(&number))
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
        let columns = self.sight.names.columns.iter().enumerate().filter(|(_, it)| !it.is_timer);
        columns.map(|(place, it)| (Counter::at(place), &*it.name, it.holders))
    }

    /// A counter's name.
    pub fn name_of(&self, counter: Counter) -> &str {
        &self.sight.column(counter).name
    }

    /// What somebody's counter stands at.
    pub fn count(&self, ledger: &Ledger, who: Who, counter: Counter) -> i32 {
        self.sight.count(ledger, who, counter)
    }

    /// What an outcome keeps of a ledger.
    #[inline]
    pub fn balance(&self, ledger: &Ledger) -> Balance {
        let Some(pages) = &ledger.pages else { return Balance::default() };
        let each = pages.counts.iter().zip(self.sight.names.columns.iter().cycle());
        let counts = each.map(|(count, it)| if it.is_timer { 0 } else { *count }).collect();
        let dealt = if self.counts_damage { pages.dealt.clone() } else { Vec::new() };
        Balance { counts, columns: self.sight.names.columns.len() as u8, dealt }
    }

    /// His counters and his timers, for his sheet: those that it had, and any other that is not 0.
    pub fn written(&self, ledger: &Ledger, who: Who) -> [Counts; 2] {
        [false, true].map(|is_timer| {
            let columns = self
                .sight
                .names
                .columns
                .iter()
                .enumerate()
                .filter(|(_, it)| it.is_timer == is_timer);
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
        let same = |number| self.sight.names.number(old.sight.names.name_of(number)).ok();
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
            self.sight.write_numbers(now, &mut began);
        }
        for (row, old_row) in began
            .chunks_mut(self.sight.held.len() + 1)
            .zip(before.began.chunks(old.sight.held.len() + 1))
        {
            row[self.sight.held.len()] = old_row[old.sight.held.len()];
            for (number, value) in old.sight.held.iter().zip(old_row) {
                let place = self.sight.held.iter().position(|it| Some(*it) == same(*number));
                place.into_iter().for_each(|place| row[place] = *value);
            }
        }
        let pages = ledger.pages();
        (pages.pending, pages.began, pages.dealt) =
            (pending.collect(), began, before.dealt.clone());
        ledger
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
            let (sight, fault) = (&self.sight, OnceCell::new());
            let mut now = Occasion {
                sight,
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
