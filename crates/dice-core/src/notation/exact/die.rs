//! Modifiers that treat each die on its own, so that one die's odds give those of the handful.

use super::{Odds, Solver, Weight, odds::Heap};
use crate::notation::{
    Error, Problem,
    error::fits,
    faces::Test,
    steps::{Recipe, Step},
};

/// An explosion is followed until this little probability is left in it.
const TAIL: f64 = 1e-24;

/// What a die of any value comes to in the end, with all that it adds, through some steps.
pub(super) struct Fate<'r, W> {
    recipe: &'r Recipe,
    steps: &'r [Step],
    /// Whether the end is the die's score, rather than its value.
    scored: bool,
    /// For each step, what the dice that it throws come to.
    thrown: Vec<Option<Odds<W>>>,
}

impl<'r, W: Weight> Fate<'r, W> {
    /// More would only serve to overflow the stack.
    const MAX_STEPS: usize = 32;

    pub(super) fn new(
        solver: &Solver,
        recipe: &'r Recipe,
        steps: &'r [Step],
        scored: bool,
    ) -> Result<Self, Error> {
        if steps.len() > Self::MAX_STEPS {
            return Err(solver.fail(Problem::TooMuchWork));
        }
        Ok(Self { recipe, steps, scored, thrown: vec![None; steps.len()] })
    }

    /// Of a die that is yet to be thrown.
    pub(super) fn of_fresh(&mut self, solver: &mut Solver) -> Result<Odds<W>, Error> {
        self.of_faces(solver, Some(0), |_| true, false)
    }

    /// Of a die that is worth `value` before the step `from`.
    pub(super) fn of(
        &mut self,
        solver: &mut Solver,
        value: i64,
        from: usize,
    ) -> Result<Odds<W>, Error> {
        solver.spend(100)?;
        let next = from + 1;
        match self.steps.get(from).copied() {
            None => Ok(Odds::certain(if self.scored { self.recipe.score(value) } else { value })),
            Some(Step::Clamp { least, most }) => self.of(solver, value.clamp(least, most), next),
            Some(Step::Select { .. }) => Err(solver.fail(Problem::NoExactMethod)),
            Some(
                Step::Reroll { on, .. } | Step::Explode { on, .. } | Step::Compound { on, .. },
            ) if !on.matches(value) => self.of(solver, value, next),
            Some(Step::Reroll { .. }) => self.thrown(solver, from),
            Some(Step::Explode { .. }) => {
                let (own, added) = (self.of(solver, value, next)?, self.thrown(solver, from)?);
                solver.add(&own, &added)
            }
            Some(Step::Compound { .. }) => {
                let added = self.thrown(solver, from)?;
                let parts = added.weights.into_iter().map(|(more, weight)| {
                    Ok((
                        weight,
                        self.of(solver, fits(value.checked_add(more), solver.span)?, next)?,
                    ))
                });
                let parts = parts.collect::<Result<_, Error>>()?;
                solver.mix(parts, &added.total, added.cut)
            }
        }
    }

    fn thrown(&mut self, solver: &mut Solver, at: usize) -> Result<Odds<W>, Error> {
        if let Some(known) = &self.thrown[at] {
            solver.spend(known.weights.len() * 10 * known.total.cost())?;
            return Ok(known.clone());
        }
        let next = Some(at + 1);
        let odds = match self.steps[at] {
            Step::Reroll { on, again: true } => {
                self.of_faces(solver, next, |face| !on.matches(face), true)
            }
            Step::Explode { on, cap } => self.explosion(solver, on, cap, next),
            Step::Compound { on, cap } => self.explosion(solver, on, cap, None),
            _ => self.of_faces(solver, next, |_| true, false),
        }?;
        Ok(self.thrown[at].insert(odds).clone())
    }

    /// The faces that are `wanted`, each through the steps `from` on, or else at its value. If they
    /// are `given`, no other face can fall.
    fn of_faces(
        &mut self,
        solver: &mut Solver,
        from: Option<usize>,
        wanted: impl Fn(i64) -> bool,
        given: bool,
    ) -> Result<Odds<W>, Error> {
        solver.check_outcomes(self.recipe.faces.sides() as usize)?;
        let faces = || self.recipe.faces.values().filter(|face| wanted(*face));
        let (weight, total) = W::of_face(if given {
            faces().count() as u64
        } else {
            self.recipe.faces.sides().into()
        });
        let mut parts = Vec::new();
        for face in faces() {
            let odds = from.map_or(Ok(Odds::certain(face)), |from| self.of(solver, face, from))?;
            solver.spend(odds.weights.len() * 50)?;
            parts.push((weight.clone(), odds));
        }
        solver.mix(parts, &total, 0.0)
    }

    /// Any number of matching dice, and then one that does not match; or `cap` dice at most.
    fn explosion(
        &mut self,
        solver: &mut Solver,
        on: Test,
        cap: Option<u64>,
        from: Option<usize>,
    ) -> Result<Odds<W>, Error> {
        let goes_on = self.of_faces(solver, from, |face| on.matches(face), false)?;
        let mut ending = self.of_faces(solver, from, |face| !on.matches(face), false)?;
        if goes_on.weights.is_empty() && cap != Some(0) {
            return Ok(ending);
        }
        if let Some(cap) = cap {
            let mut added = Odds::certain(0);
            for _ in 0..cap {
                let parts = [ending.clone(), solver.add(&goes_on, &added)?];
                added = solver.mix(parts.map(|part| (W::one(), part)).into(), &W::one(), 0.0)?;
            }
            return Ok(added);
        }
        let ratio =
            goes_on.weights.iter().map(|(_, weight)| weight.probability()).sum::<Option<f64>>();
        let ratio = ratio.ok_or_else(|| solver.fail(Problem::NotFinite))?;
        // What one roll may not do, odds may not count on.
        if libm::pow(ratio, solver.limits.dice.into()) > TAIL {
            return Err(solver.fail(Problem::TooManyDice { limit: solver.limits.dice }));
        }
        let (mut heap, mut left, mut cut) = (Heap::new(), 1.0, goes_on.cut / (1.0 - ratio));
        let goes_on = Odds { cut: 0.0, ..goes_on };
        while left > TAIL {
            solver.pour(&mut heap, &ending.weights, 0, &W::one())?;
            cut += std::mem::take(&mut ending.cut) / (1.0 - ratio);
            (ending, left) = (solver.add(&ending, &goes_on)?, left * ratio);
        }
        solver.finish(heap, W::one(), cut + left)
    }
}
