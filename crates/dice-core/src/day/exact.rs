//! Exact odds of a day, fight by fight.
//!
//! A day counts rounds in its state, so that no two rounds could share one. Here the engine counts
//! them, as it does for a fight alone.

use super::course::Stage;
use super::{CarryOver, Day, DayOutcome, DayState, Passage};
use crate::tuning::{Hints, Tuning};
use crate::{Chance, Distribution, Enumerator, Flow, Game, GameError, Rounds, witness};

/// The exact odds of a day, and of each of its encounters on its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast<O> {
    /// How it ends. These outcomes have no log.
    pub day: Distribution<DayOutcome<O>>,
    /// How the party comes out of each encounter; `None` where it does not get there.
    pub encounters: Vec<Distribution<Option<Passage>>>,
}

type Passages = Vec<Vec<(Option<Passage>, f64)>>;

impl<F: CarryOver> Day<F> {
    /// Its odds with those of each encounter, for about what its fights cost one by one.
    pub fn forecast(&self, enumerator: &Enumerator) -> Result<Forecast<F::Outcome>, GameError>
    where
        F: Clone,
    {
        if !self.tuning().is_trusted {
            witness::check_repeatable(self)?;
        }
        let (mut ends, mut passages) = (Vec::new(), vec![Vec::new(); self.encounters.len()]);
        let mut count = |end, p| crate::distribution::push_gathering(&mut ends, end, p);
        let unresolved = self.clone().with_a_log(true).pass_on_the_odds(
            enumerator,
            &mut count,
            Some(&mut passages),
        )?;
        let day = Distribution::gathered(ends).with_unresolved(unresolved);
        let each = passages.into_iter().enumerate().map(|(at, mut passages)| {
            passages.push((None, day.probability(|end| usize::from(end.reached) < at)));
            let odds = Distribution::gathered(passages);
            let unresolved = (1.0 - odds.probability(|_| true)).clamp(0.0, unresolved);
            odds.with_unresolved(unresolved)
        });
        Ok(Forecast { encounters: each.collect(), day })
    }

    /// Counts each ending, and gives what stays unresolved. Where `passages` are noted apart, no state has any.
    pub(super) fn pass_on_the_odds(
        &self,
        enumerator: &Enumerator,
        count: &mut dyn FnMut(DayOutcome<F::Outcome>, f64),
        mut passages: Option<&mut Passages>,
    ) -> Result<f64, GameError> {
        let hints = if passages.is_some() { self.tuning().hints() } else { Hints::Taken };
        let share = enumerator.tolerated() / self.encounters.len() as f64;
        let enumerator = enumerator.tolerance(share.max(enumerator.tolerated().min(1e-15)));
        let (mut arriving, mut unresolved) = (vec![(self.start(), 1.0)], 0.0);
        for at in self.first..self.encounters.len() {
            if arriving.is_empty() {
                break;
            }
            let (states, mut found) =
                enumerator.follow(&Leg { day: self, at }, hints, std::mem::take(&mut arriving))?;
            unresolved += found.dropped;
            found.endings.sort_by_key(|(state, ..)| *state);
            for endings in found.endings.chunk_by(|a, b| a.0 == b.0) {
                let (mut end, p) =
                    (states[endings[0].0 as usize].clone(), endings.iter().map(|it| it.2).sum());
                match &mut passages {
                    Some(passages) => passages[at].push((Some(self.passage(&end)), p)),
                    None => self.note(&mut end),
                }
                if self.is_won(&end) && !self.is_last(&end) {
                    self.move_on(&mut end);
                    arriving.push((end, p));
                    continue;
                }
                for (_, rounds, p) in endings {
                    end.round = *rounds;
                    count(self.outcome(&end, *rounds), *p);
                }
            }
        }
        Ok(unresolved)
    }
}

/// One encounter, with the rest before it.
struct Leg<'a, F> {
    day: &'a Day<F>,
    at: usize,
}

impl<F: CarryOver> Game for Leg<'_, F> {
    type State = DayState<F::State>;
    type Outcome = ();
    type Event = F::Event;

    fn start(&self) -> Self::State {
        self.day.start()
    }

    fn step(&self, now: &mut Self::State, chance: &mut impl Chance<F::Event>) -> Flow {
        if now.stage == Stage::Fighting {
            return self.day.fight(now).step(&mut now.fight, chance);
        }
        self.day.arrive(now, chance);
        Flow::Continue
    }

    fn outcome(&self, _end: &Self::State, _rounds: u32) {}

    fn rounds(&self) -> Rounds {
        self.day.encounters[self.at].fight.rounds()
    }

    fn tuning(&self) -> Tuning<'_, Self::State> {
        let own = self.day.tuning_of(self.at);
        self.day.tuning().bulk(own.bulk).keeps_growing(own.keeps_growing)
    }
}
