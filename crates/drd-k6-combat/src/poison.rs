//! Poisons (Czech: jedy).

use dice_core::{Chance, Who, setup};

use crate::{
    Attribute, DamageType, Event, Item, Purpose, Reason, Source, State,
    course_of_a_round::Phase,
    event::{d6, total},
    items::ItemId,
    ranges,
    scene::Scene,
};

setup! {
    /// A poison (Czech: jed) on a weapon.
    pub struct Poison {
        required {
            /// What it adds to its d6 against Physique.
            strength: i32 {ranges::MODIFIER},
            /// What it adds to the margin.
            damage: i32 {ranges::DAMAGE},
        }
        optional {
            /// The rounds after the one of the wound until it works. A fight needs them.
            latency: Option<i32> {0..=10_000} = None,
            /// The doses that are left: by default 1 on a weapon, and no end of a monster's own.
            doses: Option<i32> {0..=10_000} = None,
        }
    }
}

impl Poison {
    pub(crate) fn in_blood_of(&self, victim: Who) -> Dose {
        Dose { victim, strength: self.strength, damage: self.damage, rounds_to_go: self.latency }
    }
}

/// A poison in somebody's blood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dose {
    pub(crate) victim: Who,
    strength: i32,
    damage: i32,
    /// The rounds after this one until it works; -1 once it is due.
    rounds_to_go: Option<i32>,
}

impl Dose {
    pub(crate) fn count_down(&mut self) {
        self.rounds_to_go = self.rounds_to_go.map(|rounds| rounds - 1);
    }

    pub(crate) fn works_within_a_fight(&self) -> bool {
        self.rounds_to_go.is_some()
    }

    fn is_due(&self) -> bool {
        self.rounds_to_go.is_some_and(|rounds| rounds < 0)
    }
}

impl From<&Dose> for Poison {
    fn from(dose: &Dose) -> Self {
        Self::new(dose.strength, dose.damage).latency(dose.rounds_to_go.map(|rounds| rounds.max(0)))
    }
}

impl Scene {
    /// The doses that are left on a thing; `None` if they have no end.
    pub(crate) fn doses_left(&self, state: &State, item: ItemId) -> Option<i32> {
        let thing = &self.things[item];
        let Some(poison) = &thing.item.poison else { return Some(0) };
        let used = state.used_doses.iter().filter(|used| **used == item).count();
        poison.doses.or(thing.is_loose.then_some(1)).map(|doses| doses - used as i32)
    }

    pub(crate) fn use_a_dose(&self, state: &mut State, item: ItemId) {
        if self.doses_left(state, item) > Some(0) {
            state.used_doses.insert(state.used_doses.partition_point(|it| *it < item), item);
        }
    }

    /// The poison on a thing, with the doses that it has left.
    pub(crate) fn poison_on(&self, state: &State, item: ItemId) -> Option<Poison> {
        let poison = self.things[item].item.poison.clone()?;
        let is_used = state.used_doses.contains(&item);
        Some(if is_used { poison.doses(self.doses_left(state, item)) } else { poison })
    }

    /// The fields of the poisons that would never work, for want of a `latency`.
    pub(crate) fn timeless_poisons(&self, items: &[Item]) -> Vec<String> {
        let on_sheets = self.paths.iter().zip(&self.sheets).flat_map(|(path, sheet)| {
            let natural = sheet.natural_weapon.as_ref().and_then(|it| it.poison.as_ref());
            let in_blood =
                (0..).zip(&sheet.poisoned).map(|(at, it)| (format!("poisoned.{at}"), Some(it)));
            let on_arms = [
                ("poison".into(), sheet.poison.as_ref()),
                ("natural_weapon.poison".into(), natural),
            ];
            on_arms
                .into_iter()
                .chain(in_blood)
                .map(move |(field, it)| (format!("{path}.{field}"), it))
        });
        let on_items =
            (0..).zip(items).map(|(at, it)| (format!("items.{at}.poison"), it.poison.as_ref()));
        let is_timeless = |poison: &Poison| poison.latency.is_none() && poison.doses != Some(0);
        let timeless =
            on_sheets.chain(on_items).filter(|(_, poison)| poison.is_some_and(is_timeless));
        timeless.map(|(path, _)| path + ".latency").collect()
    }

    /// Works the first poison that is due, and says what comes next.
    pub(crate) fn work_a_poison(
        &self,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> Phase {
        if let Some(at) = state.doses.iter().position(Dose::is_due) {
            self.work(state.doses.remove(at), state, chance);
        }
        if state.doses.iter().any(Dose::is_due) { Phase::Poison } else { Phase::NEW_ROUND }
    }

    /// Its strength + d6 against Physique + d6. At a margin of 0 or more it does margin + damage.
    fn work(&self, dose: Dose, state: &mut State, chance: &mut impl Chance<Event>) {
        let who = dose.victim;
        chance.tell(|| Event::PoisonWorks { who });
        let strength = [(Source::Poison, dose.strength)];
        let (physique, reason) = self.sheets[who].rolls(Attribute::Physique, Reason::Poison);
        let attack = d6(chance, who, Purpose::Poison, None, &strength) + total(&strength);
        let defence = d6(chance, who, Purpose::Resist, Some(reason), &physique) + total(&physique);
        if attack < defence {
            return chance.tell(|| Event::Resists { who });
        }
        let [resistance, _] = self.protection(state, who, DamageType::Poison, &[]);
        let terms = [(Source::Margin, attack - defence), (Source::Poison, dose.damage), resistance];
        state.harm(who, DamageType::Poison, &terms, chance);
        self.take_stock(who, state, chance);
    }
}
