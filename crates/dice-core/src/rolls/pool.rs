use super::series::Series;
use crate::{
    Die, Distribution, Invalid, Roll, in_range,
    limits::TAIL,
    table::{Hand, Marks, Summary},
};

/// A pool of dice that counts successes (Czech: úspěchy).
///
/// ```
/// use dice_core::{Die, Pool, Roll};
///
/// let rote = Pool::d10(6).rote(true).weights();
/// assert!((rote.mean() - 3.4).abs() < 1e-12);
///
/// // Eight d6 that succeed on 5 or 6, with another die for each 6.
/// let other = Pool::new(8, Die::D6, 5)?.again(6)?.weights();
/// assert!((other.mean() - 3.2).abs() < 1e-12);
/// # Ok::<(), dice_core::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pool {
    dice: u16,
    sides: u16,
    threshold: u16,
    /// The lowest face that adds a die; past the top face if none does.
    again: u16,
    rote: bool,
    chance_die: bool,
}

impl Pool {
    /// `dice` dice that each succeed on `threshold` or more, with no again rule.
    pub fn new(dice: u16, die: Die, threshold: u16) -> Result<Self, Invalid> {
        let sides = die.sides() as u16;
        in_range("threshold", threshold, 1..=sides)?;
        Ok(Self { dice, sides, threshold, again: sides + 1, rote: false, chance_die: false })
    }

    /// The World of Darkness pool: d10s that succeed on 8, with 10-again.
    ///
    /// A pool of 0 or less is a chance die: only a 10 succeeds, and a first 1 is a dramatic failure.
    #[inline]
    pub const fn d10(dice: i16) -> Self {
        let chance_die = dice <= 0;
        let (dice, threshold) = if chance_die { (1, 10) } else { (dice as u16, 8) };
        Self { dice, sides: 10, threshold, again: 10, rote: false, chance_die }
    }

    /// Each die that shows `face` or more adds another, without limit. A chance die is not helped.
    ///
    /// At most nine faces in ten may do so, or the roll would take too long to end.
    #[inline]
    pub fn again(self, face: u16) -> Result<Self, Invalid> {
        in_range("again", face, self.sides.div_ceil(10) + 1..=self.sides)?;
        Ok(Self { again: if self.chance_die { self.sides } else { face }, ..self })
    }

    /// No die adds another.
    #[inline]
    pub const fn no_again(self) -> Self {
        Self { again: self.sides + 1, ..self }
    }

    /// Whether each failed die of the starting pool is rolled once more.
    #[inline]
    pub const fn rote(self, rote: bool) -> Self {
        Self { rote, ..self }
    }

    /// Whether this is a chance die.
    pub const fn is_chance_die(self) -> bool {
        self.chance_die
    }

    /// The number that [`d10`](Self::d10) makes it from, if nothing more has been done to it.
    #[inline]
    pub(crate) fn plain_d10s(self) -> Option<u16> {
        let is_plain = self.sides == 10 && self.again == 10 && !self.rote;
        (is_plain && (self.chance_die || (self.threshold == 8 && self.dice > 0)))
            .then_some(if self.chance_die { 0 } else { self.dice })
    }

    /// The probability that one die shows a face from `low` up to, but not including, `high`.
    fn share(self, low: u16, high: u16) -> f64 {
        f64::from(high.saturating_sub(low)) / f64::from(self.sides)
    }

    /// The successes of one starting die, with all that it adds. A dramatic failure counts as none.
    fn one_die(self) -> Series {
        let top = self.sides + 1;
        let fails = self.share(1, self.threshold.min(self.again));
        let succeeds = self.share(self.threshold, self.again);
        let fails_and_adds = self.share(self.again, self.threshold);
        let succeeds_and_adds = self.share(self.threshold.max(self.again), top);

        // Past the first success, each further one is less likely by the same ratio.
        let ratio = succeeds_and_adds / (1.0 - fails_and_adds);
        let none = fails / (1.0 - fails_and_adds);
        let mut plain = vec![none];
        let mut next = succeeds / (1.0 - fails_and_adds) + none * ratio;
        while next >= TAIL * 1e-5 {
            plain.push(next);
            next *= ratio;
        }
        let cut = next / (1.0 - ratio);
        if !self.rote {
            return Series { first: 0, weights: plain, cut };
        }

        // A failed die is as good as a fresh one, whatever it would have added.
        let dramatic = if self.chance_die { self.share(1, 2) } else { 0.0 };
        let rerolled = self.share(1, self.threshold) - dramatic;
        let mut weights = vec![0.0; plain.len() + 1];
        weights[0] = dramatic;
        weights[1] = succeeds;
        for (count, p) in plain.iter().enumerate() {
            weights[count] += rerolled * p;
            weights[count + 1] += succeeds_and_adds * p;
        }
        Series { first: 0, weights, cut: cut * (rerolled + succeeds_and_adds) }
    }
}

impl Roll for Pool {
    type Outcome = Successes;

    fn throw(&self, hand: &mut impl Hand) -> Successes {
        let (mut count, mut dramatic) = (0, false);
        let (mut dice, mut rerolls, mut added) = (u32::from(self.dice), 0, 0);
        let mut starting = true;
        while dice > 0 {
            hand.wave(dice, self.sides.into(), |face| {
                let mut marks = Marks::NONE;
                marks.success = face >= self.threshold.into();
                marks.failure = starting && self.chance_die && face == 1;
                marks.rerolled = starting && self.rote && !marks.success && !marks.failure;
                marks.exploded = face >= self.again.into() && !marks.rerolled;
                count += i32::from(marks.success);
                dramatic |= marks.failure;
                rerolls += u32::from(marks.rerolled);
                added += u32::from(marks.exploded);
                marks
            });
            starting = false;
            dice = std::mem::take(if rerolls > 0 { &mut rerolls } else { &mut added });
        }
        if dramatic { Successes::DRAMATIC_FAILURE } else { Successes(count) }
    }

    fn weights(&self) -> Distribution<Successes> {
        let Series { first, mut weights, cut } = self.one_die().repeat(self.dice.into());
        let dramatic = if self.chance_die { self.share(1, 2) } else { 0.0 };
        weights[0] -= dramatic;
        let counts = (first..).map(Successes).zip(weights);
        let all: Distribution<_> =
            counts.chain([(Successes::DRAMATIC_FAILURE, dramatic)]).collect();
        all.with_unresolved(cut)
    }

    fn of_successes(&self, successes: u32) -> Option<Successes> {
        // Added dice have no limit, but a hundred more successes than dice are a slip of the hand.
        let most = u32::from(self.dice) + if self.again <= self.sides { 100 } else { 0 };
        (successes <= most).then_some(Successes(successes.cast_signed()))
    }

    fn summary(&self, successes: Successes) -> Option<Summary> {
        let Self { dice, sides, threshold, again, .. } = *self;
        let rote = match (self.rote, self.chance_die) {
            (true, false) => format!("r<{threshold}"),
            _ => String::new(),
        };
        let again = if again > sides { String::new() } else { format!("x>={again}") };
        let formula = format!("{dice}d{sides}{rote}{again}cs>={threshold}");
        Some(Summary { formula, total: successes.into() })
    }
}

/// What a [`Pool`] rolled. A dramatic failure sorts below every other result.
///
/// ```
/// use dice_core::{Chance, Pool, Table};
///
/// let played = Table::scripted([1]).run::<_, ()>(|chance| chance.roll(Pool::d10(-2)))?;
/// assert!(played.outcome.is_dramatic_failure());
/// assert_eq!(played.outcome.count(), 0);
/// # Ok::<(), dice_core::table::RollError<()>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Successes(pub(crate) i32);

impl Successes {
    pub(crate) const DRAMATIC_FAILURE: Self = Self(-1);

    /// How many dice succeeded; never negative.
    #[inline]
    pub fn count(self) -> i32 {
        self.0.max(0)
    }

    /// Whether any die succeeded.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 > 0
    }

    /// Whether five or more succeeded.
    pub const fn is_exceptional(self) -> bool {
        self.0 >= 5
    }

    /// Whether a chance die first showed a 1.
    pub const fn is_dramatic_failure(self) -> bool {
        self.0 < 0
    }
}

impl From<Successes> for i64 {
    fn from(successes: Successes) -> Self {
        successes.count().into()
    }
}
