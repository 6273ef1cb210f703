//! Advice for a hosted game, in words.

use std::sync::OnceLock;

use dice_core::{Adviser, Group, Invalid, play::Snapshot};
use serde_json::json;

use super::{Host, Storable};
use crate::{
    engine::Watch,
    error::Error,
    options::{Against, Options},
    plan::Goal,
    report::{Advice, Departure, Method, Named, Planned, Rated, Upcoming},
    wording::Words,
};

/// As many as a person takes in.
const MOST_DEPARTURES: usize = 5;

/// A game, where it stands, and whom to advise unless the options name a side.
pub(super) struct Position<G: Storable> {
    pub(super) host: Host<G>,
    pub(super) game: G,
    pub(super) names: Vec<String>,
    pub(super) here: Snapshot<G::State>,
    pub(super) usual_side: Option<Group>,
}

impl<G: Storable> Position<G> {
    /// All of the advice but its sheet.
    pub(super) fn advise(
        &self,
        options: &Options,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Advice, Error> {
        let (names, seed) = (&self.names[..], options.seed_or_fresh());
        let side = match &options.side {
            Some(name) => {
                self.game.group(name.trim()).map_err(|error| Invalid::new("for", error))?
            }
            None => self.usual_side.ok_or_else(|| Error::new("missing-field", "for", json!({})))?,
        };
        let against = options.against.unwrap_or_default();
        let adviser = Adviser::new(side)
            .against_best(against == Against::Best)
            .only(kinds(&self.host.kinds_of_option.concat(), &options.only, words)?)
            .tolerance(options.checked_tolerance()?)
            .simulating(options.trials, seed);
        let adviser = options.checked_budget()?.into_iter().fold(adviser, Adviser::budget);
        let (found, goal) =
            (self.seek(&adviser, options.goal.as_deref(), watch, words)?, options.goal.clone());

        let options = found.next.iter().flat_map(|next| &next.options).map(|rated| {
            let dice_core::advice::Rated { value, interval, is_tactic, may_be_best, .. } = *rated;
            Rated {
                option: (self.host.offer)(&rated.choice, words),
                value,
                interval,
                is_tactic,
                may_be_best,
            }
        });
        let decision = found.next.as_ref().map(|next| Upcoming {
            who: names.get(next.who.index()).cloned().unwrap_or_default(),
            round: next.round.max(1),
            probability: next.probability,
            way: words.story(&next.way, names),
            untried: next.untried,
        });
        let plan = found.plan.iter().map(|it| Planned {
            who: it.who.name_in(names),
            option: (self.host.offer)(&it.choice, words),
            is_tactic: it.is_tactic,
        });
        let advice = Advice {
            side: side.iter().filter_map(|who| names.get(who.index()).cloned()).collect(),
            value: found.value,
            tactic: found.tactic,
            options: options.collect(),
            plan: plan.collect(),
            goal,
            departures: self.departures(&found, side.len() > 1, words),
            decision,
            ..Advice::default()
        };
        Ok(match found.method {
            dice_core::advice::Method::Exact { unresolved, .. } => {
                Advice { against, unresolved: Some(unresolved), ..advice }
            }
            dice_core::advice::Method::Simulated { interval, trials, is_partial, .. } => Advice {
                method: Method::Simulated,
                interval: Some(interval),
                seed: Some(seed.to_string()),
                trials: Some(trials),
                partial: is_partial,
                ..advice
            },
        })
    }

    fn seek(
        &self,
        adviser: &Adviser,
        goal: Option<&str>,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<dice_core::Advice<G>, Error> {
        let Some(goal) = goal else {
            // The play itself may keep more than winning needs.
            return adviser
                .advise_from((self.host.plan)(self.game.clone()).game(), &self.here, watch)
                .map_err(|e| words.error(e));
        };
        let (goal, failure) =
            (Goal::read(goal, (self.host.plan)(self.game.clone()))?, OnceLock::new());
        let score =
            |end: &G::Outcome| goal.score(end).map_err(|error| failure.set(error)).unwrap_or(0);
        let found =
            adviser.pursue(goal.game(), &self.here, score, watch).map_err(|e| words.error(e));
        failure.into_inner().map_or(found, Err)
    }

    /// Those that read alike are one.
    fn departures(
        &self,
        found: &dice_core::Advice<G>,
        names_him: bool,
        words: Words,
    ) -> Vec<Departure> {
        let mut alike = Named::<Departure>::default();
        for each in &found.departures {
            let name = self.names.get(each.who.index()).filter(|_| names_him).cloned();
            let situation = name.into_iter().chain((self.host.situation)(
                &self.game,
                &each.state,
                each.who,
                words,
            ));
            let plan = Vec::from_iter(each.plan.chunk_by(PartialEq::eq).map(|same| {
                let label = (self.host.offer)(&same[0], words).label;
                if same.len() > 1 { format!("{label} {}×", same.len()) } else { label }
            }));
            let (last, first) =
                plan.split_last().map_or((None, &[][..]), |(last, first)| (Some(last), first));
            let params =
                json!({ "situation": Vec::from_iter(situation), "first": first, "last": last });
            let (text, instead_of) = (
                words.say("play", "departure", &params),
                (self.host.offer)(&each.tactic, words).label,
            );
            alike
                .entry(text.clone())
                .or_insert(Departure { text, instead_of, worth: 0.0 })
                .worth += each.worth;
        }
        let mut departures = Vec::from_iter(alike.into_values());
        departures.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        departures.truncate(MOST_DEPARTURES);
        departures
    }
}

/// The keys of the kinds of option that are named, in either language.
fn kinds(known: &[&str], named: &[String], words: Words) -> Result<Vec<String>, Error> {
    let each = named.iter().map(|name| {
        let key = Some(words.key(name, known)).filter(|key| known.contains(&key.as_str()));
        key.ok_or_else(|| Error::unknown_name("only", name, known))
    });
    each.collect()
}
