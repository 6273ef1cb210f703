mod difference;
mod rows;

use std::{fmt, ops::ControlFlow, sync::Arc};

use dice_core::{Enumerator, Simulation, Table, Tally, sample::Counter};
use serde_json::{Value, json};

pub use rows::{Row, Rows};

use crate::{
    asking::Asking,
    engine::{Engine, Evidence, Level, Watch},
    error::Error,
    input::{Asked, Version},
    names::picks,
    options::{Against, Options},
    report::{Advice, Compared, Measure, Method, Named, Odds, Rolled, Sheet, Warning},
    wording::{Lang, Words, capitalised},
};

/// A checked scenario of any kind. The crate's front page shows its use. A clone is cheap.
#[derive(Clone)]
pub struct Scenario {
    kind: &'static str,
    words: Words,
    /// Its engines, from the cheapest on. The last has every measure.
    levels: Arc<[Level]>,
    /// The first of them that it rolls with.
    rolls_from: usize,
    /// Only a kind with decisions has one.
    pub(crate) adviser: Option<Advise>,
    /// What its `variant` changes.
    pub(crate) variant: Named<Value>,
    /// The other versions, each with what sets it apart.
    pub(crate) compared: Arc<[(Self, Version)]>,
}

/// Gives all of an advice but its sheet.
pub(crate) type Advise =
    Arc<dyn Fn(&Options, Watch<'_>, Words) -> Result<Advice, Error> + Send + Sync>;

impl Scenario {
    const TRIALS: u64 = 100_000;
    /// For a precision, those after which a `given` that has not held is given up.
    const MOST_TRIALS_IN_VAIN: u64 = 1_000_000;
    const MOST_TRIALS_FOR_PRECISION: u64 = 10_000_000_000;

    pub(crate) fn new(kind: &'static str, words: Words, engine: Arc<dyn Engine>) -> Self {
        let levels = Level::each(&engine);
        Self {
            kind,
            words,
            rolls_from: usize::from(levels.len() > 1),
            levels: levels.into(),
            adviser: None,
            variant: Named::default(),
            compared: Arc::default(),
        }
    }

    /// Adds questions, if there are any.
    pub(crate) fn asking(self, asked: &Asked) -> Result<Self, Error> {
        if asked.asks.is_empty() && asked.given.is_none() {
            return Ok(self);
        }
        let (last, cheaper) = self.levels.split_last().expect("there is an engine");
        let last = Asking::new(last, asked).map_err(|error| self.words.error(error))?;
        // Those that lack a measure that is asked about are left out.
        let cheaper = Vec::from_iter(cheaper.iter().map(|level| Asking::new(level, asked).ok()));
        let rolls_from = cheaper[..self.rolls_from].iter().flatten().count();
        let each = cheaper.into_iter().flatten().chain([last]);
        let levels = each.map(|it| Level { root: Arc::new(it), depth: 0 }).collect();
        Ok(Self { levels, rolls_from, ..self })
    }

    /// Its kind, such as `nwod.shot`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// Whether it is a day, whose `state` is its party.
    pub fn is_a_day(&self) -> bool {
        self.levels[0].engine().outline().day.is_some()
    }

    /// The words of its kind.
    pub fn words(&self, lang: Lang) -> Words {
        self.words.in_language(lang)
    }

    /// What needs no dice.
    pub fn calc(&self, options: &Options) -> Sheet {
        let (outline, words) = (self.levels[0].engine().outline(), self.words(options.lang));
        let say = |lines: &[(&str, Value)]| -> Vec<String> {
            lines.iter().map(|(key, params)| words.say("working", key, params)).collect()
        };
        let warnings = outline.warnings.iter().cloned().map(|it| Warning::of(it, words));
        let changed =
            Vec::from_iter(self.variant.iter().map(|(field, it)| words.setting(field, it)));
        let variant =
            (!changed.is_empty()).then(|| ("variant", json!({ "changes": changed.join("; ") })));
        Sheet {
            variant: self.variant.clone(),
            condition: outline.condition.clone(),
            questions: outline.questions.clone(),
            kind: self.kind,
            values: outline.values.clone(),
            working: say(&outline.working),
            assumed: [say(variant.as_slice()), say(&outline.assumed)].concat(),
            warnings: warnings.collect(),
            words: self.words,
        }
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
            self.chosen(options)?;
            let engine = self.engine_from(self.rolls_from, options);
            let mut rolled = engine.roll(&mut table, options.partial, self.words(options.lang))?;
            let ending = self.levels[0].engine().ending(&rolled.measures, self.words(options.lang));
            rolled.ending = ending.filter(|_| rolled.needs.is_none()).map(|it| capitalised(&it));
            rolled.measures.retain(|name, _| options.picks(name));
            let flags = engine.outline().measures.iter().filter(|(_, yes_no)| *yes_no);
            rolled.yes_no = flags.map(|(name, _)| name.clone()).collect();
            Ok(Rolled { sheet: self.calc(options), seed: seed.map(|s| s.to_string()), ..rolled })
        })
    }

    /// The exact distribution of each measure; or with `or_simulate`, a sampled one where that is
    /// too much work.
    pub fn odds(&self, options: &Options) -> Result<Odds, Error> {
        let options = &options.clone().seed(options.seed_or_fresh());
        self.worded(options, || {
            let report = match self.solve(options) {
                Err(error) if options.or_simulate && error.is_too_much_work() => {
                    self.sample(options, &|_| ControlFlow::Continue(()))
                }
                solved => solved,
            };
            self.compare(
                self.judged(report?, options)?,
                options,
                &|_| ControlFlow::Continue(()),
                |other| other.odds(options),
            )
        })
    }

    fn solve(&self, options: &Options) -> Result<Odds, Error> {
        let chosen = self.chosen(options)?;
        let enumerator = Enumerator::new()
            .budget(options.checked_budget()?.unwrap_or(Enumerator::BUDGET))
            .tolerance(options.checked_tolerance()?);
        let odds = self.engine_for(options).odds(enumerator, self.words)?;
        Ok(Odds {
            method: Some(Method::Exact),
            unresolved: Some(odds.iter().map(|each| each.unresolved()).fold(0.0, f64::max)),
            fractions: options
                .fractions
                .then(|| self.levels[0].engine().fractions())
                .transpose()?,
            given: odds.get(chosen.len()).map(|holds| holds.exactly(&1)),
            ..self.report(options, &chosen, &odds, Measure::exact)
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
            let report = self.judged(self.sample(options, watch)?, options)?;
            let report = self
                .compare(report, options, watch, |other| other.simulate_watched(options, watch))?;
            let partial = report.each_version().any(|(_, odds)| odds.partial);
            Ok(Odds { partial, ..report })
        })
    }

    /// The play that gives `options.side` the best chance to win: exact if the budget allows, and
    /// else simulated, unless it is against the best. A `compare` is left out.
    ///
    /// ```
    /// use kostky::{Options, Scenario};
    ///
    /// let gunman = |name| serde_json::json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    /// let duel = Scenario::from_value(&serde_json::json!({
    ///     "kind": "nwod.fight", "distance_m": 45, "max_turns": 3, "initiative": "listed",
    ///     "fighters": [gunman("Ann"), gunman("Bob")],
    /// }))?;
    /// let advice = duel.advise(&Options::new().side("Ann".into()))?;
    /// assert!(advice.value >= advice.tactic && advice.options[0].may_be_best);
    /// # Ok::<(), kostky::Error>(())
    /// ```
    pub fn advise(&self, options: &Options) -> Result<Advice, Error> {
        self.advise_watched(options, &|_| ControlFlow::Continue(()))
    }

    /// Advises, telling `watch` of any trials. If that stops them, the advice is `partial`.
    pub fn advise_watched(&self, options: &Options, watch: Watch<'_>) -> Result<Advice, Error> {
        self.worded(options, || {
            let undecided = || Error::new("not-playable", "kind", json!({ "value": self.kind }));
            let (sheet, words) = (self.calc(options), self.words(options.lang));
            let adviser = self.adviser.as_ref().ok_or_else(undecided)?;
            if sheet.condition.is_some() {
                return Err(Error::new("advice-has-no-given", "given", json!({})));
            }
            match adviser(options, watch, words) {
                Err(error)
                    if options.against == Some(Against::Best) && error.is_too_much_work() =>
                {
                    Err(Error::new("best-needs-exact", "against", json!({})))
                }
                advice => Ok(Advice { sheet, ..advice? }),
            }
        })
    }

    /// How many trials `simulate` will play, unless a precision decides that.
    pub fn planned_trials(&self, options: &Options) -> Option<u64> {
        let (others, each) = (self.compared.len() as u64, options.trials.unwrap_or(Self::TRIALS));
        let paired = if self.levels[0].engine().outline().condition.is_none() {
            2 * each.min(difference::MOST_PAIRS)
        } else {
            0
        };
        options
            .precision
            .is_none()
            .then(|| each.saturating_mul(1 + others).saturating_add(others * paired))
    }

    fn sample(&self, options: &Options, watch: Watch<'_>) -> Result<Odds, Error> {
        let (seed, chosen) = (options.seed_or_fresh(), self.chosen(options)?);
        let precision = options.precision;
        options.check_threads()?;
        Error::check_range("precision", precision.unwrap_or(1.0), 1e-9..=1e9)?;
        let most = precision.map_or(Self::TRIALS, |_| Self::MOST_TRIALS_FOR_PRECISION);
        let most = options.trials.unwrap_or(most);
        Error::check_range("trials", most as f64, 1.0..=Simulation::MAX_TRIALS as f64)?;

        let has_condition = self.levels[0].engine().outline().condition.is_some();
        let mut tallies = vec![Tally::new(); chosen.len() + usize::from(has_condition)];
        let (mut done, mut goal) = (0, precision.map_or(most, |_| most.min(4 * Simulation::BATCH)));
        loop {
            let plan = Simulation::new(goal, seed)
                .threads(options.threads.unwrap_or(usize::MAX))
                .only_batches(done / Simulation::BATCH..u64::MAX);
            let stage = self.engine_for(options).simulate(&plan, watch, self.words)?;
            tallies.iter_mut().zip(stage).for_each(|(all, more)| all.merge(more));
            done = tallies.last().map_or(goal, Tally::trials);
            let given = tallies.get(chosen.len()).map(|holds| holds.share(|it| *it == 1));
            if given == Some(0.0) {
                if done < goal || done >= most.min(Self::MOST_TRIALS_IN_VAIN) {
                    return Err(Error::new("never-holds", "given", json!({ "trials": done })));
                }
                goal = (done * 4).min(most);
                continue;
            }

            let kept = given.map(|_| tallies[0].trials());
            let given_interval =
                tallies.get(chosen.len()).map(|it| it.share_interval(|it| *it == 1));
            let report = Odds {
                given,
                given_interval,
                kept,
                ..self.report(options, &chosen, &tallies, Measure::sampled)
            };
            let too_wide = precision.map_or(0.0, |wanted| widest_interval(&report) / wanted);
            if too_wide <= 1.0 || done < goal || done == most {
                let partial = too_wide > 1.0 || (precision.is_none() && done < goal);
                return Ok(Odds {
                    method: Some(Method::Simulated),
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

    /// Adds the verdict, if that is wanted.
    fn judged(&self, odds: Odds, options: &Options) -> Result<Odds, Error> {
        if !options.verdict || !options.measures.is_empty() {
            return Ok(odds);
        }
        // Beside exact odds, it too is the same every time.
        let (trials, seed) =
            odds.trials.map_or((Self::TRIALS, 0), |trials| (trials, options.seed_or_fresh()));
        let simulation = Simulation::new((trials / 5).clamp(1000, 20_000), seed)
            .threads(options.threads.unwrap_or(usize::MAX));
        let simulation = Some(simulation)
            .filter(|_| odds.sheet.condition.is_none() && !odds.partial && trials >= 1000);
        let verdict = self.levels[0].engine().verdict(&Evidence {
            odds: &odds,
            words: self.words(options.lang),
            simulation,
        })?;
        Ok(Odds { verdict, ..odds })
    }

    fn worded<T>(
        &self,
        options: &Options,
        verb: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        verb().map_err(|error| self.words(options.lang).error(error))
    }

    fn in_detail(&self) -> &dyn Engine {
        self.levels[self.levels.len() - 1].engine()
    }

    fn engine_for(&self, options: &Options) -> &dyn Engine {
        self.engine_from(
            usize::from(options.measures.is_empty() && self.levels[0].engine().outline().is_brief),
            options,
        )
    }

    /// The cheapest engine, from this level on, that has every measure that is asked for.
    fn engine_from(&self, level: usize, options: &Options) -> &dyn Engine {
        let asked_of = |engine: &dyn Engine| {
            engine.outline().measures.iter().filter(|(name, _)| options.picks(name)).count()
        };
        let suffices = |it: &&dyn Engine| {
            options.measures.is_empty() || asked_of(*it) == asked_of(self.in_detail())
        };
        self.levels[level..].iter().map(Level::engine).find(suffices).unwrap_or(self.in_detail())
    }

    /// The names of its measures, and then of its values.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.measure_names().chain(self.in_detail().outline().values.keys().map(String::as_str))
    }

    pub(crate) fn measure_names(&self) -> impl Iterator<Item = &str> {
        self.in_detail().outline().measures.iter().map(|(name, _)| name.as_str())
    }

    /// For each measure, whether it is to be reported.
    pub(crate) fn chosen(&self, options: &Options) -> Result<Vec<bool>, Error> {
        let is_known = |wanted| self.names().any(|name| picks(wanted, name));
        if let Some(unknown) = options.measures.iter().find(|wanted| !is_known(wanted)) {
            return Err(Error::unknown_name("measures", unknown, &Vec::from_iter(self.names())));
        }
        let measures = &self.engine_for(options).outline().measures;
        Ok(measures.iter().map(|(name, _)| options.picks(name)).collect())
    }

    fn report<T>(
        &self,
        options: &Options,
        chosen: &[bool],
        results: &[T],
        measure: fn(String, bool, &T) -> Measure,
    ) -> Odds {
        let words = self.words(options.lang);
        let all = self.engine_for(options).outline().measures.iter().zip(results).zip(chosen);
        let measures = all.filter(|(_, chosen)| **chosen).map(|(((name, yes_no), result), _)| {
            (name.clone(), measure(words.measure(name), *yes_no, result))
        });
        let (measures, outline) = (measures.collect(), self.levels[0].engine().outline());
        let day = outline
            .day
            .as_ref()
            .filter(|_| options.measures.is_empty())
            .map(|it| it.report(&measures));
        Odds { sheet: self.calc(options), measures, day, ..Odds::default() }
    }

    /// Adds the other versions' results to the `report`.
    pub(crate) fn compare(
        &self,
        mut report: Odds,
        options: &Options,
        watch: Watch<'_>,
        verb: impl Fn(&Self) -> Result<Odds, Error>,
    ) -> Result<Odds, Error> {
        let words = self.words(options.lang);
        let first = Version::label_of_the_first(self.compared.iter().map(|(_, it)| it), words);
        for (other, version) in self.compared.iter() {
            let odds = verb(other).map_err(|error| error.within(&version.path()))?;
            let labels = [first.clone(), version.label(words)];
            let difference = self.difference(other, [&report, &odds], options, watch)?;
            match version.place {
                None => report.compared = Some(Box::new(Compared { labels, odds, difference })),
                Some(_) => report.versions.push(Compared { labels, odds, difference }),
            }
        }
        Ok(report)
    }
}

/// The furthest that any interval reaches from its mean.
fn widest_interval(report: &Odds) -> f64 {
    let reach = |m: &Measure| m.interval.map(|(low, high)| (m.mean - low).max(high - m.mean));
    report.measures.values().filter_map(reach).fold(0.0, f64::max)
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("kind", &self.kind).finish_non_exhaustive()
    }
}
