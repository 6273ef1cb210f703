use std::{fmt, ops::ControlFlow};

use dice_core::{Counter, Enumerator, Invalid, Simulation, Table, Tally, in_range};
use serde_json::Value;

use crate::{
    Compared, Document, Error, Lang, Measure, Odds, Options, Rolled, Sheet, Syntax,
    data::params,
    engine::Engine,
    input::{open, suggest},
    kinds::Kind,
    wording::Words,
};

/// Told how many more trials are done, from any thread. Breaking stops the simulation early.
pub type Watch<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

/// Each changed path, with its value in the first version and in the second.
type Changes = Vec<(String, [Value; 2])>;

/// A checked scenario of any kind. The crate's front page shows its use.
pub struct Scenario {
    pub(crate) kind: &'static Kind,
    pub(crate) engine: Box<dyn Engine>,
    /// The second version, and what sets it apart.
    pub(crate) compared: Option<(Box<Self>, Changes)>,
}

impl Scenario {
    const TRIALS: u64 = 100_000;
    const MOST_TRIALS_FOR_PRECISION: u64 = 10_000_000_000;
    const MAX_BUDGET: f64 = 1e8;

    /// Reads and checks a scenario in JSON.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Document::parse(text, Syntax::Json)?.check()
    }

    /// Checks a scenario that is already a JSON value.
    pub fn from_value(value: &Value) -> Result<Self, Error> {
        open(value)
    }

    /// Reads and checks a scenario in TOML.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Document::parse(text, Syntax::Toml)?.check()
    }

    /// Reads and checks dice notation.
    pub fn from_notation(expression: &str) -> Result<Self, Error> {
        open(Document::of_notation(expression).value())
    }

    /// Its kind, such as `nwod.shot`.
    pub fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// What needs no dice.
    pub fn calc(&self, options: &Options) -> Sheet {
        let (outline, words) = (self.engine.outline(), self.words(options.lang));
        let working = outline.working.iter().map(|(key, params)| words.say("working", key, params));
        Sheet { kind: self.kind.name, values: outline.values.clone(), working: working.collect() }
    }

    /// Resolves it once, with a record of every die.
    pub fn roll(&self, options: &Options) -> Result<Rolled, Error> {
        let seed = (!options.is_scripted()).then(|| options.seed_or_fresh());
        let faces = options.faces.iter().flatten().copied();
        let mut table = match seed {
            Some(seed) => Table::seeded(seed).starting_with(faces),
            None => Table::scripted(faces),
        };
        self.worded(options, || {
            let chosen = self.chosen(options)?;
            let mut rolled =
                self.engine.roll(&mut table, options.partial, self.words(options.lang))?;
            if chosen.contains(&false) {
                let mut chosen = chosen.iter();
                rolled.measures.retain(|_, _| chosen.next() == Some(&true));
            }
            let flags = self.engine.outline().measures.iter().filter(|(_, yes_no)| *yes_no);
            rolled.yes_no = flags.map(|(name, _)| name.clone()).collect();
            Ok(Rolled { sheet: self.calc(options), seed: seed.map(|s| s.to_string()), ..rolled })
        })
    }

    /// The exact distribution of each measure.
    pub fn odds(&self, options: &Options) -> Result<Odds, Error> {
        self.worded(options, || {
            let chosen = self.chosen(options)?;
            let budget = options.budget.unwrap_or(Enumerator::BUDGET as u64);
            check(in_range("budget", budget as f64, 1.0..=Self::MAX_BUDGET))?;
            let odds = self.engine.odds(Enumerator::new().budget(budget as usize))?;
            Ok(Odds {
                unresolved: Some(odds.iter().map(|each| each.unresolved()).fold(0.0, f64::max)),
                fractions: options.fractions.then(|| self.engine.fractions()).transpose()?,
                compared: self.compare(options, |other| other.odds(options))?,
                ..self.report(options, &chosen, &odds, Measure::exact)
            })
        })
    }

    /// Each measure's distribution over many trials.
    pub fn simulate(&self, options: &Options) -> Result<Odds, Error> {
        self.simulate_watched(options, &|_| ControlFlow::Continue(()))
    }

    /// Simulates, telling `watch` of its progress. If that stops it, the report is `partial`.
    pub fn simulate_watched(&self, options: &Options, watch: Watch<'_>) -> Result<Odds, Error> {
        let options = &options.clone().seed(options.seed_or_fresh());
        self.worded(options, || {
            let report = self.sample(options, watch)?;
            let compared = self.compare(options, |other| other.simulate_watched(options, watch))?;
            let partial = report.partial || compared.as_ref().is_some_and(|c| c.odds.partial);
            Ok(Odds { compared, partial, ..report })
        })
    }

    /// How many trials `simulate` will play, unless a precision decides that.
    pub fn planned_trials(&self, options: &Options) -> Option<u64> {
        let versions = 1 + u64::from(self.compared.is_some());
        let each = options.trials.unwrap_or(Self::TRIALS);
        options.precision.is_none().then(|| each.saturating_mul(versions))
    }

    fn sample(&self, options: &Options, watch: Watch<'_>) -> Result<Odds, Error> {
        let (seed, chosen) = (options.seed_or_fresh(), self.chosen(options)?);
        let precision = options.precision;
        check(in_range("precision", precision.unwrap_or(1.0), 1e-9..=1e9))?;
        let most = precision.map_or(Self::TRIALS, |_| Self::MOST_TRIALS_FOR_PRECISION);
        let most = options.trials.unwrap_or(most);
        check(in_range("trials", most as f64, 1.0..=Simulation::MAX_TRIALS as f64))?;

        let mut tallies = vec![Tally::new(); chosen.len()];
        let (mut done, mut goal) = (0, precision.map_or(most, |_| most.min(4 * Simulation::BATCH)));
        loop {
            let plan = Simulation::new(goal, seed)
                .threads(options.threads.unwrap_or(usize::MAX))
                .only_batches(done / Simulation::BATCH..u64::MAX);
            let stage = self.engine.simulate(&plan, watch)?;
            tallies.iter_mut().zip(stage).for_each(|(all, more)| all.merge(more));
            done = tallies.first().map_or(goal, Tally::trials);

            let report = self.report(options, &chosen, &tallies, Measure::sampled);
            let too_wide = precision.map_or(0.0, |wanted| widest_interval(&report) / wanted);
            if too_wide <= 1.0 || done < goal || done == most {
                let partial = too_wide > 1.0 || (precision.is_none() && done < goal);
                return Ok(Odds {
                    seed: Some(seed.to_string()),
                    trials: Some(done),
                    partial,
                    ..report
                });
            }
            // Intervals narrow with the root of the trials.
            let growth = (too_wide * too_wide * 1.05).clamp(1.1, 16.0);
            goal = ((done as f64 * growth) as u64).next_multiple_of(Simulation::BATCH).min(most);
        }
    }

    fn words(&self, lang: Lang) -> Words {
        Words::new(lang, self.kind.game()).for_kind(self.kind.name)
    }

    fn worded<T>(
        &self,
        options: &Options,
        verb: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        verb().map_err(|error| error.in_game(self.kind.game()).in_language(options.lang))
    }

    /// For each measure, whether it is to be reported.
    pub(crate) fn chosen(&self, options: &Options) -> Result<Vec<bool>, Error> {
        let outline = self.engine.outline();
        let names = || outline.measures.iter().map(|(name, _)| name.as_str());
        let known = || names().chain(outline.values.keys().map(String::as_str));
        if let Some(unknown) = options.measures.iter().find(|w| !known().any(|n| picks(w, n))) {
            let allowed: Vec<_> = known().collect();
            let params = params! {
                "value": unknown, "suggestion": suggest(unknown, &allowed), "allowed": allowed,
            };
            return Err(Error::new("unknown-name", "measures", params));
        }
        Ok(names().map(|name| options.picks(name)).collect())
    }

    fn report<T>(
        &self,
        options: &Options,
        chosen: &[bool],
        results: &[T],
        measure: fn(String, bool, &T) -> Measure,
    ) -> Odds {
        let words = self.words(options.lang);
        let all = self.engine.outline().measures.iter().zip(results).zip(chosen);
        let measures = all.filter(|(_, chosen)| **chosen).map(|(((name, yes_no), result), _)| {
            (name.clone(), measure(words.measure(name), *yes_no, result))
        });
        Odds { sheet: self.calc(options), measures: measures.collect(), ..Odds::default() }
    }

    fn compare(
        &self,
        options: &Options,
        verb: impl FnOnce(&Self) -> Result<Odds, Error>,
    ) -> Result<Option<Box<Compared>>, Error> {
        let Some((other, changes)) = &self.compared else { return Ok(None) };
        let words = self.words(options.lang);
        let labels = [0, 1].map(|version| {
            let each = changes.iter().map(|(path, values)| words.setting(path, &values[version]));
            each.collect::<Vec<_>>().join(", ")
        });
        let odds = verb(other).map_err(|error| error.within(&"compare"))?;
        Ok(Some(Box::new(Compared { labels, odds })))
    }
}

impl Options {
    /// Whether the measure or value of this name is among those asked for.
    pub fn picks(&self, name: &str) -> bool {
        self.measures.is_empty() || self.measures.iter().any(|wanted| picks(wanted, name))
    }
}

pub(crate) fn picks(wanted: &str, name: &str) -> bool {
    name.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn check(range: Result<(), Invalid>) -> Result<(), Error> {
    Ok(range?)
}

/// The furthest that any interval reaches from its mean.
fn widest_interval(report: &Odds) -> f64 {
    let reach = |m: &Measure| m.interval.map(|(low, high)| (m.mean - low).max(high - m.mean));
    report.measures.values().filter_map(reach).fold(0.0, f64::max)
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("kind", &self.kind.name).finish_non_exhaustive()
    }
}
