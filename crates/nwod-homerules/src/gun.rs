use dice_core::{Within, in_range};

use crate::{
    Again, CustomWeapon, DamageType, Error, Options, Problem, RuleSet, error::require, ranges,
};

/// A checked gun, from [`Weapon::gun`](crate::Weapon::gun).
///
/// ```
/// use nwod_homerules::{Preset, RuleSet, Weapon};
///
/// let shotgun = Weapon::from(Preset::Shotgun).gun(RuleSet::House)?;
/// let band = shotgun.band(30.0, false)?;
/// assert_eq!((band.modifier, band.damage), (-3, 7));
/// # Ok::<(), nwod_homerules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gun {
    hip: Vec<RangeBand>,
    aimed: Vec<RangeBand>,
    pub(crate) damage_type: DamageType,
    pub(crate) again: Again,
    pub(crate) to_hit: i32,
    pub(crate) strength: i32,
    pub(crate) automatic: bool,
    pub(crate) armor_piercing: i32,
    rounds: i32,
}

/// A range band (Czech: dostřelové pásmo).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RangeBand {
    /// How far it reaches, that distance included.
    pub up_to_m: f64,
    /// Its dice to hit.
    pub modifier: i32,
    /// The gun's damage dice within it.
    pub damage: i32,
}

impl Gun {
    pub(crate) fn new(mut row: CustomWeapon, options: &Options) -> Result<Self, Error> {
        let [first, second, third, last] = options.variant.range;
        let modifiers: &[i32] = match options.rules {
            RuleSet::House => &[first, second, third, last, last],
            RuleSet::AsWritten => &[0, -2, -4],
        };
        let limits = row.bands_m.take().unwrap_or_default();
        let damage = match (row.damage_by_band.take(), row.damage.take()) {
            (Some(dice), _) => dice,
            (None, Some(dice)) => vec![dice; limits.len()],
            (None, None) => return Err(Error::new("damage", Problem::WeaponLacks)),
        };
        let (given, wanted) = (damage.len(), limits.len());
        require(given == wanted, "damage_by_band", Problem::WrongCount { given, wanted })?;
        damage.iter().try_for_each(|dice| in_range("damage", *dice, ranges::DAMAGE_DICE))?;

        let hip = bands(&limits, modifiers, &damage).within("bands_m")?;
        // The aimed row has no nearest band.
        let aimed = row.aimed_bands_m.take().map_or(Ok(Vec::new()), |limits| {
            bands(&limits, &modifiers[1..], &damage[1.min(given - 1)..]).within("aimed_bands_m")
        })?;
        let gun = Self {
            hip,
            aimed,
            damage_type: row.damage_type.unwrap_or(DamageType::Lethal),
            again: row.again.unwrap_or_default(),
            to_hit: row.to_hit.unwrap_or(0),
            strength: row.strength.unwrap_or(1),
            automatic: row.automatic.unwrap_or(false),
            armor_piercing: row.armor_piercing.unwrap_or(0),
            rounds: row.rounds.ok_or_else(|| Error::new("rounds", Problem::WeaponLacks))?,
        };
        require(row.brawl.is_none(), "brawl", Problem::NotForMelee)?;
        row.check_ranges()?;
        Ok(gun)
    }

    /// The rounds in it when it is full.
    pub const fn rounds(&self) -> i32 {
        self.rounds
    }

    /// The band at a distance. One who has `aimed` takes whichever row is better.
    pub fn band(&self, distance_m: f64, aimed: bool) -> Result<RangeBand, Error> {
        in_range("distance_m", distance_m, ranges::DISTANCE_M)?;
        self.find_band(distance_m, aimed).ok_or_else(|| {
            let bands = self.hip.iter().chain(self.aimed.iter().filter(|_| aimed));
            let reach_m = bands.map(|band| band.up_to_m).fold(0.0, f64::max);
            match self.find_band(distance_m, true) {
                Some(_) => Error::new("distance_m", Problem::NeedsAim { distance_m, reach_m }),
                None => Error::new("distance_m", Problem::OutOfReach { distance_m, reach_m }),
            }
        })
    }

    pub(crate) fn find_band(&self, distance_m: f64, aimed: bool) -> Option<RangeBand> {
        let within = |row: &[RangeBand]| row.iter().find(|b| distance_m <= b.up_to_m).copied();
        match (within(&self.hip), within(&self.aimed).filter(|_| aimed)) {
            (Some(hip), Some(aimed)) if aimed.modifier > hip.modifier => Some(aimed),
            (hip, aimed) => hip.or(aimed),
        }
    }

    /// Checks that it can fire a burst, which the field at `path` calls for.
    pub(crate) fn check_bursts(&self, path: &str) -> Result<(), Error> {
        require(self.automatic, path, Problem::BurstNeedsAutomatic)
    }

    /// Checks that it can fire `bullets` at once, with `rounds` in it.
    pub(crate) fn check_bullets(&self, bullets: i32, rounds: i32) -> Result<(), Error> {
        in_range("bullets", bullets, 1..=ranges::MAX_ROUNDS)?;
        require(bullets == 1 || self.automatic, "bullets", Problem::NotAutomatic { bullets })?;
        require(rounds > 0, "bullets", Problem::Empty)?;
        require(bullets <= rounds, "bullets", Problem::TooFewRounds { bullets, rounds })
    }
}

/// Pairs each limit with its modifier and its damage dice, the last of which hold from there on.
fn bands(limits: &[f64], modifiers: &[i32], damage: &[i32]) -> Result<Vec<RangeBand>, Error> {
    in_range("length", limits.len() as f64, 1.0..=modifiers.len() as f64)?;
    limits.iter().try_for_each(|limit| in_range("", *limit, ranges::DISTANCE_M))?;
    require(limits.is_sorted_by(|a, b| a < b), "", Problem::BandsNotRising)?;
    let band = |(at, up_to_m): (usize, &f64)| RangeBand {
        up_to_m: *up_to_m,
        modifier: modifiers[at],
        damage: damage[at.min(damage.len() - 1)],
    };
    Ok(limits.iter().enumerate().map(band).collect())
}
