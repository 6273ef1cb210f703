//! Bleeding (Czech: krvácení).

use dice_core::Chance;

use super::body::{Body, capped};
use super::{Event, Options, Purpose};
use crate::sheet::{DamageType, Nature};

/// Turns in a minute.
pub(crate) const MINUTE: u8 = 20;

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

    /// Wounds regenerate, and the clocks of a knockout and of bleeding go on.
    #[inline]
    pub(crate) fn pass_a_turn(&mut self, chance: &mut impl Chance<Event>) {
        if self.sheet.regeneration > 0 {
            self.regenerate(self.sheet.regeneration.unsigned_abs(), chance);
        }
        self.sleep_off_a_turn(chance);
        self.bleed_for_a_turn(chance);
    }

    pub(crate) fn pass_a_minute(&mut self, chance: &mut impl Chance<Event>) {
        (0..MINUTE).for_each(|_| self.pass_a_turn(chance));
    }

    /// A turn of the minute passes.
    fn bleed_for_a_turn(&mut self, chance: &mut impl Chance<Event>) {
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
