//! A game as numbered nodes with their moves, and backward induction over them. It knows no game.

use std::ops::Range;

use crate::{
    GameError, Who,
    exact::{Edge, Leads},
};

/// Values that differ by less are the same but for rounding.
pub(super) const HAIR: f64 = 1e-12;

/// The start of a step, or a decision within one.
#[derive(Clone, Default)]
pub(super) struct Node {
    /// Its moves, the tactic's first. Where nobody decides, there is one.
    pub(super) moves: Range<u32>,
    pub(super) decider: Option<Decider>,
    /// Whether the game has ended. Its one move then leads nowhere.
    pub(super) is_over: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Decider {
    pub(super) who: Who,
    pub(super) is_opponent: bool,
    pub(super) is_tactic_allowed: bool,
}

/// Where the dice lead after a move.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) edges: Range<u32>,

    pub(super) dropped: f64,
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) nodes: Vec<Node>,
    pub(super) moves: Vec<Move>,
    pub(super) edges: Vec<Edge>,
    /// The nodes that have moves, by the first round in which each can come up.
    pub(super) expanded: Vec<u32>,
    /// For each round, until no new node comes up: how many are expanded by its end, and how many known.
    pub(super) by_round: Vec<(usize, usize)>,
}

/// The least and the most that the value can be under the best play, and the same under the tactics.
/// The least counts all that is unresolved as 0, and the most as 1.
pub(super) type Bounds = [f64; 4];
const UNKNOWN: Bounds = [0.0, 1.0, 0.0, 1.0];

/// The least value of each node, by round. One more round follows the last, in which nothing is played.
pub(super) struct Values(Vec<Vec<f64>>);

impl Model {
    pub(super) fn edges_of(&self, chosen: &Move) -> &[Edge] {
        &self.edges[chosen.edges.start as usize..chosen.edges.end as usize]
    }

    pub(super) fn moves_of(&self, node: u32) -> &[Move] {
        let moves = &self.nodes[node as usize].moves;
        &self.moves[moves.start as usize..moves.end as usize]
    }

    fn reach(&self, round: usize) -> (usize, usize) {
        self.by_round[round.min(self.by_round.len() - 1)]
    }

    /// Works back from the round `last` to round 0, and gives the bounds at the start. A node at which
    /// the game or its rounds end has its `score` in that round.
    pub(super) fn solve(
        &self,
        last: usize,
        score: &dyn Fn(u32, u32) -> f64,
        tolerance: f64,
        budget: usize,
    ) -> Result<(Values, Bounds), GameError> {
        const VALUES_PER_STATE: usize = 24;
        const EDGES_PER_STATE: usize = 600;
        let over_budget = || GameError::OverBudget { budget };
        if (0..=last).map(|round| self.reach(round).1).sum::<usize>() / VALUES_PER_STATE > budget {
            return Err(over_budget());
        }
        let (order, in_cycles) = self.sinks_first();
        let mut later =
            Vec::from_iter((0..self.nodes.len() as u32).map(|node| [score(node, last as u32); 4]));
        let least = |bounds: &[Bounds]| Vec::from_iter(bounds.iter().map(|each| each[0]));
        let (mut now, mut values, mut work) = (later.clone(), vec![least(&later)], 0);
        for round in (0..=last).rev() {
            let (expanded, known) = self.reach(round);
            let mut nodes = &order[..expanded];
            let cyclic = Vec::from_iter(nodes.iter().copied().filter(|it| in_cycles[*it as usize]));
            cyclic.iter().for_each(|node| now[*node as usize] = UNKNOWN);
            // Those that can come round again are gone over until their bounds have closed in.
            loop {
                let mut change = 0.0_f64;
                for node in nodes.iter().copied() {
                    let bounds = match self.nodes[node as usize].is_over {
                        true => [score(node, round as u32); 4],
                        false => self.bounds(node, [&now, &later], &mut work),
                    };
                    let before = std::mem::replace(&mut now[node as usize], bounds);
                    change =
                        (0..4).fold(change, |most, at| most.max((bounds[at] - before[at]).abs()));
                }
                if work / EDGES_PER_STATE > budget {
                    return Err(over_budget());
                }
                if cyclic.is_empty() || change < tolerance * 1e-3 {
                    break;
                }
                nodes = &cyclic;
            }
            values.push(least(&now[..known]));
            std::mem::swap(&mut now, &mut later);
        }
        values.reverse();
        Ok((Values(values), later[0]))
    }

    fn bounds(&self, node: u32, [now, later]: [&[Bounds]; 2], work: &mut usize) -> Bounds {
        let mut each = self.moves_of(node).iter().map(|chosen| {
            *work += chosen.edges.len() + 1;

            self.edges_of(chosen).iter().fold(
                [0.0, chosen.dropped, 0.0, chosen.dropped],
                |sum, (link, weight)| {
                    let next =
                        if link.leads == Leads::ToRound { later } else { now }[link.state as usize];
                    std::array::from_fn(|at| sum[at] + weight * next[at])
                },
            )
        });
        let by_tactic = each.next().unwrap_or(UNKNOWN);
        let Some(decider) = self.nodes[node as usize].decider else { return by_tactic };
        let better = if decider.is_opponent { f64::min } else { f64::max };
        let allowed = decider.is_tactic_allowed.then_some(by_tactic).into_iter().chain(each);
        let best = allowed.reduce(|a, b| [better(a[0], b[0]), better(a[1], b[1]), 0.0, 0.0]);
        best.map_or(by_tactic, |best| [best[0], best[1], by_tactic[2], by_tactic[3]])
    }

    /// The expanded nodes, each after those that it leads to within a round, and still by round.
    /// Beside that, for each node whether it can lead into a cycle, where no such order exists.
    fn sinks_first(&self) -> (Vec<u32>, Vec<bool>) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            NotYet,
            Open,
            Done,
        }
        let edges = |node: u32| {
            let moves = self.moves_of(node).iter().flat_map(|chosen| self.edges_of(chosen));
            moves.filter(|(link, _)| link.leads == Leads::On).map(|(link, _)| link.state as usize)
        };
        let mut visits = vec![Visit::NotYet; self.nodes.len()];
        let (mut order, mut in_cycles, mut path) =
            (Vec::new(), vec![false; visits.len()], Vec::new());
        for root in self.expanded.iter().copied() {
            if visits[root as usize] == Visit::NotYet {
                visits[root as usize] = Visit::Open;
                path.push((root, edges(root)));
            }
            while let Some((node, left)) = path.last_mut() {
                let node = *node;
                if let Some(next) = left.find(|next| visits[*next] == Visit::NotYet) {
                    visits[next] = Visit::Open;
                    path.push((next as u32, edges(next as u32)));
                } else {
                    in_cycles[node as usize] =
                        edges(node).any(|it| visits[it] == Visit::Open || in_cycles[it]);
                    visits[node as usize] = Visit::Done;
                    order.push(node);
                    path.pop();
                }
            }
        }
        (order, in_cycles)
    }
}

impl Values {
    /// What each of a node's moves is worth in this round; `None` if it cannot come up so soon.
    pub(super) fn of_moves(&self, model: &Model, node: u32, round: u32) -> Option<Vec<f64>> {
        // A game without a limit has the same values in every round.
        let round = (round as usize).min(self.0.len() - 2);
        let each = model.moves_of(node).iter().map(|chosen| {
            model.edges_of(chosen).iter().try_fold(0.0, |sum, (link, weight)| {
                let values = &self.0[round + usize::from(link.leads == Leads::ToRound)];
                Some(sum + weight * values.get(link.state as usize)?)
            })
        });
        each.collect()
    }

    /// The place of a node's best move. Of equals it is the first, which may be the tactic's.
    pub(super) fn best(&self, model: &Model, node: u32, round: u32) -> usize {
        let Some(decider) = model.nodes[node as usize].decider else { return 0 };
        let sign = if decider.is_opponent { -1.0 } else { 1.0 };
        let values = self.of_moves(model, node, round).unwrap_or_default();
        let allowed = || {
            values
                .iter()
                .map(|value| sign * value)
                .enumerate()
                .skip((!decider.is_tactic_allowed).into())
        };
        let best = allowed().map(|(_, value)| value).fold(f64::MIN, f64::max);
        allowed().find(|(_, value)| *value >= best - HAIR).map_or(0, |(place, _)| place)
    }
}
