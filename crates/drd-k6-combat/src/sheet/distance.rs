//! Distance and speed (Czech: vzdálenost, rychlost).

use derive_more::{Add, Mul, Sub};
use dice_core::choice;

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
    pub const fn rounds(self) -> i32 {
        match self {
            Self::Contact => 0,
            Self::Short => 1,
            Self::Medium => 3,
            Self::Long => 9,
        }
    }

    pub(crate) fn far_end(self) -> Distance {
        Distance::RUN * self.rounds()
    }

    #[inline]
    pub(crate) fn covering(gap: Distance) -> Option<Self> {
        Self::ALL.iter().copied().find(|range| gap <= range.far_end())
    }

    /// The band of a distance in rounds of running; none past the long.
    ///
    /// ```
    /// use drd_k6_combat::Range;
    ///
    /// assert_eq!([3.0, 3.5, 10.0].map(Range::of), [Some(Range::Medium), Some(Range::Long), None]);
    /// ```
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
    pub(crate) const fn run(self) -> Distance {
        match self {
            Self::Slow => Distance::RUN.half(),
            Self::Normal => Distance::RUN,
            Self::Fast => Distance(Distance::RUN.0 * 2),
        }
    }
}

/// A distance, or a position along the line, in whole quarters of a round of running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Mul, Sub)]
pub(crate) struct Distance(i32);

impl Distance {
    pub(crate) const CONTACT: Self = Self(0);
    /// How far one who is out gets in a round.
    pub(crate) const CRAWL: Self = Self(1);
    /// A round of running.
    pub(crate) const RUN: Self = Self(4);

    /// Where the line ends, either way, in rounds of running.
    pub(crate) const FURTHEST: f64 = 1e6;

    /// This position, or the end of the line if it is past that.
    pub(crate) fn on_the_line(self) -> Self {
        self.clamp(Self::of_rounds(-Self::FURTHEST), Self::of_rounds(Self::FURTHEST))
    }

    pub(crate) fn of_rounds(rounds: f64) -> Self {
        Self((rounds * f64::from(Self::RUN.0)) as i32)
    }

    pub(crate) fn in_rounds(self) -> f64 {
        f64::from(self.0) / f64::from(Self::RUN.0)
    }

    pub(crate) const fn half(self) -> Self {
        Self(self.0 / 2)
    }

    pub(crate) const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// 1 along the line, -1 against it, and 0 for neither.
    pub(crate) const fn direction(self) -> i32 {
        self.0.signum()
    }

    /// As much of it as `part` is of `whole`.
    pub(crate) fn share(self, part: Self, whole: Self) -> Self {
        Self(self.0 * part.0 / whole.0.max(1))
    }
}
