//! Aimed fire: a shot, or a run of autofire, bullet by bullet.

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use crate::{
    Again, Event, Purpose, Source, Status,
    bullet::Bullet,
    cast::Cast,
    event::{Dice, roll},
    status::Statuses,
};

/// A checked shot, with all that stays the same from bullet to bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Volley {
    pub(crate) shooter: Who,
    pub(crate) bullet: Bullet,
    pub(crate) bullets: u16,
    /// The dice that every bullet has.
    pub(crate) pool: [Dice; 11],
    /// Those that count for the first bullet only.
    pub(crate) first_only: [Dice; 2],
    /// The dice that each further bullet loses.
    pub(crate) recoil: i32,
    /// For the single roll of the rules as written.
    pub(crate) again: Again,
    /// Whether he means to spray what a miss leaves.
    pub(crate) sprays: bool,
}

/// How far aimed fire has come. Hit and damage are steps of their own, so that states merge between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// The next bullet rolls to hit, with the successes `carried` from the one before.
    Hit { fired: u16, carried: u32 },
    /// The last one fired has hit, and rolls for damage.
    Damage { fired: u16, hit: u32 },
    /// Aimed fire has ended. A miss can leave some bullets `unfired`.
    Over { unfired: u16 },
}

impl Stage {
    pub(crate) const FIRST: Self = Self::Hit { fired: 0, carried: 0 };
    const ALL_FIRED: Self = Self::Over { unfired: 0 };
}

impl Volley {
    /// Plays one stage, and returns the points dealt if a bullet hit in it.
    pub(crate) fn step(
        &self,
        stage: &mut Stage,
        cast: &Cast,
        statuses: &mut impl Statuses,
        chance: &mut impl Chance<Event>,
    ) -> Option<u32> {
        let Self { shooter: who, bullet, bullets, .. } = *self;
        if *stage == Stage::FIRST {
            chance.tell(|| Event::Shoots { who, target: bullet.target, bullets: bullets.into() });
        }
        let shooter = &mut statuses[who];
        let points;
        (points, *stage) = match *stage {
            Stage::Hit { .. } if !cast.options.is_house() => self.fire_as_written(shooter, chance),
            Stage::Hit { fired, carried } => self.fire_one(fired, carried, shooter, chance),
            Stage::Damage { fired, hit } => {
                (Some(bullet.roll_damage(hit, chance)), Stage::Hit { fired, carried: hit })
            }
            over @ Stage::Over { .. } => (None, over),
        };
        bullet.wound(points?, cast, &mut statuses[bullet.target], chance);
        points
    }

    /// The first bullet has the shot's pool. Each further one loses the recoil so far, and gains
    /// the successes of the bullet before.
    pub(crate) fn pool_after(&self, fired: u16, carried: u32) -> SmallVec<[Dice; 13]> {
        let recoil = -self.recoil * i32::from(fired);
        let further = [(Source::Recoil, recoil), (Source::Carried, carried.cast_signed())];
        let mut pool = SmallVec::from_slice(&self.pool);
        pool.extend_from_slice(if fired == 0 { &self.first_only } else { &further });
        pool
    }

    /// The first miss ends aimed fire, and the bullet that missed is spent.
    fn fire_one(
        &self,
        fired: u16,
        carried: u32,
        shooter: &mut Status,
        chance: &mut impl Chance<Event>,
    ) -> (Option<u32>, Stage) {
        let pool = self.pool_after(fired, carried);
        let fired = fired + 1;
        shooter.spend_rounds(1);
        if fired == self.bullets {
            // The last carries nothing over, so it needs no second step.
            return (self.bullet.fire(&pool, chance), Stage::ALL_FIRED);
        }
        match self.bullet.roll_hit(&pool, chance) {
            Some(hit) => (None, Stage::Damage { fired, hit }),
            None => (None, Stage::Over { unfired: self.bullets - fired }),
        }
    }

    /// One roll for all the bullets, whose successes are the damage.
    fn fire_as_written(
        &self,
        shooter: &mut Status,
        chance: &mut impl Chance<Event>,
    ) -> (Option<u32>, Stage) {
        shooter.spend_rounds(self.bullets);
        let points =
            roll(chance, self.shooter, Purpose::Attack, &self.pool_after(0, 0), self.again);
        if points == 0 {
            chance.tell(|| Event::Missed { who: self.bullet.target });
        }
        ((points > 0).then_some(points), Stage::ALL_FIRED)
    }
}
