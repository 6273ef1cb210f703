//! Distributions of whole numbers, and the arithmetic on them, with the work counted.

use std::collections::BTreeMap;

use super::{MAX_OUTCOMES, Weight, numbering::Numbering};
use crate::notation::{
    Error, Limits, Problem,
    error::{Span, fits},
    look::Bound,
};

#[derive(Clone)]
pub(super) struct Odds<W> {
    /// In rising order, and none of them zero.
    pub(super) weights: Vec<(i64, W)>,
    pub(super) total: W,
    /// At most this probability has been cut off.
    pub(super) cut: f64,
}

impl<W: Weight> Odds<W> {
    pub(super) fn certain(value: i64) -> Self {
        Self { weights: vec![(value, W::one())], total: W::one(), cut: 0.0 }
    }

    /// The same odds over a total that its own goes into.
    pub(super) fn over_total(mut self, total: &W) -> Self {
        if self.total != *total {
            let factor = total.over(&self.total);
            self.weights.iter_mut().for_each(|(_, weight)| *weight = weight.times(&factor));
        }
        Self { total: total.clone(), ..self }
    }
}

pub(super) struct Solver {
    pub(super) limits: Limits,
    /// What an error is about.
    pub(super) span: Span,
    work: u64,
    pub(super) bound: Vec<Bound>,
    pub(super) fractions: Numbering,
}

impl Solver {
    /// In multiplications of floats: a few seconds.
    const BUDGET: u64 = 2_500_000_000;
    /// A step through a map costs about this many.
    const MAP_COST: usize = 100;

    pub(super) fn new(limits: Limits) -> Self {
        Self {
            limits,
            span: Span::default(),
            work: 0,
            bound: Vec::new(),
            fractions: Numbering::default(),
        }
    }

    pub(super) fn fail(&self, problem: Problem) -> Error {
        Error::new(self.span, problem)
    }

    /// Counts work before it is done.
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work = self.work.saturating_add(work as u64);
        if self.work > Self::BUDGET { Err(self.fail(Problem::TooMuchWork)) } else { Ok(()) }
    }

    pub(super) fn check_outcomes(&self, count: usize) -> Result<(), Error> {
        if count > MAX_OUTCOMES {
            Err(self.fail(Problem::TooManyOutcomes { limit: MAX_OUTCOMES }))
        } else {
            Ok(())
        }
    }

    /// Adds `weights`, moved by `shift` and multiplied by `factor`, to a heap.
    pub(super) fn pour<W: Weight>(
        &mut self,
        heap: &mut Heap<W>,
        weights: &[(i64, W)],
        shift: i64,
        factor: &W,
    ) -> Result<(), Error> {
        let (Some(first), Some(last)) = (weights.first(), weights.last()) else { return Ok(()) };
        let low = fits(first.0.checked_add(shift), self.span)?;
        let high = fits(last.0.checked_add(shift), self.span)?;
        let cost = factor.cost().max(weights[weights.len() / 2].1.cost());
        let grown = heap.cover(low, high, weights.len());
        let per_weight = cost + if grown.is_some() { 0 } else { Self::MAP_COST };
        self.spend(
            weights.len().saturating_mul(per_weight).saturating_add(20 + grown.unwrap_or(0)),
        )?;
        if grown.is_some() {
            let cells = &mut heap.cells[(low - heap.first) as usize..];
            weights
                .iter()
                .for_each(|(x, weight)| cells[(x - first.0) as usize].add_product(weight, factor));
        } else {
            weights.iter().for_each(|(x, weight)| {
                heap.far.entry(x + shift).or_insert_with(W::zero).add_product(weight, factor)
            });
        }
        self.check_outcomes(heap.far.len())
    }

    /// Adds the convolution of `a` and `b`, multiplied by `factor`, to a heap.
    pub(super) fn pour_sum<W: Weight>(
        &mut self,
        heap: &mut Heap<W>,
        a: &Odds<W>,
        b: &Odds<W>,
        factor: &W,
    ) -> Result<(), Error> {
        let (short, long) = if a.weights.len() < b.weights.len() { (a, b) } else { (b, a) };
        // Refused at once, rather than once the budget has been worked through.
        if short.weights.len() as u64 * long.weights.len() as u64 > Self::BUDGET - self.work {
            return Err(self.fail(Problem::TooMuchWork));
        }
        short
            .weights
            .iter()
            .try_for_each(|(x, weight)| self.pour(heap, &long.weights, *x, &weight.times(factor)))
    }

    pub(super) fn add<W: Weight>(&mut self, a: &Odds<W>, b: &Odds<W>) -> Result<Odds<W>, Error> {
        let mut heap = Heap::new();
        self.pour_sum(&mut heap, a, b, &W::one())?;
        self.finish(heap, a.total.times(&b.total), a.cut + b.cut)
    }

    /// The sum of `count` independent copies, by squaring.
    pub(super) fn repeat<W: Weight>(
        &mut self,
        one: &Odds<W>,
        count: u32,
    ) -> Result<Odds<W>, Error> {
        if count == 0 {
            return Ok(Odds::certain(0));
        }
        let half = self.repeat(one, count / 2)?;
        let even = self.add(&half, &half)?;
        if count.is_multiple_of(2) { Ok(even) } else { self.add(&even, one) }
    }

    pub(super) fn map<W: Weight>(
        &mut self,
        odds: &Odds<W>,
        read: impl Fn(i64) -> Result<i64, Error>,
    ) -> Result<Odds<W>, Error> {
        self.combine(odds, &Odds::certain(0), |x, _| read(x))
    }

    pub(super) fn combine<W: Weight>(
        &mut self,
        a: &Odds<W>,
        b: &Odds<W>,
        read: impl Fn(i64, i64) -> Result<i64, Error>,
    ) -> Result<Odds<W>, Error> {
        let total = a.total.times(&b.total);
        self.spend(
            a.weights
                .len()
                .saturating_mul(b.weights.len())
                .saturating_mul(Self::MAP_COST / 2 + total.cost()),
        )?;
        let mut heap = Heap::new();
        for (x, p) in &a.weights {
            for (y, q) in &b.weights {
                heap.far.entry(read(*x, *y)?).or_insert_with(W::zero).add_product(p, q);
            }
            self.check_outcomes(heap.far.len())?;
        }
        self.finish(heap, total, a.cut + b.cut)
    }

    /// One of `parts`, each with its weight out of `total`, of which `cut` is already missing.
    pub(super) fn mix<W: Weight>(
        &mut self,
        parts: Vec<(W, Odds<W>)>,
        total: &W,
        mut cut: f64,
    ) -> Result<Odds<W>, Error> {
        let common =
            parts.iter().fold(W::one(), |common, (_, odds)| common.common_total(&odds.total));
        let mut heap = Heap::new();
        for (weight, odds) in parts {
            cut += odds.cut * weight.probability().unwrap_or(0.0);
            self.pour(&mut heap, &odds.weights, 0, &weight.times(&common.over(&odds.total)))?;
        }
        self.finish(heap, common.times(total), cut)
    }

    /// Lists a heap. Weights that could underflow in a product are cut off, and counted.
    pub(super) fn finish<W: Weight>(
        &mut self,
        heap: Heap<W>,
        total: W,
        mut cut: f64,
    ) -> Result<Odds<W>, Error> {
        let Heap { first, cells, mut far, .. } = heap;
        self.spend(100 + cells.len() * 2)?;
        let near = cells.into_iter().enumerate().map(|(at, weight)| (first + at as i64, weight));
        let mut weights: Vec<_> = near.filter(|(_, weight)| *weight != W::zero()).collect();
        if !far.is_empty() {
            self.spend(weights.len() * Self::MAP_COST)?;
            weights.drain(..).for_each(|(x, weight)| {
                far.entry(x).or_insert_with(W::zero).add_product(&weight, &W::one())
            });
            weights.extend(far);
        }
        // Once an open end has been cut, finer tails than that tell nothing.
        let floor = if cut > 1e-40 { 1e-40 } else { 1e-100 };
        weights.retain(|(_, weight)| {
            let negligible = weight.probability().filter(|p| *p < floor);
            cut += negligible.unwrap_or(0.0);
            negligible.is_none()
        });
        self.check_outcomes(weights.len()).map(|()| Odds { weights, total, cut })
    }
}

/// Weights being added up: in a row of cells while they lie close together, and in a map if not.
#[derive(Clone)]
pub(super) struct Heap<W> {
    first: i64,
    cells: Vec<W>,
    far: BTreeMap<i64, W>,
    poured: usize,
}

impl<W: Weight> Heap<W> {
    pub(super) const fn new() -> Self {
        Self { first: 0, cells: Vec::new(), far: BTreeMap::new(), poured: 0 }
    }

    /// Stretches the cells from `low` to `high`, and says how many it made or moved; `None` if most would stay empty.
    #[inline]
    fn cover(&mut self, low: i64, high: i64, count: usize) -> Option<usize> {
        self.poured = self.poured.saturating_add(count);
        if self.cells.is_empty() {
            self.first = low;
        }
        let (first, before) = (self.first.min(low), self.cells.len());
        let end = (i128::from(self.first) + before as i128).max(i128::from(high) + 1);
        let length = usize::try_from(end - i128::from(first)).ok()?;
        if length > before.max(self.poured.saturating_mul(16).clamp(256, 2 * MAX_OUTCOMES)) {
            return None;
        }
        let below = (self.first - first) as usize;
        self.cells.splice(..0, std::iter::repeat_n(W::zero(), below));
        self.cells.resize(length, W::zero());
        self.first = first;
        Some(if below > 0 { length / 4 } else { length - before })
    }
}
