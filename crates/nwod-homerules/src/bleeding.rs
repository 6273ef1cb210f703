//! Bleeding (Czech: krvácení).

use dice_core::{Chance, Flow, Game, Rounds, Who, Within, checked, in_range, setup};

use crate::{
    Character, DamageType, Error, Event, Nature, Options, Purpose, Status, Variant,
    cast::Cast,
    ranges,
    wounds::{Body, capped},
};

/// Turns in a minute.
const MINUTE: u8 = 20;

/// For how many of a fight's turns bleeding that has just begun can still cost a point.
pub(crate) fn matters_for(max_turns: u32, cast: &Cast) -> u32 {
    let can_start = cast.options.is_house() && cast.options.variant.bleeding;
    let can_bleed = can_start || cast.statuses().iter().any(Status::is_bleeding);
    if can_bleed { (max_turns + 1).saturating_sub(MINUTE.into()) } else { 0 }
}

impl Status {
    /// Whether his bleeding has its whole minute still before it.
    pub(crate) fn bleeds_anew(&self) -> bool {
        self.bleeds_in == MINUTE
    }
}

impl Body<'_> {
    /// One attack of enough lethal points above his Stamina starts it.
    pub(crate) fn start_bleeding(
        &mut self,
        kind: DamageType,
        wound: u32,
        chance: &mut impl Chance<Event>,
    ) {
        let Self { who, sheet, status, options: Options { variant, .. } } = self;
        let can_bleed =
            variant.bleeding && sheet.nature != Nature::Vampire && !status.track.is_dead();
        let least = (sheet.stamina + variant.bleeding_margin).max(1).unsigned_abs();
        if can_bleed && kind == DamageType::Lethal && wound >= least {
            if !status.is_bleeding() {
                status.bleeds_in = MINUTE;
            }
            status.bleeding = status.bleeding.saturating_add(capped(wound));
            chance.tell(|| Event::Bleeds { who: *who, needed: status.bleeding.into() });
        }
    }

    /// A turn of the minute passes.
    pub(crate) fn bleed_for_a_turn(&mut self, chance: &mut impl Chance<Event>) {
        if self.status.is_bleeding() {
            self.status.bleeds_in -= 1;
            if self.status.bleeds_in == 0 {
                self.bleed_a_minute(chance);
            }
        }
    }

    /// Each minute he takes one lethal point, and then rolls Stamina to stop it.
    pub(crate) fn bleed_a_minute(&mut self, chance: &mut impl Chance<Event>) {
        let who = self.who;
        chance.tell(|| Event::LosesBlood { who });
        self.mark(DamageType::Lethal, 1, chance);
        if self.status.track.is_dead() {
            return;
        }
        let successes = capped(self.roll_stamina(Purpose::Bleeding, chance));
        self.status.bleeding = self.status.bleeding.saturating_sub(successes);
        self.status.bleeds_in = MINUTE;
        match self.status.bleeding {
            0 => self.stop_bleeding(chance),
            needed => chance.tell(|| Event::Bleeds { who, needed: needed.into() }),
        }
    }

    pub(crate) fn stop_bleeding(&mut self, chance: &mut impl Chance<Event>) {
        (self.status.bleeding, self.status.bleeds_in) = (0, 0);
        chance.tell(|| Event::StopsBleeding { who: self.who });
    }
}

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
        let cast = Cast::of_roles(
            Options::house().variant(self.variant),
            [("character", self.character)],
        )?;
        Ok(BleedOut { cast, wounds: self.wounds })
    }
}

/// Bleeding to its end, from a [`BleedingSetup`]. Each round is a minute.
#[derive(Clone, Debug)]
pub struct BleedOut {
    cast: Cast,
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
        self.cast.character(Who(0), &state.status)
    }

    /// His name, as the one entry that events point to.
    pub fn names(&self) -> &[String] {
        self.cast.names()
    }
}

impl Game for BleedOut {
    type State = BleedOutState;
    type Outcome = BleedingOutcome;
    type Event = Event;

    fn start(&self) -> BleedOutState {
        BleedOutState { status: self.cast.status(Who(0)), wounded: false }
    }

    fn step(&self, state: &mut BleedOutState, chance: &mut impl Chance<Event>) -> Flow {
        let mut body = self.cast.body(Who(0), &mut state.status);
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

    fn is_trusted(&self) -> bool {
        true
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED.after_set_up()
    }
}
