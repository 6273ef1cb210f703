//! Modifiers applied to real dice, left to right and wave by wave.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::{
    Error, RolledDie,
    error::{Span, fits},
    expr::Side,
    faces::Test,
    steps::{Recipe, Step},
    tray::{Cup, Tray},
};

pub(super) struct Handful<'a, 't, R> {
    pub(super) tray: &'a mut Tray<'t, R>,
    pub(super) recipe: &'a Recipe,
    pub(super) span: Span,
    /// Where its dice begin in the record.
    pub(super) first: usize,
    pub(super) waves: u32,
}

impl RolledDie {
    #[inline]
    fn counts(&self) -> bool {
        !(self.marks.discarded | self.marks.rerolled | self.merged)
    }
}

impl<R: Cup> Handful<'_, '_, R> {
    #[inline]
    pub(super) fn roll(mut self) -> Result<i64, Error> {
        self.throw(self.recipe.count)?;
        self.modify()
    }

    /// Applies the modifiers to the dice that are there, and gives the result.
    #[inline]
    pub(super) fn modify(mut self) -> Result<i64, Error> {
        for step in &self.recipe.steps {
            self.tray.look_at(self.tray.dice.len() - self.first, self.span)?;
            match *step {
                Step::Explode { on, cap } => {
                    self.add_dice(on, cap, |die| die.marks.exploded = true)?
                }
                Step::Reroll { on, again } => {
                    self.add_dice(on, (!again).then_some(1), |die| die.marks.rerolled = true)?
                }
                Step::Compound { on, cap } => self.compound(on, cap.unwrap_or(u64::MAX))?,
                Step::Select { side, count, keep } => self.select(side, count, keep),
                Step::Clamp { least, most } => {
                    self.live().for_each(|die| die.value = die.value.clamp(least, most))
                }
            }
        }
        let (recipe, mut total) = (self.recipe, 0_i128);
        // A mask rather than a branch, since which dice count cannot be guessed.
        for die in &self.tray.dice[self.first..] {
            total += i128::from(recipe.score(die.value) & -i64::from(die.counts()));
        }
        if recipe.counted.or(recipe.subtracted).is_some() {
            for die in self.live() {
                let matches = recipe.counts(die.value);
                die.marks.success = matches && !recipe.counts_failures;
                die.marks.failure = (matches && recipe.counts_failures)
                    || recipe
                        .deducted
                        .or(recipe.subtracted)
                        .is_some_and(|on| on.matches(die.value));
            }
        }
        recipe.result(fits(total.try_into().ok(), self.span)?, self.span)
    }

    #[inline]
    fn live(&mut self) -> impl Iterator<Item = &mut RolledDie> {
        self.tray.dice[self.first..].iter_mut().filter(|die| die.counts())
    }

    /// Throws a wave, and returns where it begins.
    #[inline]
    fn throw(&mut self, count: u32) -> Result<usize, Error> {
        let start = self.tray.dice.len();
        self.waves += u32::from(count > 0);
        self.tray
            .throw(count, &self.recipe.faces, self.waves.saturating_sub(1), self.span)
            .map(|()| start)
    }

    /// Marks each matching die and throws one more for it; and the same for those, for `waves` waves.
    #[inline]
    fn add_dice(
        &mut self,
        on: Test,
        waves: Option<u64>,
        mark: fn(&mut RolledDie),
    ) -> Result<(), Error> {
        let mut from = self.first;
        for _ in 0..waves.unwrap_or(u64::MAX) {
            let mut count = 0;
            for die in self.tray.dice[from..]
                .iter_mut()
                .filter(|die| die.counts() && on.matches(die.value))
            {
                mark(die);
                count += 1;
            }
            from = self.throw(count)?;
            if count == 0 {
                break;
            }
        }
        Ok(())
    }

    fn compound(&mut self, on: Test, mut waves: u64) -> Result<(), Error> {
        let dice = &self.tray.dice;
        let matching =
            (self.first..dice.len()).filter(|at| dice[*at].counts() && on.matches(dice[*at].value));
        let mut growing: SmallVec<[usize; 16]> = matching.filter(|_| waves > 0).collect();
        growing.iter().for_each(|at| self.tray.dice[*at].marks.exploded = true);
        while !growing.is_empty() {
            waves -= 1;
            let added = self.throw(growing.len() as u32)?;
            let dice = &mut self.tray.dice;
            for (root, at) in growing.iter().zip(added..) {
                (dice[at].merged, dice[at].marks.exploded) =
                    (true, waves > 0 && on.matches(dice[at].value));
                dice[*root].value = fits(dice[*root].value.checked_add(dice[at].value), self.span)?;
            }
            let mut goes_on = dice[added..].iter().map(|die| die.marks.exploded);
            growing.retain(|_| goes_on.next() == Some(true));
        }
        Ok(())
    }

    #[inline]
    fn select(&mut self, side: Side, count: u64, keep: bool) {
        let live = self.live().count();
        let chosen = count.min(live as u64) as usize;
        let (dropped, lowest) =
            if keep { (live - chosen, side == Side::High) } else { (chosen, side == Side::Low) };
        // Flipping every bit reverses the order, and cannot overflow.
        let rank = |die: &RolledDie| if lowest { die.value } else { !die.value };
        if dropped == 1 {
            // Which die is worst cannot be guessed, so it is found without a branch.
            let (dice, mut worst) = (&mut self.tray.dice[self.first..], (i64::MAX, usize::MAX));
            for (at, die) in dice.iter().enumerate().rev().filter(|(_, die)| die.counts()) {
                worst = select_unpredictable(rank(die) <= worst.0, (rank(die), at), worst);
            }
            dice[worst.1].marks.discarded = true;
            return;
        }
        let mut ranked: SmallVec<[(usize, &mut RolledDie); 16]> = self.live().enumerate().collect();
        if dropped < live {
            ranked.select_nth_unstable_by_key(dropped, |(at, die)| (rank(die), *at));
        }
        ranked[..dropped].iter_mut().for_each(|(_, die)| die.marks.discarded = true);
    }
}
