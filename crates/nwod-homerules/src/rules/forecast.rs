//! What one attack should take off its target, by the rules' own odds. No rule lives here.

use dice_core::{Chance, Rule, ability::Bearing, tactic::Forecasts};

use super::bullet::{Bullet, Flight, SPRAYED};
use super::event::total;
use super::{Blow, Event, Hit, Sheets, Source, Volley};
use crate::sheet::{Again, DamageType, Gun, Status, Track};

thread_local! {
    static BULLETS: Forecasts<(Flight, i16)> = Forecasts::default();
    static POOLS: Forecasts<OneRoll> = Forecasts::default();
}

/// The share of what it takes to bring him down that an attack deals, given its mean `points` up to a cap.
#[inline(always)]
fn share(track: Track, kind: DamageType, points: impl FnOnce(u8) -> f32) -> f32 {
    let needed = track.points_to_down(kind).max(1);
    points(needed) / f32::from(needed)
}

impl Volley {
    /// The share of its target that it takes. Of autofire three bullets count, each carrying one success over.
    #[inline(always)]
    pub(crate) fn share_of(
        &self,
        track: Track,
        gun: &Gun,
        sheets: &Sheets,
        bearing: &Bearing,
    ) -> f32 {
        let more = bearing.damage as i16;
        share(track, self.bullet.damage_type, |most| {
            let mut dice = total(&self.pool(0, 0, gun, sheets));
            if !sheets.options.is_house() {
                return OneRoll(dice, gun.again, more).mean(most) * bearing.factor;
            }
            let (mut points, mut goes_on) = (Fired(self.bullet, dice, more).mean(most), 1.0);
            for fired in 1..self.bullets.min(3) {
                goes_on *= OneRoll(dice, Again::Ten, 0).mean(1);
                dice = total(&self.pool(fired, 1, gun, sheets));
                points += goes_on * Fired(self.bullet, dice, more).mean(most);
            }
            (points * bearing.factor).min(most.into())
        })
    }
}

impl Blow {
    /// The share of its target that it takes, with the two as they are.
    #[inline]
    pub(crate) fn share_of(
        &self,
        sheets: &Sheets,
        statuses: [&Status; 2],
        bearing: &Bearing,
    ) -> f32 {
        let roll =
            OneRoll(total(&self.pool(sheets, statuses)), self.weapon.again, bearing.damage as i16);
        share(statuses[1].track, self.weapon.damage_type, |most| roll.mean(most) * bearing.factor)
    }
}

impl Bullet {
    /// The share of its target that so many take, if they are sprayed.
    pub(crate) fn share_of(self, track: Track, count: u16, bearing: &Bearing) -> f32 {
        share(track, self.damage_type, |most| {
            Fired(self, total(&SPRAYED), bearing.damage as i16).mean(most)
                * bearing.factor
                * f32::from(count)
        })
        .min(1.0)
    }
}

/// A bullet, its dice to hit, and what abilities add to its damage.
struct Fired(Bullet, i32, i16);

impl Fired {
    #[inline(always)]
    fn mean(self, most: u8) -> f32 {
        let key = (self.0.flight(self.1), self.2);
        BULLETS.with(|all| all.mean(key, most.into(), || self))
    }
}

impl Rule for Fired {
    type Outcome = u32;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> u32 {
        points(self.0.fire((&[(Source::Bullet, self.1)], &[]), chance), self.2)
    }
}

/// A pool whose successes are all that counts, and what abilities add to them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OneRoll(i32, Again, i16);

impl OneRoll {
    #[inline]
    fn mean(self, most: u8) -> f32 {
        POOLS.with(|all| all.mean(self, most.into(), || self))
    }
}

impl Rule for OneRoll {
    type Outcome = u32;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> u32 {
        points(Hit::of(chance.roll(self.1.pool(self.0)).count().unsigned_abs()), self.2)
    }
}

fn points(hit: Option<Hit>, more: i16) -> u32 {
    hit.map_or(0, |hit| (hit.points + more).max(0).unsigned_abs().into())
}
