//! Dice notation. It has its own evaluator, and so is an engine by itself rather than a plan.

use std::ops::ControlFlow;

use dice_core::{
    Distribution, Enumerator, Simulation, Table, Tally,
    notation::{self, Expr, Limits, Problem, RolledDie},
};
use serde::Deserialize;

use crate::{
    Die, Error, Roll, Rolled,
    data::params,
    engine::{Engine, Outline},
    story::{Teller, faces},
    wording::Words,
};

/// Dice notation.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The expression, such as `4d6kh3`.
    expression: String,
}

pub(crate) struct Notation {
    text: String,
    expr: Expr,
    outline: Outline,
}

pub(crate) fn open(Setup { expression: text }: Setup) -> Result<Box<Notation>, Error> {
    let expr: Expr = text.parse().map_err(|error| Error::of_notation(&text, &error))?;
    let mut outline = Outline { measures: vec![("total".into(), false)], ..Outline::default() };
    outline.values.insert("expression".into(), expr.to_string().into());
    // Without dice it is plain arithmetic.
    if let Ok(rolled) = expr.roll(&mut Table::scripted([])) {
        outline.values.insert("total".into(), rolled.total.into());
    }
    outline.working.push(("expression", params! { "expression": expr }));
    Ok(Box::new(Notation { text, expr, outline }))
}

impl Notation {
    fn error(&self, error: notation::Error) -> Error {
        Error::of_notation(&self.text, &error)
    }
}

impl Engine for Notation {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let (rolled, error) = self.expr.roll_as_far_as_possible(table, Limits::new());
        let mut teller = Teller::new(words, &[]);
        for term in rolled.terms() {
            let formula = term.formula.to_string();
            let roll = Roll {
                purpose: "dice".into(),
                label: term
                    .label
                    .map_or_else(|| formula.clone(), |label| format!("{formula} [{label}]")),
                formula,
                counts: term.counts,
                total: term.total,
                dice: rolled.dice_of(term).iter().map(die).collect(),
                ..Roll::default()
            };
            let text = format!("{}: {} = {}", roll.label, faces(&roll.dice), roll.total);
            teller.add_roll(roll, 2, text);
        }
        match error {
            None => {
                let mut report = teller.finish();
                report.measures.insert("total".into(), rolled.total);
                Ok(report)
            }
            Some(notation::Error { problem: Problem::TooFewFaces { count, sides }, .. })
                if partial =>
            {
                teller.ask(count, sides, None);
                Ok(teller.finish())
            }
            Some(error) => Err(self.error(error)),
        }
    }

    fn odds(&self, _enumerator: Enumerator) -> Result<Vec<Distribution<i64>>, Error> {
        Ok(vec![self.expr.odds().map_err(|error| self.error(error))?])
    }

    #[cfg(feature = "fractions")]
    fn fractions(&self) -> Result<crate::Fractions, Error> {
        let odds = self.expr.fractions().map_err(|error| self.error(error))?;
        let (sum, ways) = odds.mean();
        let pmf = odds.pmf().map(|(total, ways, all)| (total, format!("{ways}/{all}")));
        Ok(crate::Fractions { mean: format!("{sum}/{ways}"), pmf: pmf.collect() })
    }

    fn simulate(
        &self,
        plan: &Simulation,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Tally<i64>>, Error> {
        Ok(vec![
            self.expr
                .simulate_with(plan, Limits::new(), watch)
                .map_err(|error| self.error(error))?,
        ])
    }
}

/// A die that was added into another is worth nothing more by itself.
fn die(die: &RolledDie) -> Die {
    let worth = if die.merged { 0 } else { die.value };
    let value = (worth != i64::from(die.face)).then_some(worth);
    Die { value, merged: die.merged, ..Die::new(die.sides, die.face, die.wave, die.marks) }
}
