//! A day's measures: its own, and those that its last fight has of the party.

use std::sync::Arc;

use dice_core::day::{CarryOver, Day, DayOutcome, DayState, Passage};
use dice_core::{Distribution, Enumerator, GameError, Who};
use indexmap::IndexMap;
use serde_json::Value;

use super::Plan;
use crate::{
    histogram::{Histograms, Read},
    report::Itinerary,
};

type Party<F> = fn(&Day<F>, &DayState<<F as dice_core::Game>::State>) -> Value;
type OfPassage = Arc<dyn Fn(&Passage) -> i64 + Send + Sync>;

impl<F: CarryOver<Outcome: 'static> + Clone + 'static> Plan<Day<F>> {
    /// The plan of a day, from that of each of its fights. `party` gives its [`state`](Self::state).
    ///
    /// It has `wins.SIDE`, `reached.ENCOUNTER`, `passed.ENCOUNTER`, `falls.ENCOUNTER.NAME` and
    /// `left.ENCOUNTER.SUPPLY`, and each measure of a fight that is named after the party or one of it.
    pub fn of_day(day: &Day<F>, plan: impl Fn(F) -> Plan<F>, party: Party<F>) -> Self {
        let mut fights = Vec::from_iter(day.encounters().iter().map(|it| plan(it.fight.clone())));
        let (mut levels, mut is_cheapest) = (Vec::new(), true);
        while !fights.is_empty() {
            let dearer = Option::<Vec<_>>::from_iter(
                fights.iter_mut().map(|it| it.in_detail.take().map(|it| *it)),
            );
            // A day has to follow the party's wounds anyway, so it has no use for a fight's cheapest plan.
            if !(std::mem::take(&mut is_cheapest) && dearer.is_some()) {
                let mut day = day.clone();
                day.fights_mut().zip(&fights).for_each(|(own, plan)| own.clone_from(&plan.game));
                let measures =
                    Arc::from_iter(fights.iter_mut().map(|it| std::mem::take(&mut it.measures)));
                let brief = || {
                    Self::of_fights(day.clone().with_a_log(false), &fights, &measures).state(party)
                };
                levels.extend([brief(), brief().with_each_encounter()]);
            }
            fights = dearer.unwrap_or_default();
        }
        levels[0].outline.is_brief = true;
        levels
            .into_iter()
            .rev()
            .reduce(|dearer, plan| plan.in_detail(dearer))
            .expect("a day has an encounter")
    }

    fn of_fights(day: Day<F>, fights: &[Plan<F>], reads: &Arc<[Vec<Read<F::Outcome>>]>) -> Self {
        let (party, side) = (day.party().to_vec(), day.side().to_owned());
        let encounters = Vec::from_iter(day.encounters().iter().map(|it| it.name.clone()));
        let supplies = day.supplies().iter().cloned().collect();
        let mut plan = Plan::with_events(day, fights[0].event)
            .names(Day::names)
            .flag(format!("wins.{side}"), |end| end.is_won);
        for (name, at) in encounters.iter().zip(0..) {
            plan = plan.flag(format!("reached.{name}"), move |end| usize::from(end.reached) >= at);
            plan = plan.flag(format!("passed.{name}"), move |end| end.passed() > at);
        }
        // Each one's place among the measures of each fight. A counter may be in only some.
        let mut places = IndexMap::<&(String, bool), Vec<Option<usize>>>::new();
        for (at, Plan { outline, has_aftermath, .. }) in fights.iter().enumerate() {
            for (place, measure @ (name, yes_no)) in outline.measures.iter().enumerate() {
                let is_theirs = |(what, who): (&str, &str)| {
                    what != "wins" && (who == side || party.iter().any(|it| it == who))
                };
                if name.split_once('.').map_or(*yes_no, is_theirs) {
                    places.entry(measure).or_insert_with(|| vec![None; fights.len()])[at] =
                        Some(place);
                }
            }
            add_new(&mut plan.outline.warnings, &outline.warnings);
            add_new(&mut plan.outline.assumed, &outline.assumed);
            plan.has_aftermath |= has_aftermath;
        }
        for ((name, yes_no), places) in places {
            let reads = Arc::clone(reads);
            let read = move |end: &DayOutcome<F::Outcome>| {
                let at = usize::from(end.reached);
                places[at].map_or(0, |place| reads[at][place](&end.last))
            };
            plan = plan.measure(name.clone(), *yes_no, Box::new(read));
        }
        plan.outline.day = Some(Itinerary { party, encounters, supplies });
        plan
    }

    /// Adds who falls in each encounter, and what is left after it.
    fn with_each_encounter(mut self) -> Self {
        let (day, own) = (self.game.clone().with_a_log(true), self.measures.len());
        let mut each = Vec::<(usize, OfPassage)>::new();
        for (at, encounter) in day.encounters().iter().enumerate() {
            let falls = Who::each(day.party()).map(|(who, name)| {
                (
                    "falls",
                    name,
                    true,
                    Arc::new(move |it: &Passage| it.fell.contains(who).into()) as OfPassage,
                )
            });
            let left = day.supplies().iter().enumerate().map(|(place, (name, _))| {
                (
                    "left",
                    name,
                    false,
                    Arc::new(move |it: &Passage| it.left.get(place).copied().unwrap_or(0))
                        as OfPassage,
                )
            });
            for (measure, of, yes_no, read) in falls.chain(left) {
                each.push((at, Arc::clone(&read)));
                let read = move |end: &DayOutcome<F::Outcome>| end.log.get(at).map_or(0, &*read);
                self = self.measure(
                    format!("{measure}.{}.{of}", encounter.name),
                    yes_no,
                    Box::new(read),
                );
            }
        }
        let solver = move |plan: &Self, enumerator| plan.forecast(enumerator, own, &each);
        Self { game: day, solver: Some(Box::new(solver)), ..self }
    }

    /// The odds of its `own` first measures, and then of those of `each` encounter.
    fn forecast(
        &self,
        enumerator: Enumerator,
        own: usize,
        each: &[(usize, OfPassage)],
    ) -> Result<Vec<Distribution<i64>>, GameError> {
        let (forecast, mut histograms) =
            (self.game.forecast(&enumerator)?, Histograms::new(&self.measures[..own]));
        forecast.day.pmf().iter().for_each(|(end, p)| histograms.add(end, *p));
        let each = each
            .iter()
            .map(|(at, read)| forecast.encounters[*at].map(|it| it.as_ref().map_or(0, &**read)));
        Ok(histograms.into_odds(forecast.day.unresolved()).into_iter().chain(each).collect())
    }
}

fn add_new<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}
