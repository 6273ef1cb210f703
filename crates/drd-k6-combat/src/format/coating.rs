//! What comes with a weapon's hits: added damage, and poison.

use dice_core::{Within, setup};

use crate::fight::{Error, in_length};
use crate::sheet::{DamageType, Venom, ranges};

setup! {
    /// Added damage (Czech: přidané zranění), which comes with every hit.
    pub struct Added {
        required {
            /// Its damage dice (kz).
            dice: i32 {ranges::DAMAGE},
            /// Its type, against which armour counts afresh.
            damage_type: DamageType,
        }
        optional {}
    }
}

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
    pub(super) fn venom(&self) -> Venom {
        Venom { strength: self.strength, damage: self.damage, latency: self.latency }
    }

    pub(super) fn of(venom: Venom) -> Self {
        Self::new(venom.strength, venom.damage).latency(venom.latency.map(|rounds| rounds.max(0)))
    }

    /// Whether it would never work, for want of a `latency`.
    pub(super) fn is_timeless(&self) -> bool {
        self.latency.is_none() && self.doses != Some(0)
    }
}

pub(super) fn check_coating(added: &[Added], poison: Option<&Poison>) -> Result<(), Error> {
    in_length("added", added.len(), 8)?;
    poison.map(Poison::check_ranges).transpose().within("poison")?;
    (0..)
        .zip(added)
        .try_for_each(|(at, added)| added.check_ranges().within(format_args!("added.{at}")))
}
