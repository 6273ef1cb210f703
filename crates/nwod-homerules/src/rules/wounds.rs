//! Wounds, healing, and staying conscious.

use dice_core::Chance;

use super::{Event, Purpose, body::Body};
use crate::sheet::DamageType;

impl Body<'_> {
    /// One attack's wound, with the shock and the bleeding that it causes.
    pub(crate) fn wound(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        if points > 0 {
            self.mark(kind, points, chance);
            if self.options.is_house() && !self.status.track.is_dead() {
                if self.options.variant.shock {
                    self.take_shock(kind, points, chance);
                }
                self.start_bleeding(kind, points, chance);
            }
        }
    }

    /// Marks damage on the track, and nothing more.
    pub(crate) fn mark(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        let (who, before, status) = (self.who, self.status.track, &mut *self.status);
        status.track.mark(kind, points);
        let free = status.track.free().into();
        chance.tell(|| Event::Wounded { who, points, damage_type: kind, free });
        if status.track.is_dead() {
            (status.lasting_shock, status.brief_shock, status.shock_is_new) = (0, 0, false);
            (status.bleeding, status.bleeds_in) = (0, 0);
            if !before.is_dead() {
                chance.tell(|| Event::Dies { who });
            }
        } else if status.track.is_down() && !before.is_down() {
            chance.tell(|| Event::GoesDown { who });
        }
    }

    /// Healing any lethal point stops bleeding. A free box brings round one who had passed out.
    pub(crate) fn heal(&mut self, kind: DamageType, points: u32, chance: &mut impl Chance<Event>) {
        let who = self.who;
        let dead = self.status.track.is_dead();
        let points = if dead { 0 } else { self.status.track.heal(kind, points) };
        chance.tell(|| Event::Healed { who, points, damage_type: kind });
        if points > 0 && kind == DamageType::Lethal && self.status.is_bleeding() {
            self.stop_bleeding(chance);
        }
        if points > 0 && std::mem::take(&mut self.status.unconscious) && !self.status.is_down() {
            chance.tell(|| Event::ComesRound { who });
        }
    }

    /// So many points heal by themselves.
    pub(crate) fn regenerate(&mut self, points: u32, chance: &mut impl Chance<Event>) {
        let marked = self.status.track.damage();
        if marked.bashing + marked.lethal > 0 {
            chance.tell(|| Event::Regenerates { who: self.who });
        }
        self.mend(points, chance);
    }

    /// Heals so many points: bashing first, then lethal.
    pub(crate) fn mend(&mut self, points: u32, chance: &mut impl Chance<Event>) {
        let marked = self.status.track.damage();
        let bashing = points.min(marked.bashing.unsigned_abs());
        let lethal = (points - bashing).min(marked.lethal.unsigned_abs());
        for (kind, points) in [(DamageType::Bashing, bashing), (DamageType::Lethal, lethal)] {
            if points > 0 {
                self.heal(kind, points, chance);
            }
        }
    }

    /// A turn of a knockout passes.
    pub(crate) fn sleep_off_a_turn(&mut self, chance: &mut impl Chance<Event>) {
        if self.status.knocked_out > 0 {
            self.status.knocked_out -= 1;
            if !self.status.is_down() {
                chance.tell(|| Event::ComesRound { who: self.who });
            }
        }
    }

    /// The roll on a full track that holds bashing. Without a success he passes out.
    pub(crate) fn stay_conscious(&mut self, chance: &mut impl Chance<Event>) -> bool {
        if self.roll_stamina(Purpose::StayConscious, chance) == 0 {
            self.status.unconscious = true;
            chance.tell(|| Event::PassesOut { who: self.who });
        }
        !self.status.unconscious
    }
}
