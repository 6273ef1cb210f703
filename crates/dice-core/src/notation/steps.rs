//! What modifiers mean, once every number in them is known. The roller and the solver share it.

use smallvec::SmallVec;

use super::{Dice, Error, Expr, Problem, Target, build::Source, expr::Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Modifier<N> {
    Explode(Option<Target<N>>),
    ExplodeOnce(Option<Target<N>>),
    Compound(Option<Target<N>>),
    Reroll(Option<Target<N>>),
    RerollAll(Option<Target<N>>),
    Keep(Side, N),
    Drop(Side, N),
    Min(N),
    Max(N),
    Successes(Option<Target<N>>),
    Failures(Option<Target<N>>),
    Deduct(Option<Target<N>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compare {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

pub(super) type Test = Target<i64>;

impl Test {
    #[inline]
    pub(super) fn matches(self, value: i64) -> bool {
        match self.compare {
            Compare::Equal => value == self.number,
            Compare::Less => value < self.number,
            Compare::AtMost => value <= self.number,
            Compare::Greater => value > self.number,
            Compare::AtLeast => value >= self.number,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Explode {
        on: Test,
        again: bool,
    },
    Compound {
        on: Test,
    },
    Reroll {
        on: Test,
        again: bool,
    },
    /// Keeps `count` from that side, or drops them.
    Select {
        side: Side,
        count: u64,
        keep: bool,
    },
    Clamp {
        least: i64,
        most: i64,
    },
}

/// A handful of dice, or a group, and all that is done with it.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub(super) count: u32,
    /// 0 for a group.
    pub(super) sides: u32,
    /// What a face is worth, less the face.
    pub(super) offset: i64,
    pub(super) steps: SmallVec<[Step; 2]>,
    /// With this, the result is the number of dice that match it in the end.
    pub(super) counted: Option<Test>,
    pub(super) counts_failures: bool,
    pub(super) deducted: Option<Test>,
}

impl Recipe {
    /// What one die of this value adds to the result.
    #[inline]
    pub(super) fn score(&self, value: i64) -> i64 {
        let matches = |test: Option<Test>| i64::from(test.is_some_and(|test| test.matches(value)));
        if self.counted.is_some() { matches(self.counted) - matches(self.deducted) } else { value }
    }

    /// What each face is worth.
    pub(super) fn values(&self) -> std::ops::RangeInclusive<i64> {
        1 + self.offset..=i64::from(self.sides) + self.offset
    }
}

impl Dice {
    /// Works out the recipe, asking `number` for the count, the sides and then each modifier's number.
    #[inline]
    pub(super) fn recipe<'e>(
        &'e self,
        span: Span,
        most_dice: u32,
        number: impl FnMut(&'e Expr) -> Result<i64, Error>,
    ) -> Result<Recipe, Error> {
        let mut recipe = Recipe::default();
        self.write_recipe(&mut recipe, span, most_dice, number).map(|()| recipe)
    }

    /// The same in place, since moving a recipe costs as much as rolling a few dice.
    #[inline]
    pub(super) fn write_recipe<'e>(
        &'e self,
        recipe: &mut Recipe,
        span: Span,
        most_dice: u32,
        mut number: impl FnMut(&'e Expr) -> Result<i64, Error>,
    ) -> Result<(), Error> {
        let fail = |problem| Err(Error::new(span, problem));
        let (count, sides) = match &self.source {
            Source::Plain { count, sides } => (number(count)?, Some(number(sides)?)),
            Source::Fate { count } => {
                recipe.offset = -2;
                (number(count)?, Some(3))
            }
            Source::Damage { count } => {
                recipe.counted = Some(Test { compare: Compare::AtLeast, number: 4 });
                (number(count)?, Some(6))
            }
            Source::Group(members) => (members.len() as i64, None),
        };
        match (count, sides) {
            (..0, _) => return fail(Problem::NegativeCount { count }),
            (_, Some(sides)) if !(1..=u32::MAX.into()).contains(&sides) => {
                return fail(Problem::Sides { sides });
            }
            (_, Some(_)) if count > most_dice.into() => {
                return fail(Problem::TooManyDice { limit: most_dice });
            }
            _ => (recipe.count, recipe.sides) = (count as u32, sides.unwrap_or(0) as u32),
        }
        for (modifier, span) in &self.modifiers {
            recipe.add(modifier, *span, &mut number)?;
        }
        Ok(())
    }

    /// Every expression that [`recipe`](Self::recipe) will ask about, in the same order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = &Expr> {
        use Modifier::*;
        let own = match &self.source {
            Source::Plain { count, sides } => [Some(count), Some(sides)],
            Source::Fate { count } | Source::Damage { count } => [Some(count), None],
            Source::Group(_) => [None, None],
        };
        let of_modifiers = self.modifiers.iter().map(|(modifier, _)| match modifier {
            Keep(_, number) | Drop(_, number) | Min(number) | Max(number) => Some(number),
            Explode(on) | ExplodeOnce(on) | Compound(on) | Reroll(on) | RerollAll(on)
            | Successes(on) | Failures(on) | Deduct(on) => on.as_ref().map(|target| &target.number),
        });
        own.into_iter().chain(of_modifiers).flatten()
    }

    pub(super) fn members(&self) -> &[Expr] {
        if let Source::Group(members) = &self.source { members } else { &[] }
    }
}

impl Recipe {
    #[inline]
    fn add<'e>(
        &mut self,
        modifier: &'e Modifier<Expr>,
        span: Span,
        number: &mut impl FnMut(&'e Expr) -> Result<i64, Error>,
    ) -> Result<(), Error> {
        use Modifier::*;
        let fail = |problem| Error::new(span, problem);
        let (is_group, (bottom, top)) = (self.sides == 0, self.values().into_inner());
        let mut test = |on: &'e Option<Target>, usual| match on {
            Some(target) => Ok(Test { compare: target.compare, number: number(&target.number)? }),
            None if is_group => Err(fail(Problem::NotForGroups)),
            None => Ok(Test { compare: Compare::Equal, number: usual }),
        };
        let step = match modifier {
            Explode(on) => Step::Explode { on: test(on, top)?, again: true },
            ExplodeOnce(on) => Step::Explode { on: test(on, top)?, again: false },
            Compound(on) => Step::Compound { on: test(on, top)? },
            Reroll(on) => Step::Reroll { on: test(on, 1)?, again: false },
            RerollAll(on) => Step::Reroll { on: test(on, 1)?, again: true },
            Keep(side, count) | Drop(side, count) => {
                let (count, keep) = (number(count)?, matches!(modifier, Keep(..)));
                let count = count.try_into().map_err(|_| fail(Problem::NegativeCount { count }))?;
                Step::Select { side: *side, count, keep }
            }
            Min(least) => Step::Clamp { least: number(least)?, most: i64::MAX },
            Max(most) => Step::Clamp { least: i64::MIN, most: number(most)? },
            Successes(on) | Failures(on) if self.counted.is_none() => {
                self.counts_failures = matches!(modifier, Failures(_));
                self.counted = Some(test(on, if self.counts_failures { 1 } else { top })?);
                return Ok(());
            }
            Deduct(on)
                if self.counted.is_some() && !self.counts_failures && self.deducted.is_none() =>
            {
                self.deducted = Some(test(on, 1)?);
                return Ok(());
            }
            Successes(_) | Failures(_) | Deduct(_) => return Err(fail(Problem::Counting)),
        };
        match step {
            Step::Explode { .. } | Step::Compound { .. } | Step::Reroll { .. } if is_group => {
                return Err(fail(Problem::NotForGroups));
            }
            // What matches both ends of a die matches all between.
            Step::Explode { on, again: true }
            | Step::Compound { on }
            | Step::Reroll { on, again: true }
                if on.matches(bottom) && on.matches(top) =>
            {
                return Err(fail(Problem::Endless));
            }
            _ => self.steps.push(step),
        }
        Ok(())
    }
}
