//! Poisons (Czech: jedy).

use dice_core::{Chance, Who, setup};

use crate::{
    Attribute, DamageType, Event, Purpose, Reason, Source, State,
    course_of_a_round::Phase,
    event::{d6, total},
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
            /// The rounds after the one of the wound until it works. Without them, it works only after the fight.
            latency: Option<i32> {0..=10_000} = None,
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
