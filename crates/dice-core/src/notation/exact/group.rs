//! Keeping and counting among the members of a group, each of which has odds of its own.

use std::{collections::BTreeMap, ops::Range};

use super::{Odds, Solver, Weight, keep::Selection, odds::Heap};
use crate::Distribution;
use crate::notation::{
    Error, Problem,
    error::fits,
    expr::Side,
    steps::{Recipe, Step},
};

impl Solver {
    pub(super) fn group<W: Weight>(
        &mut self,
        recipe: &Recipe,
        members: &[Odds<W>],
    ) -> Result<Odds<W>, Error> {
        let all = Selection {
            before: &recipe.steps,
            kept: 0..recipe.count,
            from: Side::High,
            after: &[],
        };
        let Selection { before, kept, from, after } = Selection::of(recipe).unwrap_or(all);
        if after.iter().any(|step| matches!(step, Step::Select { .. })) {
            return Err(self.fail(Problem::NoExactMethod));
        }
        let clamped = |steps: &[Step], value| {
            steps.iter().fold(value, |value: i64, step| match step {
                Step::Clamp { least, most } => value.clamp(*least, *most),
                _ => value,
            })
        };
        // Flipping every bit reverses the order, so the lowest rank is always the best.
        let flip = |value: i64| if from == Side::High { !value } else { value };
        let ranks: Vec<_> = members
            .iter()
            .map(|m| self.map(m, |x| Ok(flip(clamped(before, x)))))
            .collect::<Result<_, _>>()?;
        let score = |rank| recipe.score(clamped(after, flip(rank)));
        if kept.len() == members.len() || kept.is_empty() {
            return ranks[..kept.len()].iter().try_fold(Odds::certain(0), |sum, member| {
                let scored = self.map(member, |rank| Ok(score(rank)))?;
                self.add(&sum, &scored)
            });
        }
        let heap = match kept.start {
            0 => self.best_of(&ranks, kept.len(), &score)?,
            _ => self.middle_of(&ranks, &kept, &score)?,
        };
        let total = members.iter().fold(W::one(), |total, member| total.times(&member.total));
        self.finish(heap, total, ranks.iter().map(|member| member.cut).sum())
    }

    /// For each rank that the last one kept may have, counts the members above it and at it.
    fn best_of<W: Weight>(
        &mut self,
        members: &[Odds<W>],
        keep: usize,
        score: &dyn Fn(i64) -> i64,
    ) -> Result<Heap<W>, Error> {
        let ranks = members.iter().flat_map(|member| &member.weights);
        let lasts: Distribution<_> = ranks.map(|(rank, _)| (*rank, 1.0)).collect();
        let (mut done, one) = (Heap::new(), W::one());
        for &(last, _) in lasts.pmf() {
            // By how many are above, and how many are above or at it, up to `keep`.
            let mut sums = vec![((0, 0), Odds::certain(0))];
            for member in members {
                let (above, rest) = member
                    .weights
                    .split_at(member.weights.partition_point(|(rank, _)| *rank < last));
                let (at, below) = rest.split_at(rest.partition_point(|(rank, _)| *rank == last));
                let mass = |part: &[(i64, W)]| {
                    part.iter().fold(W::zero(), |mut sum, (_, weight)| {
                        sum.add_product(weight, &one);
                        sum
                    })
                };
                self.spend(member.weights.len() * 4 * member.total.cost())?;
                let above = Odds {
                    weights: if keep > 1 { above.to_vec() } else { Vec::new() },
                    total: W::one(),
                    cut: 0.0,
                };
                let (above, at, below) =
                    (self.map(&above, |rank| Ok(score(rank)))?, mass(at), mass(below));
                let mut next = Vec::new();
                for &((over, level), ref sum) in &sums {
                    let raised = keep.min(level + 1);
                    if over + 1 < keep {
                        self.pour_sum(heap_for(&mut next, (over + 1, raised)), sum, &above, &one)?;
                    }
                    self.pour(heap_for(&mut next, (over, raised)), &sum.weights, 0, &at)?;
                    self.pour(heap_for(&mut next, (over, level)), &sum.weights, 0, &below)?;
                }
                sums = next
                    .into_iter()
                    .map(|(key, heap)| Ok((key, self.finish(heap, W::one(), 0.0)?)))
                    .collect::<Result<_, Error>>()?;
            }
            for ((over, _), sum) in
                sums.iter().filter(|((_, level), sum)| *level == keep && !sum.weights.is_empty())
            {
                let at_last = fits(score(last).checked_mul((keep - over) as i64), self.span)?;
                self.pour(&mut done, &sum.weights, at_last, &one)?;
            }
        }
        Ok(done)
    }

    /// Keeps a sorted list of the best so far, which suits the few members of such a group.
    fn middle_of<W: Weight>(
        &mut self,
        members: &[Odds<W>],
        kept: &Range<u32>,
        score: &dyn Fn(i64) -> i64,
    ) -> Result<Heap<W>, Error> {
        let mut lists = BTreeMap::new();
        lists.insert(Vec::new(), W::one());
        for member in members {
            self.spend(
                lists
                    .len()
                    .saturating_mul(member.weights.len())
                    .saturating_mul(1000 + 50 * kept.end as usize),
            )?;
            let mut next = BTreeMap::new();
            for ((list, p), (rank, q)) in
                lists.iter().flat_map(|list| member.weights.iter().map(move |roll| (list, roll)))
            {
                let mut list: Vec<i64> = list.clone();
                list.insert(list.partition_point(|known| known < rank), *rank);
                list.truncate(kept.end as usize);
                next.entry(list).or_insert_with(W::zero).add_product(p, q);
            }
            lists = next;
        }
        let mut done = Heap::new();
        for (list, weight) in lists {
            let sum: i128 =
                list[kept.start as usize..].iter().map(|rank| i128::from(score(*rank))).sum();
            self.pour(&mut done, &[(fits(sum.try_into().ok(), self.span)?, weight)], 0, &W::one())?;
        }
        Ok(done)
    }
}

/// Keys come all but in order, so a sorted list serves as their map.
fn heap_for<K: Copy + Ord, W: Weight>(heaps: &mut Vec<(K, Heap<W>)>, key: K) -> &mut Heap<W> {
    let at = heaps.binary_search_by_key(&key, |(known, _)| *known).unwrap_or_else(|at| {
        heaps.insert(at, (key, Heap::new()));
        at
    });
    &mut heaps[at].1
}
