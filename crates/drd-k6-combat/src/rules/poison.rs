//! Poisons (Czech: jedy).

use dice_core::{Chance, Die, Who, ability::Added};
use enumset::EnumSet;

use super::{Event, Knack, Purpose, Reason, Source, damage::Victim, success_and_defence::Throw};
use crate::sheet::{Attribute, DamageType, Sheet, Venom};

/// A poison in somebody's blood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dose {
    pub(crate) victim: Who,
    pub(crate) venom: Venom,
}

impl Dose {
    pub(crate) fn count_down(&mut self) {
        self.venom.latency = self.venom.latency.map(|rounds| rounds - 1);
    }

    pub(crate) fn is_due(&self) -> bool {
        self.venom.latency.is_some_and(|rounds| rounds < 0)
    }

    /// Its strength + d6 against Physique + d6. At a margin of 0 or more it does margin + damage.
    /// Returns the hit points that he has left.
    pub(crate) fn work(self, sheet: &Sheet, hp: i32, chance: &mut impl Chance<Event>) -> i32 {
        let Self { victim: who, venom: Venom { strength, damage, .. } } = self;
        chance.tell(|| Event::PoisonWorks { who });
        let purpose = || Event::roll(who, Purpose::Poison, None, &[(Source::Poison, strength)]);
        let attack = chance.roll_for(Die::D6, purpose) + strength;
        let physique = Knack::of(sheet, Attribute::Physique, Reason::Poison);
        let (_, defence) = Throw::plain(who, Purpose::Resist, physique).roll(chance);
        if attack < defence {
            chance.tell(|| Event::Resists { who });
            return hp;
        }
        let mut victim = Victim::new(who, sheet, hp, false);
        let [resistance, _] = victim.protection(DamageType::Poison, EnumSet::new());
        let terms = [(Source::Margin, attack - defence), (Source::Poison, damage), resistance];
        victim.harm(DamageType::Poison, (&terms, &Added::NONE), None, chance);
        victim.hp
    }
}
