//! The [`Ability`] that an [`AbilitySetup`] describes.

use super::names::{Names, Number};
use super::occasion::{ADDED, AMOUNT};
use super::{Ability, AbilitySetup, Amount, Error, Moment, Occasion, Party, Problem};
use crate::declare::require;
use crate::notation::{self, Quantity};
use crate::{Within, in_range};

/// A checked text of dice notation.
#[derive(Debug)]
pub(super) struct Text {
    pub(super) field: String,
    pub(super) quantity: Quantity,
    pub(super) uses: Vec<Use>,
}

/// A name in it.
#[derive(Debug)]
pub(super) struct Use {
    pub(super) place: usize,
    pub(super) name: String,
    pub(super) number: Number,
    /// Whether it takes another party.
    pub(super) is_others: bool,
}

impl Text {
    pub(super) fn read(field: &str, text: &str, names: &Names) -> Result<Self, Error> {
        let (text, mut each) = (&text.to_lowercase(), Vec::new());
        if text.contains('@') {
            let own =
                names.each().map(|(name, it)| (name.to_lowercase(), it, it == Number::Distance));
            let others = names.each().filter(|(_, it)| it.is_a_fighters());
            each.extend(own.chain(
                others.map(|(name, it)| (format!("other.{}", name.to_lowercase()), it, true)),
            ));
        }

        let keys = Vec::from_iter(each.iter().map(|(key, ..): &(String, _, _)| key.as_str()));
        let refuse = |error: notation::Error| {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            let bare = words.find(|it| !text.contains('@') && names.number(it).is_ok());
            match (error.problem, bare) {
                (notation::Problem::NoSuchKey { key }, _) => {
                    let is_like = |it: &&&str| it.contains('.') == key.contains('.');
                    let allowed = keys.iter().filter(is_like).map(|it| (*it).into()).collect();
                    Problem::NoSuchKey { key, allowed }
                }
                (_, Some(name)) => Problem::NameNeedsMark { name: name.into() },
                (problem, None) => problem.into(),
            }
        };
        let quantity = Quantity::read(text, &keys).map_err(|it| Error::new(field, refuse(it)))?;
        let uses = quantity.question.uses().map(|place| {
            let (_, number, is_others) = each[place];
            Use { place, name: names.name_of(number).into(), number, is_others }
        });
        Ok(Self { field: field.into(), uses: uses.collect(), quantity })
    }

    pub(super) fn condition(text: &str, names: &Names) -> Result<Self, Error> {
        let text = Self::read("when", text, names)?;
        let has_dice = notation::Problem::DiceInAQuestion.into();
        require(!text.quantity.has_dice(), "when", has_dice).map(|()| text)
    }

    /// The round from which on it cannot tell one from the next.
    pub(super) fn horizon(&self) -> u16 {
        let round = self.uses.iter().find(|it| it.number == Number::Round);
        let horizon = round.map_or(Some(0), |it| self.quantity.question.horizon(it.place));
        horizon.map_or(u16::MAX, |it| it.clamp(0, u16::MAX.into()) as u16)
    }

    pub(super) fn used_at(&self, place: usize) -> Option<&Use> {
        self.uses.iter().find(|it| it.place == place)
    }

    fn value(&self, now: &mut Occasion<'_>) -> i64 {
        let number = |place| {
            let used = self.used_at(place)?;
            let whose = if used.is_others { now.other()? } else { now.who() };
            Some(now.get(whose, &used.name))
        };
        match self.quantity.work_out(|place| number(place).unwrap_or(0).into()) {
            Ok(worked_out) => worked_out.unwrap_or_else(|formula| now.roll(&formula)),
            Err(error) => {
                now.fail(&self.field, error.problem.into());
                0
            }
        }
    }
}

#[derive(Debug)]
enum Deed {
    Add,
    Heal,
    Harm,
    Count(String),
    Time(String),
}

#[derive(Debug)]
pub(super) struct Written {
    setup: AbilitySetup,
    when: Option<Text>,
    deeds: Vec<(Deed, Text)>,
}

impl Written {
    pub(super) fn check(setup: &AbilitySetup, names: &Names) -> Result<Self, Error> {
        let moment = setup.on;
        let allow = |is_allowed: bool, field: &str, what: &str| {
            let problem = Problem::NotAtThisMoment { what: what.into(), moment: moment.name() };
            require(is_allowed, field, problem)
        };
        let (has_an_attack, mut deeds) = (moment != Moment::RoundEnd, Vec::new());
        for (deed, field, Amount(text)) in amounts(setup) {
            allow(matches!(deed, Deed::Add) == moment.takes_additions(), &field, &field)?;
            if let Ok(number) = text.parse::<i32>() {
                let least = if matches!(deed, Deed::Count(_)) { *AMOUNT.start() } else { 0 };
                let range = if matches!(deed, Deed::Add) { ADDED } else { least..=*AMOUNT.end() };
                in_range(&field, number, range)?;
            }
            deeds.push((deed, Text::read(&field, text, names)?));
        }
        let allowed: &[_] = match moment.takes_additions() {
            true => &["add"],
            false => &["heal", "harm", "counters", "timers"],
        };
        require(
            !deeds.is_empty() || !setup.uses.is_empty(),
            "on",
            Problem::DoesNothing { allowed },
        )?;
        allow(has_an_attack || setup.damage_type.is_any(), "damage_type", "damage_type")?;
        let can_be_others = has_an_attack && !moment.takes_additions();
        allow(can_be_others || setup.to != Some(Party::Other), "to", "to = other")?;
        if !setup.uses.is_empty() {
            names.counter(&setup.uses).map_err(|problem| Error::new("uses", problem))?;
        }
        let when = (!setup.when.is_empty()).then(|| Text::condition(&setup.when, names));
        let written = Self { setup: setup.clone(), when: when.transpose()?, deeds };
        for (text, used) in
            written.texts().flat_map(|text| text.uses.iter().map(move |it| (text, it)))
        {
            let is_known = match used.number {
                Number::Points | Number::Margin => moment.has_a_hit(),
                Number::Melee | Number::Spell => has_an_attack,
                _ => has_an_attack || !used.is_others,
            };
            let whose = if used.is_others && used.number.is_a_fighters() { "other." } else { "" };
            allow(is_known, &text.field, &format!("@{whose}{}", used.name))?;
        }
        Ok(written)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.when.iter().chain(self.deeds.iter().map(|(_, text)| text))
    }

    /// Gives the scene the counters and timers that an ability changes, which `holders` may get.
    pub(super) fn define(
        setup: &AbilitySetup,
        holders: crate::Group,
        names: &mut Names,
    ) -> Result<(), Error> {
        for (field, list) in [("counters", &setup.counters), ("timers", &setup.timers)] {
            for name in list.keys() {
                let column =
                    names.check_slip(name).and_then(|()| names.define(name, field == "timers"));
                let column = column.map_err(|problem| Error::new(name, problem)).within(field)?;
                column.holders = column.holders | holders;
            }
        }
        Ok(())
    }
}

/// All that it says it does, each with its field.
fn amounts(setup: &AbilitySetup) -> impl Iterator<Item = (Deed, String, &Amount)> {
    let plain = [
        (Deed::Add, "add", &setup.add),
        (Deed::Harm, "harm", &setup.harm),
        (Deed::Heal, "heal", &setup.heal),
    ];
    let plain = plain.into_iter().filter(|(.., it)| !it.is_blank());
    let counters = setup
        .counters
        .iter()
        .map(|(name, it)| (Deed::Count(name.clone()), format!("counters.{name}"), it));
    let timers = setup
        .timers
        .iter()
        .map(|(name, it)| (Deed::Time(name.clone()), format!("timers.{name}"), it));
    plain.map(|(deed, field, it)| (deed, field.into(), it)).chain(counters).chain(timers)
}

impl Ability for Written {
    fn name(&self) -> &str {
        &self.setup.name
    }

    fn moments(&self) -> &[Moment] {
        std::slice::from_ref(&self.setup.on)
    }

    fn names(&self) -> Vec<&str> {
        let AbilitySetup { uses, counters, timers, .. } = &self.setup;
        let read = self.texts().flat_map(|text| &text.uses).map(|it| &it.name);
        let changed =
            counters.keys().chain(timers.keys()).chain((!uses.is_empty()).then_some(uses));
        read.chain(changed).map(String::as_str).collect()
    }

    fn damage_type(&self) -> Option<&str> {
        Some(&*self.setup.damage_type.0).filter(|name| !name.is_empty())
    }

    fn act(&self, now: &mut Occasion<'_>) {
        let AbilitySetup { uses, to, .. } = &self.setup;
        let on = if *to == Some(Party::Other) { now.other() } else { Some(now.who()) };
        let Some(on) = on.filter(|_| self.when.as_ref().is_none_or(|it| it.value(now) != 0)) else {
            return;
        };
        if !uses.is_empty() && !now.spend(uses) {
            return;
        }
        for (deed, text) in &self.deeds {
            let amount = text.value(now);
            match deed {
                Deed::Add => now.add(amount),
                Deed::Heal => now.heal(on, amount),
                Deed::Harm => now.harm(on, amount),
                Deed::Count(counter) => now.count(on, counter, amount),
                Deed::Time(timer) => now.set_timer(on, timer, amount),
            }
        }
    }
}
