//! Advice for a hosted game, in words.

use dice_core::{Adviser, Contest, Game, Group, Invalid, Playable, Standpoint};
use serde_json::json;

use super::Host;
use crate::{
    advice::{Advice, Departure, Rated, Upcoming},
    engine::Watch,
    error::Error,
    options::{Against, Options},
    report::{Method, Named},
    wording::Words,
};

/// As many as a person takes in.
const MOST_DEPARTURES: usize = 5;

type State<H> = <<H as Host>::Game as Game>::State;
type Found<H> = dice_core::Advice<<H as Host>::Game, <<H as Host>::Game as Playable>::Choice>;

/// A game, where it stands, and whom to advise unless the options name a side.
pub(super) struct Position<H: Host> {
    pub(super) game: H::Game,
    pub(super) here: Standpoint<State<H>>,
    pub(super) usual_side: Option<Group>,
}

impl<H: Host> Position<H> {
    /// All of the advice but its sheet.
    pub(super) fn advise(
        &self,
        options: &Options,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Advice, Error> {
        let (names, seed) = (H::names(&self.game), options.seed_or_fresh());
        let side = match &options.side {
            Some(name) => {
                self.game.group(name.trim()).map_err(|error| Invalid::new("for", error))?
            }
            None => self.usual_side.ok_or_else(|| Error::new("missing-field", "for", json!({})))?,
        };
        let against = options.against.unwrap_or_default();
        let adviser = Adviser::new(side)
            .against_best(against == Against::Best)
            .only(kinds::<H>(&options.only, words)?)
            .budget(options.checked_budget()?)
            .tolerance(options.checked_tolerance()?)
            .simulating(options.trials.unwrap_or(Adviser::TRIALS), seed);
        let found: Found<H> =
            adviser.advise_from(&self.game, &self.here, watch).map_err(|e| words.error(e))?;

        let options = found.next.iter().flat_map(|next| &next.options).map(|rated| {
            let dice_core::Rated { value, interval, is_tactic, may_be_best, .. } = *rated;
            Rated {
                option: H::offer(&rated.choice, words),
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
        });
        let advice = Advice {
            side: side.iter().filter_map(|who| names.get(who.index()).cloned()).collect(),
            value: found.value,
            tactic: found.tactic,
            options: options.collect(),
            departures: self.departures(&found, side.len() > 1, words),
            decision,
            ..Advice::default()
        };
        Ok(match found.method {
            dice_core::Method::Exact { unresolved, .. } => {
                Advice { against, unresolved: Some(unresolved), ..advice }
            }
            dice_core::Method::Simulated { interval, trials, is_partial, .. } => Advice {
                method: Method::Simulated,
                interval: Some(interval),
                seed: Some(seed.to_string()),
                trials: Some(trials),
                partial: is_partial,
                ..advice
            },
        })
    }

    /// Those that read alike are one.
    fn departures(&self, found: &Found<H>, names_him: bool, words: Words) -> Vec<Departure> {
        let mut alike = Named::<Departure>::default();
        for each in &found.departures {
            let name = H::names(&self.game).get(each.who.index()).filter(|_| names_him).cloned();
            let situation =
                name.into_iter().chain(H::situation(&self.game, &each.state, each.who, words));
            let plan = Vec::from_iter(each.plan.chunk_by(PartialEq::eq).map(|same| {
                let label = H::offer(&same[0], words).label;
                if same.len() > 1 { format!("{label} {}×", same.len()) } else { label }
            }));
            let (last, first) =
                plan.split_last().map_or((None, &[][..]), |(last, first)| (Some(last), first));
            let params =
                json!({ "situation": Vec::from_iter(situation), "first": first, "last": last });
            let (text, instead_of) =
                (words.say("play", "departure", &params), H::offer(&each.tactic, words).label);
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

    /// Those on the side of whoever is asked, as far as they are asked too.
    pub(super) fn of_play(play: &dice_core::Play<H::Game>) -> Self {
        let up = play.need().and_then(dice_core::Need::who).or(play.controlled().first());
        let usual_side = up.map(|who| play.controlled() - play.game().opponents(Group::of(who)));
        Self { game: play.game().clone(), here: play.standpoint(), usual_side }
    }
}

/// The keys of the kinds of option that are named, in either language.
fn kinds<H: Host>(named: &[String], words: Words) -> Result<Vec<String>, Error> {
    let known = H::KINDS_OF_OPTION.concat();
    let each = named.iter().map(|name| {
        let key = Some(words.key(name, &known)).filter(|key| known.contains(&key.as_str()));
        key.ok_or_else(|| Error::unknown_name("only", name, &known))
    });
    each.collect()
}
