use dice_core::{Bonus, BonusSum, Within, choice, setup};

use crate::{Distance, Error, Speed, Weight, error::At, ranges, variant::PACE};

setup! {
    /// Rowers (Czech: veslaři) of one Strength.
    pub struct Rowers {
        required {
            /// The Strength of each.
            strength: i32 {ranges::PROPERTY},
        }
        optional {
            /// How many they are.
            count: i32 {0..=1_000_000} = 1,
        }
    }
}

impl Rowers {
    /// The Strength of a whole crew, or `None` if nobody rows.
    ///
    /// A mixed crew is Σ⊞. One all of the same Strength takes the article's shortcut, Strength +
    /// β(their number), which for a few sizes is one off from Σ⊞.
    ///
    /// ```
    /// use drdplus_bonus::Rowers;
    ///
    /// assert_eq!(Rowers::together(&[Rowers::new(3).count(2)])?, Some(9.into()));
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    pub fn together(crew: &[Self]) -> Result<Option<Bonus>, Error> {
        let (mut sum, mut count) = (BonusSum::default(), 0.0);
        for (at, rowers) in crew.iter().enumerate() {
            rowers.check_ranges().within(format_args!("rowers.{at}"))?;
            sum = sum.boxplus_many(Bonus::new(rowers.strength).at("rowers")?, rowers.count as u32);
            count += f64::from(rowers.count);
        }
        let mut strengths = crew.iter().filter(|rowers| rowers.count > 0).map(|r| r.strength);
        let Some(first) = strengths.next() else { return Ok(None) };
        let strength = match strengths.all(|other| other == first) {
            true => Bonus::of_value(count).and_then(|number| Bonus::new(first + number.get())),
            false => sum.round(),
        };
        strength.map(Some).at("rowers")
    }
}

choice! {
    /// How hard the crew rows.
    pub enum Pace {
        /// Czech: chůze.
        Walk = "walk",
        /// Czech: spěch.
        Rush = "rush",
        /// Czech: běh.
        Run = "run",
        /// Czech: sprint.
        Sprint = "sprint",
    }
}

impl Pace {
    /// The seconds of rowing that cost a point of fatigue.
    pub const fn seconds_per_fatigue(self) -> u32 {
        match self {
            Self::Walk => 3600,
            Self::Rush => 1800,
            Self::Run => 300,
            Self::Sprint => 20,
        }
    }
}

/// The terms of the rowing formula.
///
/// ```
/// use drdplus_bonus::{Distance, Pace, Rowing, Weight};
///
/// let kayak = Rowing::new(6.into(), Weight::kilograms(100.0)?, Pace::Sprint, Distance::metres(3.1)?);
/// assert_eq!(kayak.shape(15).skill(3).speed()?.in_kilometres_per_hour(), 18.0);
/// # Ok::<(), drdplus_bonus::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Rowing {
    /// The whole crew's Strength.
    pub strength: Bonus,
    /// The boat with its cargo.
    pub weight: Weight,
    /// How hard they row.
    pub pace: Pace,
    /// The boat's length.
    pub length: Distance,
    /// The hull: +15 if first-rate, +10 and less if poorer, 0 for a raft.
    pub shape: i8,
    /// Seamanship or boat handling.
    pub skill: i8,
    /// The bonus of each pace, which a [`Variant`](crate::Variant) may change.
    pub(crate) paces: [i32; 4],
}

impl Rowing {
    /// An unskilled crew on a raft.
    pub const fn new(strength: Bonus, weight: Weight, pace: Pace, length: Distance) -> Self {
        Self { strength, weight, pace, length, shape: 0, skill: 0, paces: PACE }
    }

    /// Sets the bonus for the hull.
    pub const fn shape(self, shape: i8) -> Self {
        Self { shape, ..self }
    }

    /// Sets the bonus for skill.
    pub const fn skill(self, skill: i8) -> Self {
        Self { skill, ..self }
    }

    /// What its pace adds.
    pub const fn pace_bonus(self) -> i32 {
        self.paces[self.pace as usize]
    }

    /// (Strength - weight + pace + length) / 2 + shape + skill.
    pub fn speed(self) -> Result<Speed, Error> {
        let Self { strength, weight, length, shape, skill, .. } = self;
        let thrust =
            strength.get() - weight.bonus().get() + self.pace_bonus() + length.bonus().get();
        let root = Bonus::new(thrust).at("bonus")?.half();
        Speed::from_bonus(Bonus::new(root.get() + i32::from(shape) + i32::from(skill)).at("bonus")?)
    }
}
