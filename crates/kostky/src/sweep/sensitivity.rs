//! Which numbers matter.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    data::reports,
    engine::Watch,
    error::Error,
    input::Document,
    names::{field_name, picks},
    options::Options,
    registry::Registry,
    report::Odds,
    scenario::Scenario,
    wording::Words,
};

reports! {
    /// The result of a [`Probe`].
    pub struct Sensitivity {
        /// The measure's odds in the scenario as it is.
        #[serde(flatten)]
        pub odds: Odds,
        /// Each number, largest effect first.
        pub sensitivity: Vec<Effect>,
    }

    /// What one number does to a measure.
    pub struct Effect {
        /// The field, as `--set` takes it.
        pub path: String,
        /// The same in words.
        pub label: String,
        /// What stands there.
        pub value: f64,
        /// The measure's mean with that 1 lower, unless the rules forbid it.
        pub lower: Option<f64>,
        /// The same with it 1 higher.
        pub higher: Option<f64>,
    }
}

/// A scenario whose numbers are to be tried 1 lower and 1 higher, one at a time.
///
/// ```
/// use kostky::{Document, Options, Registry};
///
/// let pool = Document::from(serde_json::json!({ "kind": "nwod.pool", "dice": 3 }));
/// let probe = Registry::builtin().probe(&pool, "successes")?;
/// let found = probe.odds(&Options::new(), &|_| std::ops::ControlFlow::Continue(()))?;
/// assert!((found.sensitivity[0].higher.unwrap() - 4.0 / 3.0).abs() < 1e-9);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Debug)]
pub struct Probe {
    registry: Registry,
    document: Document,
    scenario: Scenario,
    measure: String,
    numbers: Vec<Number>,
}

#[derive(Debug)]
struct Number {
    path: String,
    /// The names of the encounter and the sheet that it is on, and its path from there.
    owners: Vec<String>,
    field: String,
    value: f64,
}

impl Registry {
    /// Finds each number on each sheet that is written, or whose default is not 0. A scenario without
    /// sheets is one itself. A `compare` is left out.
    pub fn probe(&self, document: &Document, measure: &str) -> Result<Probe, Error> {
        let document = document.clone().without_compare();
        let scenario = self.open(&document)?;
        let all = Vec::from_iter(scenario.measure_names());
        let measure = match Vec::from_iter(all.iter().filter(|it| picks(measure, it)))[..] {
            _ if all.contains(&measure) => measure,
            [only] => only,
            [] => return Err(Error::unknown_name("sensitivity", measure, &all)),
            ref several => {
                return Err(Error::new(
                    "one-measure",
                    "sensitivity",
                    json!({ "value": measure, "allowed": several }),
                ));
            }
        };
        let (filled, mut numbers) = (self.with_defaults(&document), Vec::new());
        find_sheets([&filled, document.value()], "", &[], &mut numbers);
        if numbers.is_empty() {
            find_numbers([&filled, document.value()], ["", ""], &[], &mut numbers);
        }
        Ok(Probe { registry: self.clone(), measure: measure.into(), document, scenario, numbers })
    }
}

fn join(path: &str, step: &str) -> String {
    if path.is_empty() { step.into() } else { format!("{path}.{step}") }
}

/// Each entry of a list or a table, with its step and as it was written.
fn entries([filled, written]: [&Value; 2]) -> Vec<(String, [&Value; 2])> {
    let as_written = |key: &str| {
        written.as_object()?.iter().find(|it| field_name(it.0) == field_name(key)).map(|it| it.1)
    };
    let fields = filled
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, it)| (key.clone(), [it, as_written(key).unwrap_or(&Value::Null)]));
    let places = filled.as_array().into_iter().flatten().enumerate().map(|(at, it)| {
        let is_plain = |name: &&str| {
            written[at]["name"] == *name
                && !name.contains(['.', '*', '='])
                && name.parse::<usize>().is_err()
        };
        (
            it["name"].as_str().filter(is_plain).map_or(at.to_string(), String::from),
            [it, &written[at]],
        )
    });
    fields.chain(places).collect()
}

/// A sheet is a table with a `name`, and no `fighters` of its own.
fn find_sheets(here: [&Value; 2], path: &str, owners: &[String], found: &mut Vec<Number>) {
    let name = here[0]["name"].as_str().map(|it| if it.is_empty() { path } else { it }.to_owned());
    let owners = [owners, name.as_slice()].concat();
    if name.is_some() && here[0].get("fighters").is_none() {
        return find_numbers(here, [path, ""], &owners, found);
    }
    entries(here)
        .into_iter()
        .for_each(|(step, it)| find_sheets(it, &join(path, &step), &owners, found));
}

fn find_numbers(
    here: [&Value; 2],
    [sheet, path]: [&str; 2],
    owners: &[String],
    found: &mut Vec<Number>,
) {
    for (step, entry @ [filled, written]) in entries(here) {
        let field = join(path, &step);
        match filled.as_f64() {
            Some(value) if !written.is_null() || (path.is_empty() && value != 0.0) => {
                found.push(Number {
                    path: join(sheet, &field),
                    owners: owners.into(),
                    field,
                    value,
                });
            }
            _ => find_numbers(entry, [sheet, &field], owners, found),
        }
    }
}

impl Probe {
    /// The usual trials for each number. They all share their dice, so that few are enough.
    const TRIALS: u64 = 10_000;

    /// How many numbers it has.
    pub fn size(&self) -> usize {
        self.numbers.len()
    }

    /// Each number's exact effect. `watch` is told of the numbers done, and if it breaks, the result is `partial`.
    pub fn odds(&self, options: &Options, watch: Watch<'_>) -> Result<Sensitivity, Error> {
        self.run(options.clone(), watch, Scenario::odds)
    }

    /// The same from trials, 10,000 by default, on the same dice for all.
    pub fn simulate(&self, options: &Options, watch: Watch<'_>) -> Result<Sensitivity, Error> {
        self.run(
            options.clone().trials(options.trials.unwrap_or(Self::TRIALS)),
            watch,
            Scenario::simulate_on_shared_dice,
        )
    }

    fn run(
        &self,
        options: Options,
        watch: Watch<'_>,
        verb: fn(&Scenario, &Options) -> Result<Odds, Error>,
    ) -> Result<Sensitivity, Error> {
        let options =
            options.clone().seed(options.seed_or_fresh()).measures(vec![self.measure.clone()]);
        let (mut odds, mut effects) = (verb(&self.scenario, &options)?, Vec::new());
        for number in &self.numbers {
            let [lower, higher] = [-1, 1].map(|by| {
                let mut document = self.document.clone();
                let changed = self.registry.set_fields(
                    &mut document,
                    &format!("{}+", number.path),
                    &by.into(),
                );
                let allowed = changed.and_then(|_| self.registry.open(&document)).ok();
                match allowed
                    .filter(|it| it.measure_names().any(|name| name == self.measure))
                    .map(|it| verb(&it, &options))
                {
                    Some(Err(error)) if error.code() != "never-holds" => Err(error),
                    found => Ok(found.and_then(|it| it.ok()?.mean(&self.measure))),
                }
            });
            let (label, lower, higher) =
                (number.label(self.scenario.words(options.lang)), lower?, higher?);
            effects.extend(lower.or(higher).map(|_| Effect {
                path: number.path.clone(),
                label,
                value: number.value,
                lower,
                higher,
            }));
            if watch(1).is_break() {
                odds.partial = true;
                break;
            }
        }
        let mean = odds.mean(&self.measure).unwrap_or_default();
        let size = |it: &Effect| {
            [it.lower, it.higher]
                .into_iter()
                .flatten()
                .map(|it| (it - mean).abs())
                .fold(0.0, f64::max)
        };
        effects.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Ok(Sensitivity { odds, sensitivity: effects })
    }
}

impl Number {
    fn label(&self, words: Words) -> String {
        let field = Vec::from_iter(
            self.field.split('.').filter(|it| *it != "counters").map(|it| words.term(it)),
        )
        .join(" › ");
        let owners = Vec::from_iter(self.owners.iter().map(|it| words.name(it))).join(", ");
        if owners.is_empty() { field } else { format!("{owners}: {field}") }
    }
}
