//! Wounds left untended.

use dice_core::{
    Chance, Flow, Game, Rounds, Who, Within, checked, in_range, setup, tuning::Tuning,
};

use super::{Character, Fighter, stage::Stage};
use crate::fight::Error;
use crate::rules::{Event, Options, Variant};
use crate::sheet::{DamageType, Status, ranges};

setup! {
    /// Wounds left untended: they are marked, and he bleeds until it stops or he dies.
    ///
    /// ```
    /// use nwod_homerules::{BleedingSetup, Character, dice_core::Game};
    ///
    /// let odds = BleedingSetup::new(Character::new()).wounds([4]).check()?.odds()?;
    /// assert!((odds.probability(|end| end.dead) - 0.135).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct BleedingSetup {
        required {
            /// Who bleeds.
            character: Character,
        }
        optional {
            /// Lethal points, one number for each attack. They come on top of his `damage`.
            wounds: Vec<i32> {ranges::WOUND} = Vec::new(),
            /// Other numbers than those that the authors chose.
            variant: Variant = Variant::new(),
        }
    }
}

impl BleedingSetup {
    /// Checks the character and the wounds.
    pub fn check(self) -> Result<BleedOut, Error> {
        in_range("wounds.length", self.wounds.len() as f64, 0.0..=1000.0)?;
        for (at, wound) in self.wounds.iter().enumerate() {
            in_range(&at.to_string(), *wound, ranges::WOUND).within("wounds")?;
        }
        let alone = [("character", Fighter::new(self.character))];
        let stage = Stage::of_roles(Options::house().variant(self.variant), alone, 0.0)?;
        Ok(BleedOut { stage, wounds: self.wounds })
    }
}

/// Bleeding to its end, from a [`BleedingSetup`]. Each round is a minute.
#[derive(Clone, Debug)]
pub struct BleedOut {
    stage: Stage,
    wounds: Vec<i32>,
}

checked!(BleedOut, BleedingSetup);

/// A [`BleedOut`] in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BleedOutState {
    status: Status,
    wounded: bool,
}

/// How bleeding ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BleedingOutcome {
    /// The points lost to bleeding, which is also the minutes that it took.
    pub bled: u32,
    /// Whether he is down.
    pub down: bool,
    /// Whether he is dead.
    pub dead: bool,
}

impl BleedOut {
    /// The character in `state`, ready for the next call.
    pub fn character(&self, state: &BleedOutState) -> Character {
        self.stage.character(Who(0), &state.status, &self.stage.abilities.ledger(1))
    }

    /// His name, as the one entry that events point to.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }
}

impl Game for BleedOut {
    type State = BleedOutState;
    type Outcome = BleedingOutcome;
    type Event = Event;

    fn start(&self) -> BleedOutState {
        BleedOutState { status: self.stage.statuses[0], wounded: false }
    }

    fn step(&self, state: &mut BleedOutState, chance: &mut impl Chance<Event>) -> Flow {
        let mut body = self.stage.sheets.body(Who(0), &mut state.status);
        if std::mem::replace(&mut state.wounded, true) {
            body.bleed_a_minute(chance);
        } else {
            for wound in self.wounds.iter().map(|points| points.unsigned_abs()) {
                body.mark(DamageType::Lethal, wound, chance);
                body.start_bleeding(DamageType::Lethal, wound, chance);
            }
        }
        if state.status.is_bleeding() { Flow::NextRound } else { Flow::Over }
    }

    fn outcome(&self, state: &BleedOutState, minutes: u32) -> BleedingOutcome {
        let status = &state.status;
        BleedingOutcome { bled: minutes, down: status.is_down(), dead: status.track.is_dead() }
    }

    fn tuning(&self) -> Tuning<'_, BleedOutState> {
        Tuning::trusted(true)
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED.after_set_up()
    }
}
