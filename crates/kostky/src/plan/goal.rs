//! What an adviser makes the most of, in place of winning.

use dice_core::Game;

use super::Plan;
use crate::{error::Error, questions::Placed};

/// An expression over a plan's measures.
pub(crate) struct Goal<G: Game> {
    plan: Plan<G>,
    question: Placed,
}

impl<G: Game> Goal<G> {
    /// It stays with the plain plan if that has every measure that it uses.
    pub(crate) fn read(text: &str, mut plan: Plan<G>) -> Result<Self, Error> {
        let names = Vec::from_iter(plan.outline.measures.iter().map(|(name, _)| name.as_str()));
        match (Placed::read("goal".into(), text, &names, &mut Vec::new()), plan.in_detail.take()) {
            (Err(_), Some(detailed)) => Self::read(text, *detailed),
            (question, _) => Ok(Self { question: question?, plan }),
        }
    }

    /// The game whose outcomes it can score.
    pub(crate) fn game(&self) -> &G {
        &self.plan.game
    }

    pub(crate) fn score(&self, outcome: &G::Outcome) -> Result<i64, Error> {
        self.question.answer(&|place| self.plan.measures[place](outcome))
    }
}
