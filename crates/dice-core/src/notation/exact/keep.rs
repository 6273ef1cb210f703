//! Keeping and dropping, by order statistics.

use std::ops::Range;

use super::{Odds, Solver, Weight, die::Fate, odds::Heap};
use crate::notation::{
    Error, Problem,
    expr::Side,
    steps::{Recipe, Step},
};

/// Steps split at the first run of keeps and drops.
pub(super) struct Selection<'r> {
    pub(super) before: &'r [Step],
    /// The ranks that stay, counted from whichever end reaches them sooner.
    pub(super) kept: Range<u32>,
    pub(super) from: Side,
    pub(super) after: &'r [Step],
}

impl<'r> Selection<'r> {
    pub(super) fn of(recipe: &'r Recipe) -> Option<Self> {
        let first = recipe.steps.iter().position(|step| matches!(step, Step::Select { .. }))?;
        let (before, mut after) = recipe.steps.split_at(first);
        let (mut top, mut end) = (0, recipe.count);
        while let [Step::Select { side, count, keep }, rest @ ..] = after {
            let count = (*count).min((end - top).into()) as u32;
            match (side, keep) {
                (Side::High, true) => end = top + count,
                (Side::High, false) => top += count,
                (Side::Low, true) => top = end - count,
                (Side::Low, false) => end -= count,
            }
            after = rest;
        }
        let mirrored = recipe.count - end..recipe.count - top;
        let is_low = (mirrored.start, mirrored.end) < (top, end);
        let (kept, from) = if is_low { (mirrored, Side::Low) } else { (top..end, Side::High) };
        Some(Self { before, kept, from, after })
    }
}

impl Solver {
    pub(super) fn handful<W: Weight>(&mut self, recipe: &Recipe) -> Result<Odds<W>, Error> {
        let Some(Selection { before, kept, from, after }) = Selection::of(recipe) else {
            let one = Fate::new(self, recipe, &recipe.steps, true)?.of_fresh(self)?;
            return self.repeat(&one, recipe.count);
        };
        // Order statistics need a known number of dice.
        if before.iter().any(|step| matches!(step, Step::Explode { .. })) {
            return Err(self.fail(Problem::NoExactMethod));
        }
        let die: Odds<W> = Fate::new(self, recipe, before, false)?.of_fresh(self)?;
        let mut fate = Fate::new(self, recipe, after, true)?;
        let scores = die
            .weights
            .iter()
            .map(|(value, _)| fate.of(self, *value, 0))
            .collect::<Result<Vec<_>, _>>()?;
        let common =
            scores.iter().fold(W::one(), |common, score| common.common_total(&score.total));
        let cut =
            f64::from(recipe.count) * (die.cut + scores.iter().map(|s| s.cut).fold(0.0, f64::max));
        let weights = die.weights.into_iter().map(|(_, weight)| weight);
        let mut values: Vec<_> =
            weights.zip(scores.into_iter().map(|s| s.over_total(&common))).collect();
        if from == Side::High {
            values.reverse();
        }
        if kept.is_empty() {
            return Ok(Odds::certain(0));
        }
        self.spend((recipe.count as usize).pow(2).saturating_mul(die.total.cost() - 1))?;
        let total = die.total.power(recipe.count).times(&common.power(kept.len() as u32));
        let (heap, dropped) = self.deal_out(recipe.count, &kept, &values)?;
        self.finish(heap, total, cut + dropped)
    }

    /// Deals the dice out to the values, best first. `placed[i]` holds the sum of the kept among the
    /// first `i` dice. Each value comes with its weight and with what a die of it scores.
    fn deal_out<W: Weight>(
        &mut self,
        dice: u32,
        kept: &Range<u32>,
        values: &[(W, Odds<W>)],
    ) -> Result<(Heap<W>, f64), Error> {
        let mut worse = vec![W::zero(); values.len() + 1];
        for at in (0..values.len()).rev() {
            worse[at] = worse[at + 1].clone();
            worse[at].add_product(&values[at].0, &W::one());
        }
        let (mut placed, mut done, mut dropped) = (vec![Odds::<W>::certain(0)], Heap::new(), 0.0);
        for (at, (weight, score)) in values.iter().enumerate() {
            let (both, rest) = (worse[at].scale(), &worse[at + 1]);
            let (here, later) = (weight.over(&both), rest.scale().over(&both));
            let (mut next, mut sums) =
                (vec![Heap::new(); kept.end as usize], vec![Odds::certain(0)]);
            self.spend(next.len() * 20)?;
            for (before, sum) in (0..).zip(&placed).filter(|(_, sum)| !sum.weights.is_empty()) {
                let left = dice - before;
                self.spend(left as usize * 30 * weight.cost())?;
                let mass =
                    sum.weights.iter().map(|(_, weight)| weight.probability()).sum::<Option<f64>>();
                // Every count that fills the last kept rank comes to the same sum.
                let (filling, mut filled) = (kept.end - before, W::zero());
                let mut ways = W::binomial(left, &here, &later);
                for (count, way) in (filling..)
                    .zip(ways.drain(filling as usize..))
                    .filter(|(_, way)| *way != W::zero())
                {
                    let others = if count == left {
                        W::one()
                    } else {
                        rest.over(&rest.scale()).power(left - count)
                    };
                    filled.add_product(&way, &others);
                }
                for (count, way) in
                    (0..).zip(ways.into_iter().chain([filled])).filter(|(_, way)| *way != W::zero())
                {
                    if let Some(negligible) =
                        mass.zip(way.probability()).map(|(a, b)| a * b).filter(|p| *p < 1e-60)
                    {
                        dropped += negligible;
                        continue;
                    }
                    let counting = (before + count).saturating_sub(before.max(kept.start)) as usize;
                    while sums.len() <= counting {
                        sums.push(self.add(&sums[sums.len() - 1], score)?);
                    }
                    let heap = next.get_mut((before + count) as usize).unwrap_or(&mut done);
                    self.pour_sum(heap, sum, &sums[counting], &way)?;
                }
            }
            placed = next
                .into_iter()
                .map(|heap| self.finish(heap, W::one(), 0.0))
                .collect::<Result<_, _>>()?;
            dropped += placed.iter().map(|sum| sum.cut).sum::<f64>();
        }
        Ok((done, dropped))
    }
}
