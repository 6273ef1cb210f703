//! What follows from a solved game: the next decision, and where the tactic goes wrong.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Advice, Adviser, Departure, Method, Planned, Policy, Rated, Score, Upcoming,
    explore::{Explorer, is_unlimited},
    model::{HAIR, Model, Node, Values},
    plan::Plan,
    probe::probe,
};
use crate::{
    Game, GameError, Group, Playable, Table, Who,
    exact::{Choosers, spread},
    play::{Resumed, Snapshot},
    table::Record,
    tuning::Hints,
};

type Options<G> = Vec<Rated<<G as Playable>::Choice>>;
type Departures<G> = Vec<Departure<<G as Game>::State, <G as Playable>::Choice>>;

const MOST_DEPARTURES: usize = 64;
const LONGEST_PLAN: usize = 5;
/// The plays in which a way to the next decision is looked for.
const MOST_PROBES: usize = 20_000;

pub(super) fn solve<G: Playable>(
    adviser: &Adviser,
    choosers: Choosers,
    game: &G,
    here: &Snapshot<G::State>,
    score: Score<'_, G::State>,
    hints: Hints,
) -> Result<Advice<G>, GameError> {
    let (resumed, choosers, tolerance) = (here.resume(game), Arc::new(choosers), adviser.tolerance);
    // What a step drops adds up over the steps of a game.
    let mut explorer =
        Explorer::new(&resumed, hints, Arc::clone(&choosers), tolerance * 1e-4, adviser.states());
    explorer.explore()?;
    let model = std::mem::take(&mut explorer.model);
    let last = if is_unlimited(&resumed) { 0 } else { resumed.rounds().most() };
    let score =
        |node, round: u32| score(&explorer.seen.origin(node).0.state, here.round() + round) as f64;
    // Without a limit, all rounds share their values.
    let minds_the_round = |(node, it): (u32, &Node)| it.is_over && score(node, 0) != score(node, 1);
    if is_unlimited(&resumed) && (0..).zip(&model.nodes).any(minds_the_round) {
        return Err(GameError::OverBudget { budget: adviser.states() });
    }
    let (values, [value, most, tactic, most_by_tactic]) =
        model.solve(last as usize, &score, tolerance, adviser.states())?;
    let unresolved = (most - value).max(most_by_tactic - tactic).max(0.0);
    if unresolved > tolerance {
        return Err(GameError::Unresolved { unresolved, tolerance });
    }

    let solved = Solved { model: &model, values: &values, last };
    let departures = solved.departures(&mut explorer)?;
    let next = solved.next_decision(Place { node: 0, round: 0 }, None)?;
    let plan =
        next.map_or(Ok(Vec::new()), |(first, _)| solved.plan(first, adviser.side, &mut explorer))?;
    let next = next
        .map(|(place, p)| solved.rate(place, &mut explorer).map(|it| (place, p, it)))
        .transpose()?;
    let policy = Policy { seen: explorer.seen, here: here.clone(), choosers, hints, model, values };
    let next = next.map(|(place, probability, (who, options))| {
        let (round, way) = way_to(place, &resumed, &policy)?;
        Ok::<_, GameError>(Upcoming {
            who,
            round: here.round() + round,
            probability,
            way,
            options,
            untried: 0,
        })
    });
    let (next, method) = (next.transpose()?, Method::Exact { unresolved });
    Ok(Advice { value, tactic, method, next, plan, departures, policy: Some(policy) })
}

/// A node in one round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    node: u32,
    round: u32,
}

struct Solved<'a> {
    model: &'a Model,
    values: &'a Values,
    last: u32,
}

impl Solved<'_> {
    /// Paths less likely than this change neither which decision is likeliest nor which loss greatest.
    const FLOOR: f64 = 1e-9;

    /// Sends all probability on from `start`. At each of the side's decisions, `visit` is told how
    /// much has come, and says which move it takes from there, if any.
    fn flow(
        &self,
        start: Place,
        mut visit: impl FnMut(Place, f64) -> Option<usize>,
    ) -> Result<(), GameError> {
        let Self { model, values, last } = *self;
        let followed =
            spread(&[(start.node, 1.0)], last - start.round, &mut |node, mass, round, into| {
                let round = start.round + round;
                let taken = match self.side_decides(node) {
                    _ if mass < Self::FLOOR => None,
                    Some(_) => visit(Place { node, round }, mass),
                    None => Some(values.best(model, node, round)),
                };
                taken
                    .into_iter()
                    .for_each(|at| into.send(model.edges_of(&model.moves_of(node)[at]), mass));
                Ok(0.0)
            });
        followed.map(drop)
    }

    fn side_decides(&self, node: u32) -> Option<Who> {
        self.model.nodes[node as usize].decider.filter(|it| !it.is_opponent).map(|it| it.who)
    }

    fn best(&self, Place { node, round }: Place) -> usize {
        self.values.best(self.model, node, round)
    }

    fn values_at(&self, Place { node, round }: Place) -> Vec<f64> {
        self.values.of_moves(self.model, node, round).unwrap_or_default()
    }

    /// The likeliest of the side's next decisions, with its chance. If it is to be one of `whose`,
    /// it is their next after the one at `start`.
    fn next_decision(
        &self,
        start: Place,
        whose: Option<Group>,
    ) -> Result<Option<(Place, f64)>, GameError> {
        let (mut reached, mut has_left) = (BTreeMap::<Place, f64>::new(), whose.is_none());
        self.flow(start, |place, mass| {
            let is_his = whose.is_none_or(|them| {
                self.side_decides(place.node).is_some_and(|it| them.contains(it))
            });
            if std::mem::replace(&mut has_left, true) && is_his {
                *reached.entry(place).or_default() += mass;
                return None;
            }
            Some(self.best(place))
        })?;
        Ok(reached.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best }))
    }

    fn rate<G: Playable>(
        &self,
        place: Place,
        explorer: &mut Explorer<'_, G>,
    ) -> Result<(Who, Options<G>), GameError> {
        let decider =
            self.model.nodes[place.node as usize].decider.ok_or(GameError::Unrepeatable)?;
        let values = self.values_at(place);
        let top = values[self.best(place)];
        let rated = explorer.choices(place.node)?.into_iter().zip(values).zip(0..).map(
            |((choice, value), at)| {
                let may_be_best = value >= top - HAIR;
                // Equals keep their order, so that the tactic's comes first among them.
                let value = if may_be_best { top } else { value };
                Rated { choice, value, interval: None, is_tactic: at == 0, may_be_best }
            },
        );
        let mut options = Vec::from_iter(rated.skip((!decider.is_tactic_allowed).into()));
        options.sort_by(|a, b| b.value.total_cmp(&a.value));
        Ok((decider.who, options))
    }

    /// The best choices in the round of the `first`, along the likeliest way.
    fn plan<G: Playable>(
        &self,
        first: Place,
        side: Group,
        explorer: &mut Explorer<'_, G>,
    ) -> Result<Vec<Planned<G::Choice>>, GameError> {
        let (mut plan, mut next) = (Plan::of(side), Some((first, 1.0)));
        while let Some((place, chance)) = next
            .filter(|(it, chance)| it.round == first.round && plan.goes_on(*chance > 1.0 - HAIR))
        {
            let who = self.side_decides(place.node).ok_or(GameError::Unrepeatable)?;
            if plan.takes(who, chance > 1.0 - HAIR) {
                let best = self.best(place);
                plan.choices.push(Planned {
                    who,
                    choice: explorer.choices(place.node)?.swap_remove(best),
                    is_tactic: best == 0,
                });
            }
            next = self.next_decision(place, Some(side))?;
        }
        Ok(plan.choices)
    }

    /// Along the tactic's own course, what it loses at each decision adds up to all that it loses.
    fn departures<G: Playable>(
        &self,
        explorer: &mut Explorer<'_, G>,
    ) -> Result<Departures<G>, GameError> {
        // By node and best move: all that is lost, and the round in which most is.
        let mut losses = BTreeMap::<(u32, usize), (f64, f64, u32)>::new();
        self.flow(Place { node: 0, round: 0 }, |place, mass| {
            let (best, values) = (self.best(place), self.values_at(place));
            let loss = mass * (values[best] - values[0]);
            if loss > 0.0 {
                let (all, most, round) = losses.entry((place.node, best)).or_default();
                *all += loss;
                (*most, *round) = if loss > *most { (loss, place.round) } else { (*most, *round) };
            }
            Some(0)
        })?;
        let mut losses = Vec::from_iter(
            losses.into_iter().map(|((node, _), (all, _, round))| (all, Place { node, round })),
        );
        losses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let each = losses.into_iter().take(MOST_DEPARTURES).map(|(worth, place)| {
            let who = self.side_decides(place.node).ok_or(GameError::Unrepeatable)?;
            let (tactic, mut plan) = (explorer.choices(place.node)?.swap_remove(0), Vec::new());
            let mut next = Some(place);
            while let Some(at) = next.take().filter(|_| plan.len() < LONGEST_PLAN) {
                plan.push(explorer.choices(at.node)?.swap_remove(self.best(at)));
                if self.best(at) > 0 {
                    next = self.next_decision(at, Some(Group::of(who)))?.map(|(place, _)| place);
                }
            }
            let state = explorer.seen.origin(place.node).0.state.clone();
            Ok(Departure { who, state, tactic, plan, worth })
        });
        each.collect()
    }
}

/// The round of a decision, and the record of a play that comes to it. One that is too rare to be
/// come upon gets an empty record.
fn way_to<G: Playable>(
    place: Place,
    game: &Resumed<'_, G>,
    policy: &Policy<G::State>,
) -> Result<(u32, Record<G::Event>), GameError> {
    let mut table = Table::seeded(0);
    for _ in 0..MOST_PROBES {
        if let Some(found) = probe(game, &policy.choosers, Some(policy), &mut table)?
            && found.stop.node == Some(place.node)
            && (found.round == place.round || is_unlimited(game))
        {
            return Ok((found.round, found.way));
        }
    }
    Ok((place.round, Record { entries: Vec::new() }))
}
