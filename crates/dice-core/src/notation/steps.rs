//! What modifiers mean, once every number in them is known. The roller and the solver share it.

use smallvec::SmallVec;

use super::{
    Dice, Error, Expr, Problem, Target,
    arithmetic::Compare,
    error::{Span, fits},
    expr::{Modifier, Side, Source},
    faces::{Faces, Test},
};

impl Modifier {
    /// The place for its target, if it takes one.
    pub(super) fn place_for_target(&self) -> Option<Option<&Target>> {
        use Modifier::*;
        match self {
            Explode(on, _)
            | ExplodeOnce(on)
            | Compound(on, _)
            | Reroll(on)
            | RerollAll(on)
            | Successes(on)
            | Failures(on)
            | Deduct(on)
            | Subtract(on) => Some(on.as_ref()),
            Margin(target) => Some(Some(target)),
            Keep(..) | Drop(..) | Min(_) | Max(_) | Parity(_) => None,
        }
    }

    pub(super) fn target(&self) -> Option<&Target> {
        self.place_for_target().flatten()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// A starting die adds at most `cap` more.
    Explode {
        on: Test,
        cap: Option<u64>,
    },
    Compound {
        on: Test,
        cap: Option<u64>,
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
    pub(super) faces: Faces,
    pub(super) steps: SmallVec<[Step; 2]>,
    /// With this, the result is the number of dice that match it in the end.
    pub(super) counted: Option<Test>,
    pub(super) counts_failures: bool,
    /// Whether it is a die's remainder by two that must match.
    by_parity: bool,
    pub(super) deducted: Option<Test>,
    /// The dice that count minus their value.
    pub(super) subtracted: Option<Test>,
    margin: Option<Test>,
}

impl Recipe {
    /// What one die of this value adds to the result.
    #[inline]
    pub(super) fn score(&self, value: i64) -> i64 {
        let matches = |test: Option<Test>| i64::from(test.is_some_and(|test| test.matches(value)));
        match self.counted {
            Some(_) => i64::from(self.counts(value)) - matches(self.deducted),
            None if matches(self.subtracted) == 1 => value.saturating_neg(),
            None => value,
        }
    }

    #[inline]
    pub(super) fn counts(&self, value: i64) -> bool {
        self.counted
            .is_some_and(|test| test.matches(if self.by_parity { value & 1 } else { value }))
    }

    pub(super) fn has_margin(&self) -> bool {
        self.margin.is_some()
    }

    /// The result, from what the dice have scored.
    #[inline]
    pub(super) fn result(&self, scored: i64, span: Span) -> Result<i64, Error> {
        match self.margin {
            None => Ok(scored),
            Some(Test { compare: Compare::Less | Compare::AtMost, number }) => {
                fits(number.checked_sub(scored), span)
            }
            Some(Test { number, .. }) => fits(scored.checked_sub(number), span),
        }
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
        let count = self.source.count().map_or(Ok(self.members().len() as i64), &mut number)?;
        let sides = if let Source::Plain { sides, .. } = &self.source {
            Some(number(sides)?)
        } else {
            None
        };
        recipe.faces = match sides {
            _ if count < 0 => return fail(Problem::NegativeCount { count }),
            Some(sides @ 1..=0xffff_ffff) => Faces::Run { offset: 0, sides: sides as u32 },
            Some(sides) => return fail(Problem::Sides { sides }),
            None => self.source.faces().unwrap_or_default(),
        };
        if count > most_dice.into() && self.members().is_empty() {
            return fail(Problem::TooManyDice { limit: most_dice });
        }
        recipe.count = count as u32;
        if let Source::Damage { .. } = self.source {
            recipe.counted = Some(Test { compare: Compare::AtLeast, number: 4 });
        }
        for (modifier, span) in &self.modifiers {
            recipe.add(modifier, *span, &mut number)?;
        }
        Ok(())
    }

    /// Every expression that [`recipe`](Self::recipe) will ask about, in the same order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = &Expr> {
        use Modifier::*;
        let sides = if let Source::Plain { sides, .. } = &self.source { Some(sides) } else { None };
        let of_modifiers = self.modifiers.iter().flat_map(|(modifier, _)| {
            let own = match modifier {
                Keep(_, number) | Drop(_, number) | Min(number) | Max(number) => Some(number),
                Explode(_, cap) | Compound(_, cap) => cap.as_deref(),
                _ => None,
            };
            [own, modifier.target().map(|target| &target.number)]
        });
        [self.source.count(), sides].into_iter().chain(of_modifiers).flatten()
    }

    /// Whether they are dice that `count` and its like can look at.
    pub(super) fn are_plain(&self) -> bool {
        self.modifiers.is_empty()
            && !matches!(self.source, Source::Group(_) | Source::Damage { .. })
    }

    pub(super) fn members(&self) -> &[Expr] {
        if let Source::Group(members) = &self.source { members } else { &[] }
    }
}

impl Recipe {
    #[inline]
    fn add<'e>(
        &mut self,
        modifier: &'e Modifier,
        span: Span,
        number: &mut impl FnMut(&'e Expr) -> Result<i64, Error>,
    ) -> Result<(), Error> {
        use Modifier::*;
        let fail = |problem| Error::new(span, problem);
        let (is_group, (bottom, top)) = (self.faces.sides() == 0, self.faces.ends());
        let mut how_many = |count: &'e Expr| {
            let count = number(count)?;
            u64::try_from(count).map_err(|_| fail(Problem::NegativeCount { count }))
        };
        let cap = match modifier {
            Explode(_, Some(cap)) | Compound(_, Some(cap)) => Some(how_many(cap)?),
            Keep(side, count) | Drop(side, count) => {
                let keep = matches!(modifier, Keep(..));
                self.steps.push(Step::Select { side: *side, count: how_many(count)?, keep });
                return Ok(());
            }
            _ => None,
        };
        let mut test = |usual| match modifier.target() {
            Some(target) => Ok(Test { compare: target.compare, number: number(&target.number)? }),
            None if is_group => Err(fail(Problem::NotForGroups)),
            None => Ok(Test { compare: Compare::Equal, number: usual }),
        };
        let is_scored = self.counted.is_some() || self.subtracted.is_some();
        match modifier {
            Explode(..) => self.throw_more(Step::Explode { on: test(top)?, cap }, span)?,
            ExplodeOnce(_) => {
                self.throw_more(Step::Explode { on: test(top)?, cap: Some(1) }, span)?
            }
            Compound(..) => self.throw_more(Step::Compound { on: test(top)?, cap }, span)?,
            Reroll(_) => self.throw_more(Step::Reroll { on: test(bottom)?, again: false }, span)?,
            RerollAll(_) => {
                self.throw_more(Step::Reroll { on: test(bottom)?, again: true }, span)?
            }
            Min(least) => self.steps.push(Step::Clamp { least: number(least)?, most: i64::MAX }),
            Max(most) => self.steps.push(Step::Clamp { least: i64::MIN, most: number(most)? }),
            Successes(_) if !is_scored => self.counted = Some(test(top)?),
            Failures(_) if !is_scored => {
                (self.counted, self.counts_failures) = (Some(test(bottom)?), true)
            }
            Parity(remainder) if !is_scored => {
                self.counted = Some(Test { compare: Compare::Equal, number: *remainder });
                self.by_parity = true;
            }
            Subtract(_) if !is_scored => self.subtracted = Some(test(bottom)?),
            Deduct(_)
                if self.counted.is_some() && !self.counts_failures && self.deducted.is_none() =>
            {
                self.deducted = Some(test(bottom)?);
            }
            Margin(_) if self.margin.is_none() => self.margin = Some(test(0)?),
            _ => return Err(fail(Problem::Counting)),
        }
        Ok(())
    }

    fn throw_more(&mut self, step: Step, span: Span) -> Result<(), Error> {
        let (bottom, top) = self.faces.ends();
        match step {
            _ if self.faces.sides() == 0 => Err(Error::new(span, Problem::NotForGroups)),
            // What matches both ends of a die matches all between.
            Step::Explode { on, cap: None }
            | Step::Compound { on, cap: None }
            | Step::Reroll { on, again: true }
                if on.matches(bottom) && on.matches(top) =>
            {
                Err(Error::new(span, Problem::Endless))
            }
            _ => {
                self.steps.push(step);
                Ok(())
            }
        }
    }
}
