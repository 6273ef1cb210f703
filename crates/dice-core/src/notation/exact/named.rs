//! `let`: the rest is solved once for each way in which the named roll can fall.

use std::collections::BTreeMap;

use super::{Odds, Solver, Weight, numbering::Outcome};
use crate::notation::{
    Error, Expr,
    error::fits,
    expr::{Name, Node},
    faces::Test,
    look::Bound,
    steps::Recipe,
};

/// The work of solving the smallest expression afresh.
const AFRESH: usize = 1000;

impl Solver {
    pub(super) fn with_name<W: Weight, N: Outcome>(
        &mut self,
        name: &Name,
        [roll, rest]: &[Expr; 2],
    ) -> Result<Odds<W>, Error> {
        let uses = Vec::from_iter(rest.all_parts().map(|part| &part.node));
        let cost = AFRESH + 100 * uses.len();
        self.spend(cost)?;
        let solve_rest = |solver: &mut Self, total, dice| {
            solver.bound.push(Bound { name: name.clone(), total, dice });
            let odds = solver.solve::<W, N>(rest);
            solver.bound.pop();
            odds.and_then(|odds| solver.spend(odds.weights.len() * 50).map(|()| odds))
        };
        let is_looked_at = uses.iter().any(|it| matches!(it, Node::Look(seen, _) if seen == name));
        let dice = match &roll.without_notes().node {
            Node::Dice(dice) if is_looked_at && dice.are_plain() => dice,
            _ => {
                let Odds { weights, total, cut } = self.solve::<W, i64>(roll)?;
                self.spend(weights.len().saturating_mul(cost))?;
                let parts = weights
                    .into_iter()
                    .map(|(x, weight)| Ok((weight, solve_rest(self, x, Vec::new())?)));
                let parts = parts.collect::<Result<_, Error>>()?;
                return self.mix(parts, &total, cut);
            }
        };
        // Where dice are only counted against fixed targets, most faces need not be told apart.
        let tests = uses.iter().filter_map(|node| match node {
            Node::Named(seen) if seen == name => Some(None),
            Node::Look(seen, look) if seen == name => Some(look.target().and_then(|target| {
                Some(Test { compare: target.compare, number: target.number.value_without_dice()? })
            })),
            _ => None,
        });
        let tests: Option<Vec<Test>> = tests.collect();
        self.each_way(dice, roll.span, |solver, recipe| {
            let (hands, total) = solver.hands::<W>(recipe, tests.as_deref(), cost)?;
            let parts = hands.into_iter().map(|(weight, dice)| {
                let sum: i128 =
                    dice.iter().map(|(x, times)| i128::from(*x) * i128::from(*times)).sum();
                Ok((weight, solve_rest(solver, fits(sum.try_into().ok(), roll.span)?, dice)?))
            });
            let parts = parts.collect::<Result<_, Error>>()?;
            solver.mix(parts, &total, 0.0)
        })
    }

    /// Every way in which the dice can fall, whatever their order, and the total of the weights.
    /// Of the faces that meet the same `tests`, one stands for all.
    fn hands<W: Weight>(
        &mut self,
        recipe: &Recipe,
        tests: Option<&[Test]>,
        cost_of_each: usize,
    ) -> Result<(Vec<Hand<W>>, W), Error> {
        let sides = recipe.faces.sides();
        self.spend(sides as usize * 100 * (1 + tests.map_or(0, <[_]>::len)))?;
        let mut kinds = BTreeMap::new();
        for value in recipe.faces.values() {
            let met = tests.map(|tests| Vec::from_iter(tests.iter().map(|it| it.matches(value))));
            kinds.entry(met.ok_or(value)).or_insert((value, 0_u64)).1 += 1;
        }
        let mut kinds = Vec::from_iter(kinds.into_values());
        kinds.sort_unstable();
        let hands = (1..kinds.len())
            .fold(1.0, |ways, at| ways * (f64::from(recipe.count) / at as f64 + 1.0));
        self.spend((hands * (cost_of_each + 100 * kinds.len()) as f64) as usize)?;

        let (face, all) = W::of_face(sides.into());
        let weight_of = |faces: u64| face.times(&W::of_count(faces));
        let (mut hands, mut faces_left) =
            (vec![(W::one(), Vec::new(), recipe.count)], u64::from(sides));
        for (value, faces) in kinds {
            let both = weight_of(faces_left).scale();
            faces_left -= faces;
            let (here, later) =
                (weight_of(faces).over(&both), weight_of(faces_left).scale().over(&both));
            let mut next = Vec::new();
            for (weight, dice, left) in hands {
                self.spend(left as usize * 30 * weight.cost())?;
                let ways = (0..).zip(W::binomial(left, &here, &later));
                next.extend(ways.filter(|(_, way)| *way != W::zero()).map(|(times, way)| {
                    let dice = dice.iter().copied().chain((times > 0).then_some((value, times)));
                    (weight.times(&way), dice.collect::<Vec<_>>(), left - times)
                }));
            }
            hands = next;
        }
        Ok((
            hands.into_iter().map(|(weight, dice, _)| (weight, dice)).collect(),
            all.power(recipe.count),
        ))
    }
}

/// Its weight, and its dice as [`Bound`] has them.
type Hand<W> = (W, Vec<(i64, u32)>);
