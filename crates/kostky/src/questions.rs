//! `ask` and `given`: further measures of one and the same play, and the plays that count.

use dice_core::{
    Distribution, Invalid, Tally,
    notation::{self, Question},
};
use serde_json::json;

use crate::{error::Error, histogram::Histogram, input::Asked};

/// A scenario's questions, read against the measures of one [`Engine`](crate::Engine).
#[derive(Clone, Debug)]
pub(crate) struct Questions {
    /// How many measures the engine has.
    measures: usize,
    asks: Vec<Placed>,
    given: Option<Placed>,
}

/// A question, with the field that holds it.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    path: String,
    text: String,
    question: Question,
}

impl Placed {
    pub(crate) fn read(
        path: String,
        text: &str,
        names: &[&str],
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let refuse = |error| match names
            .iter()
            .filter(|name| text.contains(**name))
            .max_by_key(|name| name.len())
        {
            Some(name) if !text.contains('@') => {
                Error::new("measure-needs-mark", &path, json!({ "name": name }))
            }
            _ => Error::of_notation(text, error).suggesting_keys(names).at(&path),
        };
        let (question, own) = Question::read(text, names).map_err(refuse)?;
        warnings.extend(own.into_iter().map(|it| Invalid::new(&path, it.kind).into()));
        Ok(Self { path, text: text.into(), question })
    }

    pub(crate) fn answer(&self, measure: &dyn Fn(usize) -> i64) -> Result<i64, Error> {
        let refuse = |error: notation::Error| Error::of_notation(&self.text, error).at(&self.path);
        self.question.answer(measure).map_err(refuse)
    }
}

impl Questions {
    /// Reads them, and adds those that are asked to the `measures`.
    pub(crate) fn read(
        asked: &Asked,
        measures: &mut Vec<(String, bool)>,
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let own = measures.clone();
        let names = Vec::from_iter(own.iter().map(|(name, _)| name.as_str()));
        let mut asks = Vec::new();
        for (name, text) in &asked.asks {
            let ask = Placed::read(format!("ask.{name}"), text, &names, warnings)?;
            if names.contains(&name.as_str()) || name == "given" {
                return Err(Error::new("registered-twice", &ask.path, json!({ "value": name })));
            }
            measures.push((name.clone(), ask.question.is_yes_no(|place| own[place].1)));
            asks.push(ask);
        }
        let given =
            asked.given.as_ref().map(|text| Placed::read("given".into(), text, &names, warnings));
        Ok(Self { measures: own.len(), asks, given: given.transpose()? })
    }

    /// No play counted yet.
    pub(crate) fn answers(&self) -> Answers<'_> {
        let each = vec![Histogram::default(); self.measures + self.asks.len()];
        Answers { questions: self, each, holds: Histogram::default(), failure: None }
    }

    /// Whether the condition holds for one play, if there is one; and what each question comes to.
    pub(crate) fn of_one(
        &self,
        measure: &dyn Fn(usize) -> i64,
    ) -> Result<(Option<bool>, Vec<Option<i64>>), Error> {
        let holds =
            self.given.as_ref().map(|given| given.answer(measure)).transpose()?.map(|it| it != 0);
        let each = self.asks.iter().map(|ask| match ask.answer(measure) {
            // The condition may be there to keep a question from dividing by zero.
            Err(_) if holds == Some(false) => Ok(None),
            answer => answer.map(Some),
        });
        Ok((holds, each.collect::<Result<_, _>>()?))
    }
}

/// The weights of every measure and every answer, over the plays in which the condition holds.
#[derive(Clone, Debug)]
pub struct Answers<'q> {
    questions: &'q Questions,
    each: Vec<Histogram>,
    /// Of all plays: whether the condition holds.
    holds: Histogram,
    failure: Option<Error>,
}

impl Answers<'_> {
    /// Counts one play, with its probability or its number of trials. `measure` gives what the
    /// measure at a place in the outline came to.
    pub fn add(&mut self, measure: &dyn Fn(usize) -> i64, weight: f64) {
        match self.questions.of_one(measure) {
            Ok((Some(false), _)) => self.holds.add(0, weight),
            Ok((_, answers)) => {
                self.holds.add(1, weight);
                let all =
                    (0..self.questions.measures).map(measure).chain(answers.into_iter().flatten());
                self.each
                    .iter_mut()
                    .zip(all)
                    .for_each(|(histogram, value)| histogram.add(value, weight));
            }
            Err(error) => _ = self.failure.get_or_insert(error),
        }
    }

    /// Adds the plays of another.
    pub fn merge(&mut self, other: Self) {
        self.each.iter_mut().zip(&other.each).for_each(|(own, theirs)| own.merge(theirs));
        self.holds.merge(&other.holds);
        self.failure = self.failure.take().or(other.failure);
    }

    /// Last come the odds of the condition itself, if there is one.
    pub(crate) fn into_odds(self, unresolved: f64) -> Result<Vec<Distribution<i64>>, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let holds = self.holds.odds(1.0, unresolved);
        if self.questions.given.is_none() {
            return Ok(self.each.iter().map(|it| it.odds(1.0, unresolved)).collect());
        } else if holds.exactly(&1) == 0.0 {
            return Err(Error::new("never-holds", "given", json!({ "trials": null })));
        }
        // The condition may hold for all that is unresolved.
        let total = holds.exactly(&1) + unresolved;
        Ok(self.each.iter().map(|it| it.odds(total, unresolved)).chain([holds]).collect())
    }

    /// Last comes the tally of the condition itself, if there is one.
    pub(crate) fn into_tallies(self) -> Result<Vec<Tally<i64>>, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let holds = self.questions.given.as_ref().map(|_| &self.holds);
        Ok(self.each.iter().chain(holds).map(Histogram::tally).collect())
    }
}
