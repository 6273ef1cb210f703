//! What `@name` can stand for.

use super::{Counter, Ledger, Problem};
use crate::{
    Group, Who,
    cast::{self, look_alike},
};

/// A game's own words, in which its abilities are written.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    /// The numbers and switches that each fighter has. A counter of the same name hides one.
    pub numbers: &'static [&'static [&'static str]],
    /// Its types of damage.
    pub damage_types: &'static [&'static str],
    /// Its fields and its measures, which no counter may be named after.
    pub taken: &'static [&'static [&'static str]],
}

/// A fight as it stands, for abilities to read.
pub trait Readable {
    /// His number at this place among the [vocabulary's](Vocabulary::numbers).
    fn number(&self, who: Who, place: usize) -> i32;
    /// How far apart two are, rounded up.
    fn distance(&self, who: Who, other: Who) -> i32;
    /// Those who are still in it.
    fn standing(&self) -> Group;
    /// Its counters and timers.
    fn ledger(&self) -> &Ledger;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Counter(Counter),
    Sheet(usize),
    Allies,
    Enemies,
    Round,
    Distance,
    Melee,
    Spell,
    Points,
    Margin,
}

impl Number {
    const COMMON: [(&str, Self); 8] = [
        ("allies", Self::Allies),
        ("enemies", Self::Enemies),
        ("round", Self::Round),
        ("distance", Self::Distance),
        ("melee", Self::Melee),
        ("spell", Self::Spell),
        ("points", Self::Points),
        ("margin", Self::Margin),
    ];

    /// Whether each fighter has it, whatever is going on.
    pub(super) fn is_a_fighters(self) -> bool {
        matches!(self, Self::Counter(_) | Self::Sheet(_) | Self::Allies | Self::Enemies)
    }
}

/// A counter or a timer of a scene.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) is_timer: bool,
    /// Those who have it on their sheets.
    pub(super) owners: Group,
    /// Those, and whoever an ability could give it to.
    pub(super) holders: Group,
}

/// All the names of one scene.
#[derive(Clone, Debug)]
pub(super) struct Names {
    pub(super) vocabulary: Vocabulary,
    pub(super) columns: Vec<Column>,
}

impl Names {
    /// Of two that are alike, the first counts.
    pub(super) fn each(&self) -> impl Iterator<Item = (&str, Number)> {
        let columns = self.columns.iter().enumerate();
        let columns = columns.map(|(at, it)| (&*it.name, Number::Counter(Counter::at(at))));
        let sheet = self.vocabulary.numbers.iter().copied().flatten().enumerate();
        columns.chain(sheet.map(|(at, name)| (*name, Number::Sheet(at)))).chain(Number::COMMON)
    }

    pub(super) fn number(&self, name: &str) -> Result<Number, Problem> {
        let found = self.each().find(|(known, _)| same_name(known, name));
        let allowed = || self.each().map(|(name, _)| name.into()).collect();
        found
            .map(|it| it.1)
            .ok_or_else(|| Problem::NoSuchKey { key: name.into(), allowed: allowed() })
    }

    pub(super) fn name_of(&self, number: Number) -> &str {
        self.each().find(|it| it.1 == number).map_or("", |(name, _)| name)
    }

    pub(super) fn counter(&self, name: &str) -> Result<Counter, Problem> {
        let counters = || self.columns.iter().enumerate().filter(|(_, it)| !it.is_timer);
        match counters().find(|(_, it)| same_name(&it.name, name)) {
            Some((place, _)) => Ok(Counter::at(place)),
            None if counters().next().is_none() => Err(Problem::NoCounters { name: name.into() }),
            None => {
                let allowed = counters().map(|(_, it)| it.name.clone()).collect();
                Err(Problem::UnknownName { value: name.into(), allowed })
            }
        }
    }

    /// The column of this name, which is added if it is new.
    pub(super) fn define(&mut self, name: &str, is_timer: bool) -> Result<&mut Column, Problem> {
        let known = self.columns.iter().position(|it| same_name(&it.name, name));
        let taken = self.vocabulary.taken.iter().copied().flatten().copied();
        let mut taken = taken.chain(Number::COMMON.map(|it| it.0)).chain(["other"]);
        if !(1..=100).contains(&name.chars().count()) || name.contains(['.', '"']) {
            return Err(Problem::BadCounterName);
        } else if taken.any(|it| same_name(it, name))
            || known.is_some_and(|at| self.columns[at].is_timer != is_timer)
        {
            return Err(Problem::NameIsTaken { name: name.into() });
        }
        let (name, [owners, holders]) = (name.into(), [Group::EMPTY; 2]);
        let place = known.unwrap_or(self.columns.len());
        self.columns.extend(known.is_none().then_some(Column { name, is_timer, owners, holders }));
        Ok(&mut self.columns[place])
    }

    /// A name that an ability brings, and that is all but that of a counter on a sheet, is a slip.
    pub(super) fn check_slip(&self, name: &str) -> Result<(), Problem> {
        let on_sheets =
            || self.columns.iter().filter(|it| !it.owners.is_empty()).map(|it| &it.name);
        if on_sheets().any(|it| same_name(it, name)) || !on_sheets().any(|it| look_alike(it, name))
        {
            return Ok(());
        }
        Err(Problem::UnknownName { value: name.into(), allowed: on_sheets().cloned().collect() })
    }
}

/// They are compared in any case, as fields are.
fn same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => cast::same_name(&one.to_lowercase(), &other.to_lowercase()),
    }
}
