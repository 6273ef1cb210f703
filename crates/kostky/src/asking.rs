//! An engine with a scenario's questions added to its measures.

use dice_core::{Distribution, Enumerator, Simulation, Table, Tally};

use crate::{
    engine::{Engine, Evidence, Level, Outline, Watch},
    error::Error,
    input::Asked,
    questions::Questions,
    report::{Finding, Named, Rolled},
    wording::Words,
};

pub(crate) struct Asking {
    inner: Level,
    questions: Questions,
    outline: Outline,
}

impl Asking {
    /// Fails if the engine lacks a measure that the questions use.
    pub(crate) fn new(inner: &Level, asked: &Asked) -> Result<Self, Error> {
        let measures = inner.engine().outline().measures.clone();
        let mut outline = Outline { measures, is_brief: false, ..inner.root.outline().clone() };
        let questions = Questions::read(asked, &mut outline.measures, &mut outline.warnings)?;
        outline.condition.clone_from(&asked.given);
        outline.questions = asked.asks.iter().map(|(name, _)| name.clone()).collect();
        Ok(Self { inner: inner.clone(), questions, outline })
    }

    fn engine(&self) -> &dyn Engine {
        self.inner.engine()
    }
}

impl Engine for Asking {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let mut rolled = self.engine().roll(table, partial, words)?;
        if rolled.needs.is_none() {
            let (holds, answers) = self.questions.of_one(&|place| rolled.measures[place])?;
            let names = self.outline.measures[rolled.measures.len()..].iter().map(|(name, _)| name);
            rolled
                .measures
                .extend(names.zip(answers).filter_map(|(name, it)| Some((name.clone(), it?))));
            rolled.given = holds.map(u8::from);
        }
        Ok(rolled)
    }

    fn trial(&self, seed: u64, words: Words) -> Result<Option<Vec<i64>>, Error> {
        let Some(mut row) = self.engine().trial(seed, words)? else { return Ok(None) };
        let (holds, answers) = self.questions.of_one(&|place| row[place])?;
        row.extend(answers.into_iter().flatten());
        Ok(Some(row).filter(|_| holds != Some(false)))
    }

    fn verdict(&self, evidence: &Evidence<'_>) -> Result<Vec<Finding>, Error> {
        self.inner.root.verdict(evidence)
    }

    fn ending(&self, measures: &Named<i64>, words: Words) -> Option<String> {
        self.inner.root.ending(measures, words)
    }

    fn odds(&self, enumerator: Enumerator, words: Words) -> Result<Vec<Distribution<i64>>, Error> {
        let solve = |enumerator| {
            let mut answers = self.questions.answers();
            let unresolved = self.engine().weigh_plays(enumerator, &mut answers, words)?;
            answers.into_odds(unresolved)
        };
        let odds = solve(enumerator)?;
        // A rare condition magnifies what was cut off, so less is cut off in a second try.
        match (&odds[..], &self.outline.condition) {
            ([first, .., holds], Some(_)) if first.unresolved() > enumerator.tolerated() => {
                let tolerance = (holds.exactly(&1) * enumerator.tolerated()).max(1e-15);
                Ok(solve(enumerator.tolerance(tolerance)).unwrap_or(odds))
            }
            _ => Ok(odds),
        }
    }

    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Vec<Tally<i64>>, Error> {
        let mut answers = self.questions.answers();
        self.engine().count_plays((simulation, watch), &mut answers, words)?;
        answers.into_tallies()
    }
}
