//! Guns and melee weapons, as the rules read them.

use dice_core::Pool;

use super::DamageType;

/// Which faces add another die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Again {
    /// 10-again, the usual rule.
    #[default]
    Ten,
    /// 9-again.
    Nine,
    /// 8-again.
    Eight,
    /// None do.
    None,
}

impl Again {
    /// The lowest face that adds a die.
    pub const fn face(self) -> Option<u16> {
        match self {
            Self::Ten => Some(10),
            Self::Nine => Some(9),
            Self::Eight => Some(8),
            Self::None => None,
        }
    }

    /// Checked setups keep pools far inside the bounds used here.
    #[inline]
    pub(crate) fn pool(self, dice: i32) -> Pool {
        let pool = Pool::d10(dice.clamp(0, i16::MAX.into()) as i16);
        match self.face() {
            Some(10) => pool,
            face => face.and_then(|face| pool.again(face).ok()).unwrap_or(pool.no_again()),
        }
    }
}

/// A checked gun, from [`Weapon::gun`](crate::Weapon::gun).
///
/// ```
/// use nwod_homerules::{Options, Preset, Weapon};
///
/// let shotgun = Weapon::from(Preset::Shotgun).gun(&Options::house())?;
/// let band = shotgun.band(30.0, false).unwrap();
/// assert_eq!((band.modifier, band.damage), (-3, 7));
/// # Ok::<(), nwod_homerules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gun {
    pub(crate) hip: Vec<RangeBand>,
    pub(crate) aimed: Vec<RangeBand>,
    pub(crate) damage_type: DamageType,
    pub(crate) again: Again,
    pub(crate) to_hit: i32,
    pub(crate) strength: i32,
    pub(crate) automatic: bool,
    pub(crate) armor_piercing: i32,
    pub(crate) rounds: i32,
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
    /// The rounds in it when it is full.
    pub const fn rounds(&self) -> i32 {
        self.rounds
    }

    /// The band at a distance, if it reaches that far. One who has `aimed` takes whichever row is better.
    #[inline]
    pub fn band(&self, distance_m: f64, aimed: bool) -> Option<RangeBand> {
        let within = |row: &[RangeBand]| row.iter().find(|it| distance_m <= it.up_to_m).copied();
        match (within(&self.hip), if aimed { within(&self.aimed) } else { None }) {
            (Some(hip), Some(aimed)) if aimed.modifier > hip.modifier => Some(aimed),
            (hip, aimed) => hip.or(aimed),
        }
    }

    /// How far it reaches, in metres.
    #[inline]
    pub(crate) fn reach_m(&self, aimed: bool) -> f64 {
        let far_end = |row: &[RangeBand]| row.last().map_or(0.0, |band| band.up_to_m);
        if aimed { far_end(&self.hip).max(far_end(&self.aimed)) } else { far_end(&self.hip) }
    }
}

/// A checked weapon.
#[derive(Clone, Debug)]
pub(crate) enum Arm {
    Gun(Gun),
    Melee(MeleeWeapon),
}

pub(crate) const FIST: MeleeWeapon =
    MeleeWeapon { dice: 0, damage_type: DamageType::Bashing, again: Again::Ten, brawl: true };

#[derive(Clone, Copy, Debug)]
pub(crate) struct MeleeWeapon {
    pub(crate) dice: i32,
    pub(crate) damage_type: DamageType,
    pub(crate) again: Again,
    pub(crate) brawl: bool,
}
