//! From sheets as they are written to a scene's [`Abilities`].

use std::sync::Arc;

use super::names::{Names, Number};
use super::written::{Text, Written};
use super::{Abilities, occasion::Entry};
use super::{
    AnyAbility, Counter, Counts, Error, Meeting, Moment, Party, Problem, Readable, Vocabulary,
};
use super::{occasion::AMOUNT, setup::Form};
use crate::{Group, Who, Within, cast::Cast, in_range};

/// The most abilities or orders in one list, and the most counters and timers in one scene.
pub const MOST: usize = 100;

/// What one sheet has.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is the sheet's field of its name")]
pub struct Bearer<'a> {
    pub abilities: &'a [AnyAbility],
    pub counters: &'a Counts,
    pub timers: &'a Counts,
}

/// The checked `when` of an order.
#[derive(Clone, Debug)]
pub struct Condition(Arc<Text>);

impl Condition {
    /// Whether it looks at another party.
    pub fn needs_other(&self) -> bool {
        self.0.uses.iter().any(|it| it.is_others)
    }
}

fn in_length(path: &str, length: usize) -> Result<(), Error> {
    in_range("length", length as f64, 0.0..=MOST as f64).within(path)
}

impl Abilities {
    /// Checks the `house` rules, which everybody has, and what each in the `cast` has on his sheet.
    pub fn check(
        vocabulary: Vocabulary,
        cast: &Cast,
        house: &[AnyAbility],
        sheets: &[Bearer<'_>],
    ) -> Result<Self, Error> {
        let mut names = Names { vocabulary, columns: Vec::new() };
        // Those who share a sheet share its abilities.
        let mut lists = vec![("abilities".to_owned(), house, cast.everybody())];
        for (who, sheet) in Who::each(sheets) {
            define(sheet, who, &mut names).within(cast.path(who))?;
            let path = format!("{}.abilities", cast.path(who));
            match lists.iter_mut().skip(1).find(|(_, list, _)| {
                *list == sheet.abilities && list.iter().all(|it| it.written().is_some())
            }) {
                Some((.., bearers)) => bearers.insert(who),
                None => lists.push((path, sheet.abilities, Group::of(who))),
            }
        }
        lists.iter().try_for_each(|(path, list, _)| in_length(path, list.len()))?;
        let each = || {
            lists.iter().flat_map(|(path, list, bearers)| {
                list.iter().enumerate().map(move |(at, it)| (format!("{path}.{at}"), it, *bearers))
            })
        };
        for (path, ability, bearers) in each() {
            let Some(setup) = ability.written() else { continue };
            let holders = if setup.to == Some(Party::Other) { cast.everybody() } else { bearers };
            Written::define(setup, holders, &mut names).within(&path)?;
            in_length("counters", names.columns.len()).within(&path)?;
        }
        let mut abilities = Self::of(names, cast);
        each().try_for_each(|(path, it, bearers)| {
            abilities.enter(&path, it, bearers).within(&path)
        })?;
        abilities.open_ledger(sheets);
        Ok(abilities)
    }

    fn open_ledger(&mut self, sheets: &[Bearer<'_>]) {
        self.counts = vec![0; sheets.len() * self.sight.names.columns.len()];
        for (who, sheet) in Who::each(sheets) {
            for (name, count) in sheet.counters.iter().chain(sheet.timers) {
                if let Ok(Number::Counter(counter)) = self.sight.names.number(name) {
                    let cell = self.sight.cell(who, counter);
                    self.counts[cell] = *count;
                }
            }
        }
    }

    fn enter(&mut self, path: &str, any: &AnyAbility, bearers: Group) -> Result<(), Error> {
        let (ability, horizon) = match &any.0 {
            Form::Name(name) => {
                return Err(Error::new("", Problem::OnlyAName { name: name.clone() }));
            }
            Form::Own(own) => {
                (Arc::clone(own), if own.names().contains(&"round") { u16::MAX } else { 0 })
            }
            Form::Written(setup) => {
                let written = Written::check(setup, &self.sight.names)?;
                let horizon = written.texts().map(Text::horizon).max().unwrap_or(0);
                (Arc::new(written) as _, horizon)
            }
        };
        let resolve = |name: &str| Ok((name.into(), self.sight.names.number(name)?));
        let names = ability.names().into_iter().map(resolve).collect::<Result<Vec<_>, _>>();
        let names = names.map_err(|problem| Error::new("", problem))?;
        let types = self.sight.names.vocabulary.damage_types;
        let damage_type = ability.damage_type().map(|name| {
            let allowed = types.iter().map(|it| (*it).into()).collect();
            let unknown = Problem::UnknownName { value: name.into(), allowed };
            types.iter().position(|it| *it == name).ok_or(Error::new("damage_type", unknown))
        });
        let damage_type = damage_type.transpose()?;
        let is_within_a_round = ability.moments().iter().any(|it| *it != Moment::RoundEnd);
        for (_, number) in &names {
            self.note_read(*number);
            if is_within_a_round && number.is_a_fighters() && !self.sight.held.contains(number) {
                self.sight.held.push(*number);
            }
        }
        for moment in ability.moments().iter().map(|it| *it as usize) {
            self.bearers[moment] = self.bearers[moment] | bearers;
            bearers.iter().for_each(|who| self.borne[who][moment].push(self.entries.len() as u16));
        }
        self.horizon = self.horizon.max(horizon);
        let is_own = any.written().is_none();
        self.entries.push(Entry { ability, path: path.into(), names, damage_type, is_own });
        Ok(())
    }

    fn note_read(&mut self, number: Number) {
        self.read.extend((!self.read.contains(&number)).then_some(number));
    }

    /// Checks the `when` of an order. One that is empty always holds.
    pub fn condition(&mut self, when: &str) -> Result<Condition, Error> {
        let text = Text::condition(if when.is_empty() { "1" } else { when }, &self.sight.names)?;
        for used in &text.uses {
            if matches!(
                used.number,
                Number::Points | Number::Margin | Number::Melee | Number::Spell
            ) {
                return Err(Error::new("when", Problem::NotInAnOrder { name: used.name.clone() }));
            }
            self.note_read(used.number);
        }
        self.horizon = self.horizon.max(text.horizon());
        Ok(Condition(Arc::new(text)))
    }

    /// Whether an order's condition holds for him, with that `other` party.
    pub fn holds(
        &self,
        Condition(text): &Condition,
        (who, other): (Who, Option<Who>),
        fight: &dyn Readable,
    ) -> Result<bool, Error> {
        let number = |place| {
            let used = text.used_at(place)?;
            let whose = if used.is_others { other? } else { who };
            Some(self.sight.read(used.number, whose, &Meeting::alone(who, other), fight))
        };
        let answer = text.quantity.question.answer(|place| number(place).unwrap_or(0).into());
        answer.map(|it| it != 0).map_err(|error| Error::new("when", error.problem.into()))
    }

    /// The counter that an action `uses`.
    pub fn counter(&self, name: &str) -> Result<Counter, Error> {
        self.sight.names.counter(name).map_err(|problem| Error::new("uses", problem))
    }

    /// Gives each in a list that was stored as a name the Rust that this scene has under that name.
    pub fn restore(&self, list: &mut [AnyAbility]) {
        for any in list.iter_mut().filter(|it| matches!(it.0, Form::Name(_))) {
            let own = self.entries.iter().find(|it| it.is_own && it.ability.name() == any.name());
            own.into_iter().for_each(|it| any.0 = Form::Own(Arc::clone(&it.ability)));
        }
    }
}

fn define(sheet: &Bearer<'_>, who: Who, names: &mut Names) -> Result<(), Error> {
    for (field, counts) in [("counters", sheet.counters), ("timers", sheet.timers)] {
        for (name, count) in counts {
            let is_timer = field == "timers";
            let least = if is_timer { 0 } else { *AMOUNT.start() };
            in_range(name, *count, least..=*AMOUNT.end()).within(field)?;
            let column =
                names.define(name, is_timer).map_err(|it| Error::new(name, it)).within(field)?;
            column.owners.insert(who);
            column.holders.insert(who);
            in_length(field, names.columns.len())?;
        }
    }
    Ok(())
}
