//! A shot or a run of autofire, bullet by bullet.

use dice_core::{Chance, Who};

use crate::{
    Again, Event, Purpose, Source, Status,
    bullet::{Bullet, threatening},
    cast::Cast,
    event::{Dice, roll},
};

/// A checked shot, with all that stays the same from bullet to bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Volley {
    pub(crate) shooter: Who,
    /// The first bullet's pool. Its last two terms hold for no other.
    pub(crate) pool: [Dice; Self::TERMS],
    pub(crate) recoil: i32,
    pub(crate) bullets: u16,
    /// The rounds in the gun beforehand.
    pub(crate) rounds: u16,
    pub(crate) bullet: Bullet,
    /// For the single roll of the rules as written.
    pub(crate) again: Again,
    pub(crate) sprays: bool,
    /// `None` also where sprayed bullets would not reach.
    pub(crate) spray: Option<Spray>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spray {
    bullet: Bullet,
    /// As bits, so that a state can hold it.
    distance_m: u64,
}

impl Spray {
    pub(crate) const fn new(bullet: Bullet, distance_m: f64) -> Self {
        Self { bullet, distance_m: distance_m.to_bits() }
    }
}

/// How far a volley has come. Hit and damage are steps of their own, so that states merge between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// The bullet of this number, from 0, rolls to hit.
    Hit {
        bullet: u16,
        carried: u16,
    },
    /// It has hit, and rolls for damage.
    Damage {
        bullet: u16,
        hit: u16,
    },
    /// This many sprayed bullets still threaten the target.
    Spray {
        left: u16,
    },
    Done,
}

impl Stage {
    pub(crate) const FIRST: Self = Self::Hit { bullet: 0, carried: 0 };
}

impl Volley {
    pub(crate) const TERMS: usize = 12;

    /// Plays one stage, and returns the points dealt if a bullet hit in it.
    #[inline]
    pub(crate) fn step(
        &self,
        stage: &mut Stage,
        cast: &Cast,
        statuses: &mut [Status],
        chance: &mut impl Chance<Event>,
    ) -> Option<u32> {
        let Self { shooter: who, bullets, .. } = *self;
        let target = self.bullet.target;
        if *stage == Stage::FIRST {
            chance.tell(|| Event::Shoots { who, target, bullets: bullets.into() });
        }
        let mut spend = |fired| statuses[who].rounds_left = Some(self.rounds - fired);
        let (points, next) = match *stage {
            Stage::Hit { .. } if !cast.options.is_house() => {
                spend(bullets);
                (self.roll_as_written(chance), Stage::Done)
            }
            Stage::Hit { bullet, carried } if bullet + 1 == bullets => {
                spend(bullets);
                (self.bullet.fire(&self.pool_of(bullet, carried), chance), Stage::Done)
            }
            Stage::Hit { bullet, carried } => {
                match self.bullet.roll_hit(&self.pool_of(bullet, carried), chance) {
                    Some(hit) => (None, Stage::Damage { bullet, hit: hit as u16 }),
                    // The first miss ends aimed fire.
                    None => {
                        spend(if self.sprays { bullets } else { bullet + 1 });
                        (None, self.spray_the_rest(bullets - bullet - 1, cast, chance))
                    }
                }
            }
            Stage::Damage { bullet, hit } => {
                let points = self.bullet.roll_damage(hit.into(), chance);
                (Some(points), Stage::Hit { bullet: bullet + 1, carried: hit })
            }
            Stage::Spray { left } => {
                let points = self.spray.and_then(|spray| spray.bullet.spray(chance));
                (points, if left > 1 { Stage::Spray { left: left - 1 } } else { Stage::Done })
            }
            Stage::Done => (None, Stage::Done),
        };
        *stage = next;
        cast.body(target, &mut statuses[target]).wound(self.bullet.damage_type, points?, chance);
        points
    }

    /// The shot's pool, less the recoil so far, plus the successes of the bullet before.
    #[inline]
    fn pool_of(&self, bullet: u16, carried: u16) -> [Dice; Self::TERMS] {
        let mut pool = self.pool;
        if bullet > 0 {
            pool[Self::TERMS - 2] = (Source::Recoil, -self.recoil * i32::from(bullet));
            pool[Self::TERMS - 1] = (Source::Carried, carried.into());
        }
        pool
    }

    fn spray_the_rest(&self, flying: u16, cast: &Cast, chance: &mut impl Chance<Event>) -> Stage {
        let Some(spray) = self.spray else { return Stage::Done };
        let distance_m = f64::from_bits(spray.distance_m);
        let left = threatening(flying, distance_m, cast.options.burst_rounding);
        let who = self.bullet.target;
        chance.tell(|| Event::Threatened { who, bullets: left.into(), flying: flying.into() });
        if left > 0 { Stage::Spray { left } } else { Stage::Done }
    }

    /// One roll, whose successes are the damage.
    #[inline]
    fn roll_as_written(&self, chance: &mut impl Chance<Event>) -> Option<u32> {
        let successes = roll(chance, self.shooter, Purpose::Attack, &self.pool, self.again);
        if !successes.any() {
            chance.tell(|| Event::Missed { who: self.bullet.target });
        }
        successes.any().then_some(successes.count() as u32)
    }
}
