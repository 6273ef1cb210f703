use dice_core::{Bonus, choice, in_range, setup};

use crate::{Error, Variant, error::At, ranges};

/// How loud a sound is (Czech: hlučnost): twice its decibels, less 25.
///
/// ```
/// use drdplus_bonus::{Landmark, Loudness};
///
/// let concert = Loudness::of_decibels(110.0)?;
/// assert_eq!((concert.get(), concert.landmark()), (195, Some(Landmark::RockConcert)));
/// # Ok::<(), drdplus_bonus::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loudness(pub(crate) i32);

impl Loudness {
    /// A loudness from -2,000 to 2,000.
    pub fn new(loudness: i32) -> Result<Self, Error> {
        in_range("loudness", loudness, ranges::LOUDNESS).map(|()| Self(loudness))
    }

    /// The nearest loudness to so many decibels.
    pub fn of_decibels(decibels: f64) -> Result<Self, Error> {
        in_range("decibels", decibels, ranges::DECIBELS)?;
        Ok(Self(Bonus::nearest(2.0 * decibels - 25.0).at("decibels")?.get()))
    }

    /// The loudness as a number.
    pub const fn get(self) -> i32 {
        self.0
    }

    /// The same in decibels, unrounded.
    pub fn decibels(self) -> f64 {
        (f64::from(self.0) + 25.0) / 2.0
    }

    /// The loudest landmark that it reaches.
    pub fn landmark(self) -> Option<Landmark> {
        Landmark::ALL.iter().copied().rfind(|landmark| self >= landmark.loudness())
    }
}

choice! {
    /// Sounds to compare with, quietest first.
    pub enum Landmark {
        /// Rustling leaves.
        Leaves = "leaves",
        /// Quiet talk.
        QuietTalk = "quiet-talk",
        /// Normal talk.
        NormalTalk = "normal-talk",
        /// A rock concert.
        RockConcert = "rock-concert",
        /// It hurts the ears.
        Pain = "pain",
        /// A military rifle at 1 m.
        Rifle = "rifle",
        /// It mostly deafens, and some windows break.
        Deafening = "deafening",
        /// A shock wave that wounds and floors, up to 415.
        ShockWave = "shock-wave",
    }
}

impl Landmark {
    /// How loud it is.
    pub const fn loudness(self) -> Loudness {
        Loudness(match self {
            Self::Leaves => -5,
            Self::QuietTalk => 55,
            Self::NormalTalk => 95,
            Self::RockConcert => 195,
            Self::Pain => 235,
            Self::Rifle => 315,
            Self::Deafening => 345,
            Self::ShockWave => 365,
        })
    }
}

choice! {
    /// Whose Thunder is cast.
    pub enum RuleSet {
        /// The article's, which starts at 90.
        House = "house",
        /// The rulebook's, which starts at 10.
        AsWritten = "as-written",
    }
}

setup! {
    /// The theurgist's modifier Thunder (Czech: Hrom).
    ///
    /// ```
    /// use drdplus_bonus::{Loudness, RuleSet, Thunder, Variant};
    ///
    /// assert_eq!(Thunder::new(21).power(&Variant::new())?.get(), 195);
    /// assert_eq!(Thunder::reaching(Loudness::new(191)?, RuleSet::House, &Variant::new()).points, 21);
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    pub struct Thunder {
        required {
            /// The extra points of difficulty spent on it, from 0 to 380.
            points: i32 {0..=380},
        }
        optional {
            /// The article's Thunder, or the rulebook's.
            rules: RuleSet = RuleSet::House,
        }
    }
}

impl Thunder {
    /// Its power without any extra points.
    pub const fn base(&self, variant: &Variant) -> i32 {
        match self.rules {
            RuleSet::House => variant.thunder_base,
            RuleSet::AsWritten => 10,
        }
    }

    /// Its loudness at 1 m.
    pub fn power(&self, variant: &Variant) -> Result<Loudness, Error> {
        self.check_ranges()?;
        Loudness::new(self.base(variant) + variant.thunder_per_point * self.points)
    }

    /// The cheapest Thunder that has at least this power.
    pub fn reaching(power: Loudness, rules: RuleSet, variant: &Variant) -> Self {
        let lacking = power.0 - Self::new(0).rules(rules).base(variant);
        let points = (lacking.max(0) as u32).div_ceil(variant.thunder_per_point as u32);
        Self::new(points as i32).rules(rules)
    }
}
