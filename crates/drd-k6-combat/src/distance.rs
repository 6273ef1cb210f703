use dice_core::{choice, in_range};

use crate::{Error, Problem, error::require};

/// Positions and distances are kept in quarters of a round of running.
pub(crate) const RUN: i32 = 4;

choice! {
    /// A band of distance (Czech: vzdálenost), in rounds of running.
    pub enum Range {
        /// 0: a few steps.
        Contact = "contact",
        /// Up to 1: a small thrown weapon reaches.
        Short = "short",
        /// Up to 3, at -1: a javelin, a short bow, a crossbow or a spell reaches.
        Medium = "medium",
        /// Up to 9, at -2: a long bow reaches.
        Long = "long",
    }
}

impl Range {
    /// Its far end, in rounds of running.
    #[inline]
    pub const fn rounds(self) -> i32 {
        match self {
            Self::Contact => 0,
            Self::Short => 1,
            Self::Medium => 3,
            Self::Long => 9,
        }
    }

    /// The penalty to a ranged attack within it.
    #[inline]
    pub const fn penalty(self) -> i32 {
        match self {
            Self::Contact | Self::Short => 0,
            Self::Medium => -1,
            Self::Long => -2,
        }
    }

    /// The band of a distance in rounds of running; none past the long.
    ///
    /// ```
    /// use drd_k6_combat::Range;
    ///
    /// assert_eq!([3.0, 3.5, 10.0].map(Range::of), [Some(Range::Medium), Some(Range::Long), None]);
    /// ```
    #[inline]
    pub fn of(rounds: f64) -> Option<Self> {
        Self::ALL.iter().copied().find(|range| rounds <= range.rounds().into())
    }
}

choice! {
    /// How fast somebody is.
    pub enum Speed {
        /// Half: a slow creature, or one slowed by a spell.
        Slow = "slow",
        /// A round of running in a round.
        Normal = "normal",
        /// Double: on a horse, or hasted.
        Fast = "fast",
    }
}

impl Speed {
    /// How far he runs in a round.
    #[inline]
    pub(crate) const fn run(self) -> i32 {
        match self {
            Self::Slow => RUN / 2,
            Self::Normal => RUN,
            Self::Fast => RUN * 2,
        }
    }
}

pub(crate) fn in_rounds(quarters: i32) -> f64 {
    f64::from(quarters) / f64::from(RUN)
}

/// Checks a position or a distance given in rounds of running, from `least` up.
pub(crate) fn in_quarters(path: &str, position: f64, least: f64) -> Result<i32, Error> {
    in_range(path, position, least..=1e6)?;
    let quarters = position * f64::from(RUN);
    require(quarters.fract() == 0.0, path, Problem::OffTheGrid { position })
        .map(|()| quarters as i32)
}
